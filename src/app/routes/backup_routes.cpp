#include "app/routes/routes.h"
#include "chores/offsite/off_sites.h"
#include "chores/offsite/phrase.h"
#include "chores/offsite/reaching.h"
#include "chores/tools/thumbnails.h"

namespace kept {
namespace {

Json ServePhrase(const chores::Workshop& shop, const std::string& household,
                 const http::Request& request, const Json& body) {
  shop.households.RequireReach(household, "recovery phrase");
  const chores::RecoveryPhrase phrase(shop.folders.data_folder(), household);
  if (request.method == "POST" && request.path == "/api/phrase")
    return {{"phrase", phrase.Propose()}};
  if (request.method == "POST") phrase.Confirm(TextMember(body, "phrase"));
  const bool is_confirmed = phrase.Get().has_value();
  return {{"confirmed", is_confirmed}, {"is_awaited", !is_confirmed && !phrase.Lock().empty()}};
}

Json ServeOffSites(const chores::Workshop& shop, const std::string& household,
                   const http::Request& request, const Json& body, const std::stop_token& stop) {
  constexpr std::string_view kOne = "/api/off-site/";
  if (request.path == "/api/off-site/key") {
    shop.households.RequireReach(household, "off-site place");
    return {{"public_key", chores::SshPublicKey(shop.folders.data_folder())}};
  }
  if (request.method == "POST")
    chores::SaveOffSite(shop, household, FromJson<chores::OffSite>(body), {stop});
  if (request.method == "DELETE" && request.path.starts_with(kOne))
    chores::RemoveOffSite(shop, household, request.path.substr(kOne.size()));
  Json places = Json::array();
  for (const chores::OffSite& place : chores::ListOffSites(shop, household)) {
    Json& shown = places.emplace_back(ToJson(place));
    shown.erase("secret");
    shown.update({{"has_secret", !place.secret->empty()}, {"dest_dir", place.Destination()}});
  }
  return {{"places", places}};
}

}  // namespace

void AddBackupRoutes(http::Router& router, http::Deferred& deferred, http::Deferred& for_pictures,
                     const chores::Workshop& shop, const std::stop_token& stop) {
  for (const char* prefix : {"/api/phrase", "/api/off-site"}) {
    router.Add(prefix,
               [&, stop](const http::Request& request,
                         const std::optional<Caller>& caller) -> http::Admission {
                 if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller))
                   return std::move(*refusal);
                 return deferred.WithJson(
                     [&shop, request, household = caller->household, stop](const Json& body) {
                       return http::JsonResponse(
                           200, request.path.starts_with("/api/phrase")
                                    ? ServePhrase(shop, household, request, body)
                                    : ServeOffSites(shop, household, request, body, stop));
                     });
               });
  }
  router.Add(
      "/api/thumbnail",
      [&](const http::Request& request, const std::optional<Caller>& caller) -> http::Admission {
        if (auto refusal = http::RefusalWithout(Scope::kRead, caller)) return std::move(*refusal);
        if (!caller->MaySeePrivate())
          throw Error(Fault::kForbidden,
                      "Only an adult's own browser or token can see the pictures.");
        http::Form query = http::ParseForm(request.query);
        const auto backup =
            std::llround(std::clamp(ParseNumber(query["backup_id"], "backup_id"), 0.0, 1e15));
        return for_pictures.WithText(
            0, [&shop, caller, backup, sha256 = query["sha256"]](const std::string&) {
              return http::Response{
                  200,
                  {{"Content-Type", "image/jpeg"}, {"Cache-Control", "private, max-age=3600"}},
                  chores::ThumbnailOf(shop, caller->household, backup, sha256)};
            });
      });
}

}  // namespace kept
