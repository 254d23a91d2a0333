// Two real households in one process.

#include "app/requests.h"
#include "support.h"

namespace kept::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::Not;

// Every name, title and folder of a family holds its surname, so a leak shows as that word.
struct Family {
  std::string id;
  std::string surname;
  std::string zone;
  std::string locale;
  std::string pickup;  // at 15:30 on its own clock, as it writes that
};

const std::array<Family, 2> kFamilies = {
    {{"home", "Ash", "Europe/London", "en-GB", "15:30"},
     {"next-door", "Birch", "Europe/Paris", "en-US", "3:30 PM"}}};

constexpr const char* kFile = R"({
  "zone": "ZONE", "locale": "LOCALE",
  "people": [{"name": "Mum SURNAME", "role": "adult"}, {"name": "Kid SURNAME", "role": "child"}],
  "helpers": [{"name": "Gran SURNAME", "minutes_away": 5}],
  "routines": [{"name": "SURNAME morning", "days": ["tue", "wed"], "start": "07:00",
    "departures": [{"name": "School run", "at": "08:00", "who": ["Mum SURNAME"]}],
    "tasks": [{"key": "bag", "label": "SURNAME bag", "who": "Kid SURNAME", "minutes": 5}]}],
  "calendars": [{"name": "SURNAME calendar", "file": "family.ics"}],
  "folders": ["SURNAME photos", "SURNAME backups"]})";

// Both have an event of this UID.
constexpr const char* kCalendar =
    "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:pickup\nSUMMARY:Pick up Kid SURNAME\n"
    "DTSTART;TZID=ZONE:20270112T153000\nDTEND;TZID=ZONE:20270112T154000\nEND:VEVENT\nEND:"
    "VCALENDAR\n";

std::string Filled(std::string text, const Family& family) {
  for (const auto& [mark, value] : {std::pair{std::string("SURNAME"), family.surname},
                                    {"ZONE", family.zone},
                                    {"LOCALE", family.locale}}) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark))
      text.replace(at, mark.size(), value);
  }
  return text;
}

class TwoHouseholds : public KeptTest {
 protected:
  TwoHouseholds() {
    SetClock("2027-01-12T06:10:00Z");
    for (const Family& family : kFamilies) {
      const fs::path folder = root_ / family.surname;
      WriteFiles(folder, {{"household.json", Filled(kFile, family)},
                          {"family.ics", Filled(kCalendar, family)},
                          {Filled("SURNAME photos/SURNAME.jpg", family), "a photo"}});
      fs::create_directories(folder / Filled("SURNAME backups", family));
      app_->Found({family.id});
      Ask(family, LoadRequest{folder / "household.json"});
    }
    app_->StartBackground();
  }

  void SetClock(const std::string& time) { clock_.Set(ParseInstant(time).value()); }

  template <class Body>
  Json Ask(const Family& family, const Body& body) {
    return Perform(*app_, {std::string(Body::kName), family.id, ToJson(body)}, {});
  }

  Json Approve(const Family& family, const Json& plan) {
    return Call("execute_approved_action",
                {{"plan_id", plan.at("plan_id")},
                 {"action_id", plan.at("actions").at(0).at("action_id")},
                 {"approved", true}},
                family.id);
  }

  std::string Notices(const Family& family) {
    std::string told;
    for (const Notice& notice : app_->notifier().List(app_->households().Get(family.id)))
      told += notice.text + "\n";
    return told;
  }

