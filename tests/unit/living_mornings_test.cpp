// A household's mornings against a clock that moves.

#include <random>

#include "language/times.h"
#include "support.h"

namespace kept::testing {
namespace {

using namespace std::chrono_literals;

// Nora: breakfast 07:30 to 07:42, wash to 07:50, shoes to 07:55. Tom: lunches to 07:45.
constexpr const char* kRoutine = R"({"name": "School", "days": ["mon", "tue", "wed", "thu", "fri"],
  "start": "07:30", "deadline": "08:00", "people": ["Nora", "Tom"], "things": ["bathroom"],
  "tasks": [
    {"id": "eat", "label": "Breakfast", "minutes": 12, "uses": ["Nora"]},
    {"id": "wash", "label": "Wash", "minutes": 8, "uses": ["Nora", "bathroom"], "after": ["eat"],
     "alternatives": [{"label": "Three-minute wash", "minutes": 3}]},
    {"id": "shoes", "label": "Shoes", "minutes": 5, "uses": ["Nora"], "after": ["wash"]},
    {"id": "lunches", "label": "Lunches", "minutes": 15, "uses": ["Tom"]}]})";

class LivingMornings : public KeptTest {
 protected:
  LivingMornings() {
    At("2026-10-19", "20:30");
    Call("set_household", {{"locale", "en-GB"}});
    Save({{"routine", ParseJson(kRoutine)}, {"time_zone", "Europe/London"}});
  }

  void At(const std::string& date, const std::string& time) {
    date_ = date;
    clock_.Set(InstantOf(
        TimeZone::Named("Europe/London").At(ParseDate(date, ""), ParseTimeOfDay(time, ""))));
  }
  void At(const std::string& time) { At(date_, time); }

  Json Approve(const Json& plan) {
    return Call("execute_approved_action", {{"plan_id", plan["plan_id"]},
                                            {"action_id", plan["actions"][0]["action_id"]},
                                            {"approved", true}});
  }
  void Save(const Json& changes) {
    EXPECT_EQ(Approve(Call("draft_routine", changes))["verdict"], "done-and-proven");
  }
  Json Update(const char* changes) {
    return Call("draft_update", {{"changes", ParseJson(changes)}});
  }
  Json Read() { return Call("read_departure"); }

  Json TaskIn(const Json& reading, const std::string& id) {
    for (const Json& task : reading["routine"]["tasks"]) {
      if (task["id"] == id) return task;
    }
    return {};
  }

  std::string date_;
};

TEST_F(LivingMornings, TheEveningBeforeSaysWhenToGetUp) {
  const Json reading = Read();
  EXPECT_EQ(reading["date"], "2026-10-20");
  EXPECT_EQ(reading["latest_start"], "07:35");
  EXPECT_THAT(reading["speech"], HasSubstr("tomorrow"));
}

TEST_F(LivingMornings, SilenceIsNeitherDoneNorDisaster) {
  At("2026-10-20", "07:50");
  const Json reading = Read();
  EXPECT_EQ(reading["finish"], "07:55");
  EXPECT_EQ(reading["not_reported"], Json({"eat", "lunches", "wash"}));
  EXPECT_EQ(TaskIn(reading, "eat")["done"], false);
  EXPECT_THAT(reading["speech"], HasSubstr("10 minutes to go; I've had no updates."));

  EXPECT_EQ(Update(R"({"done": ["lunches"]})")["after"]["finish"], "07:55");
  EXPECT_EQ(Read()["not_reported"], Json({"eat", "wash"}));
  EXPECT_EQ(Update(R"({"not_done": ["wash"]})")["after"]["earliest_departure"], "08:03");
}

TEST_F(LivingMornings, ABusyBathroomMeansThatTheWashHasNotBegun) {
  At("2026-10-20", "07:48");
  const Json report =
      Update(R"({"done": ["lunches", "eat"], "blocks": [{"resource": "Bathroom", "to": "7:52"}]})");
  EXPECT_EQ(report["speech"],
            "8:00 won't work: you'd be ready at 8:05, or 8:00 with Nora's three-minute wash and "
            "nothing spare.");
  Approve(Call("draft_update", {{"changes", Call("recovery_choices")["choices"][0]["changes"]}}));
  Restart();
  EXPECT_EQ(Read()["finish"], "08:00");

  At("2026-10-21", "07:00");
  EXPECT_EQ(TaskIn(Read(), "wash")["minutes"], 8);
  EXPECT_EQ(Read()["routine"]["blocks"], Json::array());
}

TEST_F(LivingMornings, AnOverrunPushesWhatFollows) {
  At("2026-10-20", "07:45");
  EXPECT_EQ(Update(R"({"done": ["eat"]})")["after"]["finish"], "07:58");
}

TEST_F(LivingMornings, AReplanLeavesATaskInProgressAlone) {
  At("2026-10-20", "07:40");
  Update(R"({"done": ["eat"], "started": ["wash"]})");
  At("07:43");
  const Json after = Update(R"({"blocks": [{"resource": "bathroom", "to": "07:55"}]})")["after"];
  EXPECT_EQ(after["finish"], "07:53");
  EXPECT_EQ(TaskIn(after, "wash")["minutes"], 5);
}

