#include "app/routes/routes.h"
#include "connectors/trial.h"
#include "core/crypto.h"
#include "core/text.h"
#include "recovery/demo.h"

namespace kept {
namespace {

using connectors::Account;
using connectors::Kind;

struct ById {
  std::string id;
};
BOOST_DESCRIBE_STRUCT(ById, (), (id))

struct ByName {
  std::string name;
};
BOOST_DESCRIBE_STRUCT(ByName, (), (name))

struct ContactList {
  std::vector<Contact> contacts;
};
BOOST_DESCRIBE_STRUCT(ContactList, (), (contacts))

// One request of an admin.
class Setup {
 public:
  Setup(recovery::Desk& desk, std::string household, std::stop_token stop)
      : desk_(desk), household_(std::move(household)), stop_(std::move(stop)) {}

  Json List(const Json& /*body*/) {
    Json connections = Json::array();
    for (const Account& account : desk_.services.Accounts(household_)) {
      Json shown = ToJson(account);
      shown.erase("secret");
      if (*account.kind == Kind::kIcsFeed) shown.erase("url");
      shown["has_secret"] = !account.secret->empty() || *account.kind == Kind::kIcsFeed;
      const connectors::Standing standing = desk_.services.StandingOf(household_, account);
      if (standing.worked_at_ms) shown["as_of"] = FormatInstant(FromMillis(*standing.worked_at_ms));
      if (!standing.problem.empty()) shown["problem"] = standing.problem;
      connections.push_back(std::move(shown));
    }
    return {{"connections", connections},
            {"contacts", ToJson(desk_.contacts.List(household_))},
            {"public_url", desk_.spine.households.settings.IsPublic()},
            {"simulated", household_ == kDemoHousehold}};
  }

  Json Save(const Json& body) {
    Account account = Typed(body);
    if (*account.kind == Kind::kCalDav && account.calendar->empty())
      account.calendar = connectors::FirstCalendar(account, stop_);
    account.id = desk_.services.Save(household_, account);
    try {
      if (IsCalendar(*account.kind))
        desk_.agenda.Sync(household_, account, desk_.clock.Now(), stop_);
    } catch (const Error&) {
      // It is saved all the same, and the list says what is wrong with it.
    }
    return List({});
  }

  Json Test(const Json& body) {
    Account account = Typed(body);
    Json trial = {{"ok", true}};
    return Tried(trial, [&] {
      if (!IsCalendar(*account.kind)) return connectors::TryService(account, stop_);
      if (*account.kind == Kind::kCalDav) {
        trial["calendars"] = ToJson(connectors::DiscoverCalendars(account, stop_));
        if (account.calendar->empty()) account.calendar = connectors::FirstCalendar(account, stop_);
      }
      return NextEvents(account);
    });
  }

  Json Remove(const Json& body) {
    RequireReal();
    const std::string id = FromJson<ById>(body).id;
    desk_.services.Remove(household_, id);
    desk_.agenda.Forget(household_, id);
    return List({});
  }

  Json Sync(const Json& /*body*/) {
    desk_.agenda.SyncAll(household_, InstantOf(desk_.Now(household_)), stop_);
    return List({});
  }

  Json SaveContacts(const Json& body) {
    desk_.contacts.Replace(household_, FromJson<ContactList>(body).contacts);
    return List({});
  }

  Json TestContact(const Json& body) {
    const Contact contact = desk_.contacts.Get(household_, FromJson<ByName>(body).name);
    const connectors::Message message{NewId("test"), *contact.address, "A test from Kept",
                                      "This is a test from Kept. There is nothing to do."};
    Json trial = {{"ok", true}};
    return Tried(trial, [&]() -> std::string {
      if (*contact.via == connectors::Via::kSms) {
        trial["link"] = SmsLink(*contact.address, message.text);
        return "A text leaves from your own phone. Open the link there.";
      }
      desk_.services.UseMessenger(household_, *contact.via, [&](connectors::Messenger& messenger) {
        messenger.Send(message, stop_);
      });
      if (household_ == kDemoHousehold) return "The simulated outbox took it. Nothing was sent.";
      return fmt::format("The server accepted a test message. Ask {} whether it arrived.",
                         *contact.name);
    });
  }

 private:
  static Json Tried(Json& trial, const std::function<std::string()>& attempt) {
    try {
      const std::string message = attempt();
      trial["message"] = message;
    } catch (const Error& error) {
      trial.update({{"ok", false}, {"message", error.what()}});
    }
    return trial;
  }

  void RequireReal() const {
    if (household_ == kDemoHousehold)
      throw Error(Fault::kForbidden,
                  "The demo's services are simulated. Connect real ones in your own household.");
  }

  Account Typed(const Json& body) const {
    RequireReal();
    return desk_.services.Completed(household_, FromJson<Account>(body));
  }

  std::string NextEvents(const Account& account) {
    const Instant now = desk_.clock.Now();
    const TimeZone zone = desk_.Zone(household_);
    Expanded found = ExpandObjects(
        desk_.services.OpenCalendar(household_, account)->List(now, now + Agenda::kFuture, stop_),
        "", zone, now);
    std::erase_if(found.events, [&](const Event& event) { return event.end < MinuteOf(now); });
    std::ranges::sort(found.events, {}, &Event::start);
    std::vector<std::string> next;
    for (const Event& event :
         std::span(found.events).first(std::min<std::size_t>(3, found.events.size()))) {
      next.push_back(
          fmt::format("{} on {}", Shorten(event.title, 60), FormatDay(zone.DateOf(event.start))));
    }
    return fmt::format(
        "It works. {}{}",
        next.empty() ? "It shows nothing coming up." : fmt::format("Next: {}.", JoinWords(next, 3)),
        found.skipped.empty()
            ? ""
            : fmt::format(" {} could not be read.", Count(std::ssize(found.skipped), "event")));
  }

  recovery::Desk& desk_;
  const std::string household_;
  const std::stop_token stop_;
};

}  // namespace

void AddConnectionRoutes(http::Router& router, http::Deferred& deferred, recovery::Desk& desk,
                         const std::stop_token& stop) {
  static const std::map<std::string, Json (Setup::*)(const Json&)> kRoutes = {
      {"GET /api/connections", &Setup::List},
      {"POST /api/connections", &Setup::Save},
      {"POST /api/connections/test", &Setup::Test},
      {"POST /api/connections/remove", &Setup::Remove},
      {"POST /api/connections/sync", &Setup::Sync},
      {"POST /api/contacts", &Setup::SaveContacts},
      {"POST /api/contacts/test", &Setup::TestContact}};
  const auto admit = [&deferred, &desk, stop](
                         const http::Request& request,
                         const std::optional<Caller>& caller) -> http::Admission {
    const auto route = kRoutes.find(request.method + " " + request.path);
    if (route == kRoutes.end())
      return http::ErrorResponse(404, "not_found", "There is no such route.");
    if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
    return deferred.WithJson(
        [&desk, stop, serve = route->second, household = caller->household](const Json& body) {
          recovery::PrepareDemo(desk, household);
          Setup setup(desk, household, stop);
          return http::JsonResponse(200, (setup.*serve)(body));
        });
  };
  router.Add("/api/connections", admit);
  router.Add("/api/contacts", admit);
}

}  // namespace kept