  static bool Eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 3000 && !holds(); ++tries) std::this_thread::sleep_for(10ms);
    return holds();
  }

  std::string AllThatItCanRead(const Family& family) {
    std::string read = Notices(family);
    for (const char* tool :
         {"get_today", "get_household", "get_access", "get_routines", "read_departure",
          "prepare_recovery_context", "get_calendar_events", "get_user_constraints",
          "session_summary", "list_plans", "list_receipts", "get_call_log"})
      read += DumpJson(Call(tool, Json::object(), family.id));
    return read;
  }

  // Each gives the id of a receipt.
  std::string UseDeparture(const Family& family) {
    return Call("draft_update", {{"changes", {{"done", {"bag"}}}}}, family.id).at("receipt_id");
  }

  std::string UseJam(const Family& family) {
    Call("start_session", {{"consent", true}, {"fixture", "neon-corridor"}}, family.id);
    return Call("export_seed", Json::object(), family.id).at("receipt_id");
  }

  std::string UseChores(const Family& family) {
    return Approve(family, Call("run_task",
                                {{"task", Filled("back up SURNAME photos every night", family)}},
                                family.id))
        .at("receipt_id");
  }

  std::string UseRecovery(const Family& family) {
    Ask(family, SayRequest{"I'm stuck in traffic, ninety minutes late for pickup"});
    const Json plan = Call("propose_recovery_plan", Json::object(), family.id);
    EXPECT_THAT(TextMember(plan.at("actions").at(0), "summary"), HasSubstr("at " + family.pickup));
    return Approve(family, plan).at("receipt_id");
  }
};

TEST_F(TwoHouseholds, RunEverySkillWithSchedulesAndNoticesAndShareNothing) {
  std::map<std::string, Texts> receipts;
  for (const Family& family : kFamilies)
    receipts[family.id] = {UseDeparture(family), UseJam(family), UseChores(family)};

  SetClock("2027-01-12T14:00:00Z");
  for (const Family& family : kFamilies) receipts[family.id].push_back(UseRecovery(family));
  // Neither Gran answers, so each household's own alarm is raised.
  SetClock("2027-01-12T14:20:00Z");
  for (const Family& family : kFamilies) {
    EXPECT_TRUE(Eventually([&] {
      return Notices(family).find(
                 Filled("Nobody has agreed to pick up Kid SURNAME at " + family.pickup, family)) !=
             std::string::npos;
    })) << Notices(family);
  }

  // Half past one comes an hour earlier in Paris.
  const auto was_backed_up = [&](const Family& family) {
    return Call("get_today", Json::object(), family.id).at("schedules").at(0).contains("last_good");
  };
  SetClock("2027-01-13T00:45:00Z");
  EXPECT_TRUE(Eventually([&] { return was_backed_up(kFamilies[1]); }));
  EXPECT_FALSE(was_backed_up(kFamilies[0]));
  SetClock("2027-01-13T01:45:00Z");
  EXPECT_TRUE(Eventually([&] { return was_backed_up(kFamilies[0]); }));

  for (const auto& [own, other] :
       {std::pair{kFamilies[0], kFamilies[1]}, {kFamilies[1], kFamilies[0]}}) {
    const std::string read = AllThatItCanRead(own);
    EXPECT_THAT(read, HasSubstr(own.surname));
    EXPECT_THAT(read, Not(HasSubstr(other.surname)));
    EXPECT_THAT(read, Not(HasSubstr("simulated demo")));
    EXPECT_EQ(ReadFiles(root_ / own.surname / Filled("SURNAME backups/SURNAME photos", own)),
              (Files{{own.surname + ".jpg", "a photo"}}));
    for (const std::string& id : receipts[other.id]) {
      EXPECT_THAT(read, Not(HasSubstr(id)));
      EXPECT_NE(ErrorOf([&, &own = own] {
                  Call("get_receipt", {{"receipt_id", id}}, own.id);
                }),
                "");
    }
    EXPECT_EQ(Ask(own, AuditRequest{}).at("ok"), true);
  }
}

TEST_F(TwoHouseholds, SwitchASkillOffAndRenamePeopleEachForItself) {
  const auto& [ash, birch] = kFamilies;
  Call("set_module_offline", {{"module", "departure"}, {"offline", true}}, ash.id);
  EXPECT_THAT(ErrorOf([&] { Call("read_departure"); }), HasSubstr("offline"));
  EXPECT_EQ(Call("read_departure", Json::object(), birch.id).at("has_morning"), true);

  const std::string neighbour = Owner(birch.id).member_id;
  EXPECT_NE(ErrorOf([&] {
              Call("rename_member", {{"member_id", neighbour}, {"name", "Somebody"}});
            }),
            "");
  EXPECT_EQ(Owner(birch.id).member_name, "Mum Birch");
}

}  // namespace

}  // namespace kept::testing