TEST_F(LivingMornings, ATaskThatWasStartedKeepsItsDoneButtonWhileItOverruns) {
  At("2026-10-20", "07:30");
  Update(R"({"started": ["eat"]})");
  At("07:46");
  const Json nora = Read()["board"][0];
  EXPECT_EQ(nora["now"]["task"], "eat");
  EXPECT_EQ(nora["next"]["task"], "wash");
  EXPECT_EQ(Update(R"({"done": ["lunches"]})")["after"]["finish"], "08:00");
}

TEST_F(LivingMornings, OneEarlyTickDoesNotStartEveryonesMorning) {
  At("2026-10-20", "06:00");
  Update(R"({"done": ["lunches"]})");
  At("07:25");
  EXPECT_EQ(Read()["not_reported"], Json::array());
  EXPECT_EQ(Read()["finish"], "07:55");
}

TEST_F(LivingMornings, GivingTheRealTimeIsNoWhatIf) {
  At("2026-10-20", "07:50");
  EXPECT_EQ(Call("read_departure", {{"now", "7:50"}}), Read());
  EXPECT_EQ(Update(R"({"now": "07:50", "done": ["eat"]})")["verdict"], "done-and-proven");
}

TEST_F(LivingMornings, OversleepingAndRunningLongOverturnWhatWasAssumed) {
  At("2026-10-20", "07:45");
  EXPECT_EQ(Update(R"({"start": "07:45"})")["after"]["earliest_departure"], "08:10");
  EXPECT_EQ(Update(R"({"edits": [{"task": "eat", "minutes": 20}]})")["after"]["earliest_departure"],
            "08:03");
}

TEST_F(LivingMornings, APreviewLapsesAsTheMorningMovesOn) {
  At("2026-10-20", "07:31");
  const Json draft = Update(R"({"deadline": "08:05"})");
  At("07:42");
  EXPECT_THAT(ErrorOf([&] { Approve(draft); }), HasSubstr("stale"));
}

TEST_F(LivingMornings, ABusyBathroomInTheEveningLeavesTomorrowAlone) {
  EXPECT_THAT(ErrorOf([&] { Update(R"({"blocks": [{"resource": "bathroom", "to": "21:00"}]})"); }),
              HasSubstr("takes none"));
  EXPECT_EQ(Update(R"({"blocks": [{"resource": "bathroom", "to": "07:45"}]})")["after"]["finish"],
            "07:58");
}

TEST_F(LivingMornings, UndoTakesBackOneReportAndKeepsLaterOnes) {
  At("2026-10-20", "07:33");
  const Json wrong = Update(R"({"done": ["eat"]})");
  At("07:34");
  Update(R"({"done": ["lunches"]})");
  const Json undone = Call("undo_action", {{"plan_id", wrong["plan_id"]},
                                           {"action_id", wrong["actions"][0]["action_id"]}});
  EXPECT_EQ(undone["verdict"], "done-and-proven");
  const Json reading = Read();
  EXPECT_EQ(TaskIn(reading, "eat")["done"], false);
  EXPECT_EQ(TaskIn(reading, "lunches")["done"], true);
  EXPECT_EQ(reading["finish"], "07:55");
}

TEST_F(LivingMornings, AMorningClosesItselfAndItsDraftsLapse) {
  At("2026-10-20", "07:50");
  const Json draft = Update(R"({"deadline": "08:05"})");
  At("08:30");
  EXPECT_EQ(Read()["date"], "2026-10-21");
  EXPECT_THAT(ErrorOf([&] { Approve(draft); }), HasSubstr("stale"));
  EXPECT_THAT(ErrorOf([&] { Update(R"({"done": ["shoes"]})"); }), HasSubstr("has not begun"));
}

TEST_F(LivingMornings, LeavingClosesTheMorningUntilItIsUndone) {
  At("2026-10-20", "07:50");
  Update(R"({"left": true})");
  EXPECT_EQ(Read()["date"], "2026-10-21");
  Call("undo_action");
  EXPECT_EQ(Read()["date"], "2026-10-20");
}

TEST_F(LivingMornings, WeekendsAndDaysOffArePassedOver) {
  Save({{"add_days_off", {{{"from", "2026-10-26"}, {"to", "2026-10-30"}}}}});
  At("2026-10-23", "09:00");
  EXPECT_EQ(Read()["date"], "2026-11-02");
  Save({{"remove_days_off", {{{"from", "2026-10-28"}}}}});
  EXPECT_EQ(Read()["date"], "2026-10-28");
}

TEST_F(LivingMornings, EightOClockStaysEightOClockWhenTheClocksGoBack) {
  EXPECT_EQ(Read()["deadline_at"], "2026-10-20T07:00:00Z");
  At("2026-10-24", "22:00");
  const Json reading = Read();
  EXPECT_EQ(reading["deadline_at"], "2026-10-26T08:00:00Z");
  EXPECT_EQ(reading["minutes_left"], 35 * 60);
}

