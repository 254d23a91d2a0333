// When chores come round.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "chores/actions/schedule/schedule_store.h"
#include "chores/engine/recurrence.h"
#include "core/text.h"

namespace kept::chores {
namespace {

TEST(Recurrence, IsTakenOutOfATask) {
  for (const auto& [said, meant] : std::map<std::string, std::string>{
           {"back up Photos every night", "every night at 1:30"},
           {"back up Photos nightly at half past two", "every night at 2:30"},
           {"back up Photos every night at eleven", "every night at 23:00"},
           {"back up Photos every Friday at 6 pm", "every Friday at 18:00"},
           {"back up Photos once a week", "every Sunday at 1:30"}}) {
    std::string task = said;
    EXPECT_EQ(Describe(Locale("en-GB"), TakeRecurrence(task).value()), meant) << said;
    EXPECT_EQ(Trim(task), "back up Photos");
  }
  for (std::string task :
       {"run the nightly backup", "back up Weekly Reports", "back up \"every night\""})
    EXPECT_FALSE(TakeRecurrence(task)) << task;
}

TEST(Recurrence, FallsOnceOnEachDateHoweverTheClocksChange) {
  using namespace std::chrono_literals;
  const TimeZone zone = TimeZone::Named("Europe/London");
  EXPECT_TRUE(rc::check([&] {
    const Recurrence nightly{.time_of_day = *rc::gen::resize(100, rc::gen::inRange(0, 240))};
    const Date change = *rc::gen::element(Date(2026y / 10 / 25), Date(2027y / 3 / 28));
    Minute now = zone.At(change - std::chrono::days(2), 12 * 60);
    for (int day = -1; day <= 1; ++day) {
      now = nightly.NextAfter(now, zone);
      RC_ASSERT(FormatDate(zone.DateOf(now)) == FormatDate(change + std::chrono::days(day)));
      RC_ASSERT(nightly.LastUpTo(now + 90, zone) == now);
    }
  }));
}

}  // namespace
}  // namespace kept::chores
