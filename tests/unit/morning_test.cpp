// Clock times, the checker and the simulation.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/error.h"
#include "departure/engine/morning/checker.h"
#include "departure/engine/morning/morning_file.h"
#include "departure/engine/morning/risk.h"
#include "departure/engine/morning/solve.h"
#include "language/times.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

TEST(ParseTimeOfDay, ReadsTimesAsPeopleWriteThem) {
  for (const char* text : {"7:05", "07:05", "7.05", "7:05 am", "7:05AM", " 7.05 a.m. ", "07:05:00",
                           "7h05", "7:05\u202Fam"}) {
    EXPECT_EQ(ParseTimeOfDay(text, "now"), 7 * 60 + 5) << text;
  }
  EXPECT_EQ(ParseTimeOfDay("12:10 am", "now"), 10);
  EXPECT_EQ(ParseTimeOfDay("12 pm", "now"), 12 * 60);
  for (const char* text :
       {"", "7", "7.5", "7:60", "25:00", "24:01", "13:05 pm", "-7:05", "7:055", "soon"}) {
    EXPECT_THROW(ParseTimeOfDay(text, "now"), Error) << text;
  }
}

TEST(TimeZone, CountsRealMinutesWhenTheClocksChange) {
  const TimeZone london = TimeZone::Named("Europe/London");
  const Date back = 2026y / 10 / 25;
  const Date forward = 2027y / 3 / 28;
  EXPECT_EQ(london.At(back, 150) - london.At(back, 30), 180);
  EXPECT_EQ(london.At(forward, 150) - london.At(forward, 30), 60);
  EXPECT_EQ(london.Format(london.At(forward, 90)), "02:00");
  EXPECT_EQ(london.FirstFrom(london.At(back, 90) + 1, 90) - london.At(back, 90), 60);
}

Morning TwoPeople() {
  return DecodeMorning(ParseJson(R"({"now": "07:00", "deadline": "07:30",
    "resources": ["a", "b", "bath"], "blocks": [{"resource": "bath", "from": "07:20", "to": "07:25"}],
    "tasks": [{"id": "a-wash", "minutes": 5, "uses": ["a", "bath"]},
              {"id": "a-dress", "minutes": 3, "uses": ["a"], "after": ["a-wash"]},
              {"id": "b-wash", "minutes": 12, "uses": ["b", "bath"]}]})"));
}

TEST(Checker, HoldsEachPersonToTheirOwnDeparture) {
  Morning morning = TwoPeople();
  const SolveResult together = SolveMorning(morning, {});
  morning.SetDepartures({{"Bus", morning.now + 12, {"b"}}});
  EXPECT_THAT(FaultIn(morning, together).value_or(""),
              HasSubstr("b-wash ends after its person has left"));

  const SolveResult apart = SolveMorning(morning, {});
  ASSERT_TRUE(apart.HasPlan());
  EXPECT_EQ(*apart.schedule->front().task, "b-wash");

  morning.SetDepartures({{"Bus", morning.now + 11, {"b"}}});
  EXPECT_EQ(*SolveMorning(morning, {}).status, Status::kInfeasible);
}

TEST(Checker, NamesEachKindOfBrokenPlan) {
  const Morning morning = TwoPeople();
  const auto fault_of = [&](const std::map<std::string, int>& offsets) {
    SolveResult result{.priority = 0, .start_sum = 0};
    for (const auto& [id, offset] : offsets) {
      const int minutes = *morning.Task(id).minutes;
      result.schedule->push_back({id, morning.zone.Format(morning.now + offset),
                                  morning.zone.Format(morning.now + offset + minutes), offset,
                                  minutes});
      **result.start_sum += offset;
    }
    result.finish = morning.zone.Format(morning.now + LengthOf(*result.schedule));
    return FaultIn(morning, result).value_or("sound");
  };
  EXPECT_EQ(fault_of({{"a-wash", 0}, {"a-dress", 5}, {"b-wash", 5}}), "sound");
  EXPECT_THAT(fault_of({{"a-wash", 0}, {"a-dress", 5}, {"b-wash", 4}}),
              HasSubstr("another task holds"));
  EXPECT_THAT(fault_of({{"a-wash", 3}, {"a-dress", 0}, {"b-wash", 8}}), HasSubstr("prerequisite"));
  EXPECT_THAT(fault_of({{"a-wash", 0}, {"a-dress", 5}, {"b-wash", 9}}), HasSubstr("block"));
  EXPECT_THAT(fault_of({{"a-wash", 0}, {"a-dress", 28}, {"b-wash", 5}}), HasSubstr("window"));
  EXPECT_THAT(fault_of({{"a-wash", 0}, {"b-wash", 5}}), HasSubstr("dropped"));

  SolveResult boastful = SolveMorning(morning, {});
  boastful.finish = "07:10";
  EXPECT_THAT(FaultIn(morning, boastful).value_or(""), HasSubstr("totals"));
}

TEST(Risk, FallsWithTheBufferAndBlamesTheLongTaskOnTheCriticalPath) {
  Morning morning = TwoPeople();
  const Slots plan = *SolveMorning(morning, {}).schedule;
  EXPECT_GT(AssessRisk(morning, plan).on_time_chance, 0.9);
  morning.deadline = morning.now + LengthOf(plan);
  const Risk fragile = AssessRisk(morning, plan);
  EXPECT_NEAR(fragile.on_time_chance, 0.47, 0.07);
  EXPECT_EQ(fragile.most_at_risk, "b-wash");
}

}  // namespace
}  // namespace kept::departure