TEST_F(LivingMornings, AMorningMayCrossMidnight) {
  Json routine = ParseJson(kRoutine);
  routine.update({{"start", "23:45"}, {"deadline", "12:15 am"}});
  Save({{"routine", routine}});
  At("23:58");
  const Json after =
      Update(R"({"done": ["eat"], "blocks": [{"resource": "bathroom", "to": "00:04"}]})")["after"];
  EXPECT_EQ(after["earliest_departure"], "00:17");
}

TEST_F(LivingMornings, ChangingTheRoutineKeepsWhatWasReportedToday) {
  At("2026-10-20", "07:40");
  Update(R"({"done": ["eat"]})");
  Save({{"corrections", {{{"routine", "School"}, {"task", "shoes"}, {"minutes", 7}}}}});
  EXPECT_EQ(TaskIn(Read(), "eat")["done"], true);
  EXPECT_EQ(Read()["finish"], "07:55");
}

TEST_F(LivingMornings, AWhatIfChangesNothing) {
  const Json before = Read();
  EXPECT_EQ(Call("read_departure", {{"now", "07:40"}})["earliest_departure"], "08:05");
  EXPECT_FALSE(Update(R"({"now": "07:40", "done": ["eat"]})").contains("plan_id"));
  EXPECT_EQ(Read(), before);
}

TEST_F(LivingMornings, ThreeSlowWashesSuggestALongerEstimate) {
  for (const char* date : {"2026-10-20", "2026-10-21", "2026-10-22"}) {
    EXPECT_EQ(Call("get_routines")["suggestions"], Json::array());
    At(date, "07:42");
    Update(R"({"done": ["eat"]})");
    At("07:53");
    Update(R"({"done": ["wash"]})");
  }
  Json suggestions = Call("get_routines")["suggestions"];
  ASSERT_EQ(suggestions.size(), 1);
  EXPECT_EQ(suggestions[0]["minutes"], 11);
  suggestions[0].erase("reason");
  Save({{"corrections", suggestions}});
  EXPECT_EQ(Call("get_routines")["suggestions"], Json::array());
}

// Each plan passes the checker or its call fails, so this also checks every plan on the way.
TEST_F(LivingMornings, AnyRunOfReportsEditsAndUndosLeavesASoundPlan) {
  Json routine = Call("get_routines")["templates"][0];
  Save({{"routine", routine}});
  std::mt19937 random(7);
  const auto pick = [&](const Json& list) { return list[random() % list.size()]; };
  const auto soon = [&] {
    return TimeZone::Named("Europe/London")
        .Format(MinuteOf(clock_.Now()) + 1 + static_cast<int>(random() % 20));
  };
  for (int step = 0; step < 200; ++step) {
    if (step % 40 == 0)
      At(FormatDate(ParseDate("2026-11-02", "") + std::chrono::weeks(step / 40)), "07:10");
    clock_.Advance(std::chrono::minutes(random() % 4));
    const Json task = pick(routine["tasks"])["id"];
    const Json who = pick(routine["people"]);
    const Json edit = pick({{{"task", task}, {"minutes", 1 + random() % 25}},
                            {{"task", task}, {"person", who}},
                            {{"task", task}, {"skip", random() % 2 == 0}}});
    const Json block = {{"resource", pick({who, "bathroom"})}, {"to", soon()}};
    const Json changes = pick({{{"done", {task}}},
                               {{"started", {task}}},
                               {{"not_done", {task}}},
                               {{"blocks", {block}}},
                               {{"unblock", {"bathroom"}}},
                               {{"edits", {edit}}},
                               {{"deadline", soon()}},
                               {{"start", soon()}}});
    try {
      const Json draft = Call("draft_update", {{"changes", changes}});
      if (draft.contains("plan_id")) {
        EXPECT_EQ((draft.contains("verdict") ? draft : Approve(draft))["verdict"],
                  "done-and-proven");
      }
      if (step % 5 == 0) Call("undo_action");
      if (step % 7 == 0) Call("recovery_choices");
      if (step % 23 == 0)
        Save({{"corrections", {{{"routine", routine["name"]}, {"task", task}, {"minutes", 9}}}}});
    } catch (const Error& error) {
      EXPECT_NE(error.fault(), Fault::kFailed) << step << ": " << error.what();
    }
    const Json reading = Read();
    ASSERT_EQ(reading["has_morning"], true);
    ASSERT_NE(reading["status"], "UNKNOWN");
  }
}

TEST_F(LivingMornings, EveryTemplateFitsWithTimeToSpare) {
  const Json templates = Call("get_routines")["templates"];
  EXPECT_FALSE(templates.empty());
  for (const Json& routine : templates) {
    const Json saved = Call("get_routines")["routines"];
    for (const Json& other : saved) Save({{"remove", other["name"]}});
    Save({{"routine", routine}});
    EXPECT_GT(Read()["on_time_chance"], 0.9) << routine["name"];
  }
}

}  // namespace
}  // namespace kept::testing
