#include "app/routes/routes.h"

namespace kept {
namespace {

constexpr std::string_view kFeedPrefix = "/calendar/";

struct NewFeed {
  std::string name;
};
BOOST_DESCRIBE_STRUCT(NewFeed, (), (name))

struct FeedById {
  std::string id;
};
BOOST_DESCRIBE_STRUCT(FeedById, (), (id))

Json Managed(const Feeding& feeding, const Caller& caller, const std::string& route,
             const Json& body) {
  Json answer = {{"feeds", Json::array()}};
  if (route == "POST /api/feeds")
    answer["url"] = feeding.settings.UrlForPhones(fmt::format(
        "{}{}.ics", kFeedPrefix, feeding.feeds.Create(caller, FromJson<NewFeed>(body).name)));
  if (route == "POST /api/feeds/remove")
    feeding.feeds.Revoke(caller.household, FromJson<FeedById>(body).id);
  const People people = feeding.households.Get(caller.household).people;
  for (const recovery::Feed& feed : feeding.feeds.List(caller.household))
    answer["feeds"].push_back({{"id", feed.id},
                               {"name", feed.name},
                               {"made_by", people.NameOf(feed.made_by)},
                               {"made_at", feed.made_at}});
  return answer;
}

http::Response FeedAt(const Feeding& feeding, const std::string& path) {
  const std::string secret =
      path.substr(kFeedPrefix.size(), path.rfind(".ics") - kFeedPrefix.size());
  for (const Charter& household : feeding.households.List()) {
    if (auto text = feeding.feeds.Read(household.id, secret))
      return {200,
              {{"Content-Type", "text/calendar; charset=utf-8"}, {"Cache-Control", "no-store"}},
              std::move(*text)};
  }
  return http::ErrorResponse(404, "not_found",
                             "That calendar link does not exist, or has been revoked.");
}

}  // namespace

void AddFeedRoutes(http::Router& router, http::Deferred& deferred, const Feeding& feeding) {
  router.Add(
      "/api/feeds",
      [&deferred, feeding](const http::Request& request,
                           const std::optional<Caller>& caller) -> http::Admission {
        const std::string route = request.method + " " + request.path;
        if (!Contains({"GET /api/feeds", "POST /api/feeds", "POST /api/feeds/remove"}, route))
          return http::ErrorResponse(404, "not_found", "There is no such route.");
        if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
        return deferred.WithJson([feeding, route, admin = *caller](const Json& body) {
          return http::JsonResponse(200, Managed(feeding, admin, route, body));
        });
      });
  router.Add(std::string(kFeedPrefix),
             [&deferred, feeding](const http::Request& request, const std::optional<Caller>&) {
               return deferred.WithText(0, [feeding, path = request.path](const std::string&) {
                 return FeedAt(feeding, path);
               });
             });
}

}  // namespace kept
