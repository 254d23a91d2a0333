// When chores come round.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "chores/engine/recurrence.h"

namespace kept::chores {
namespace {

TEST(Recurrence, FallsOnEachOfItsWeekdays) {
  const Recurrence twice{Every::kWeek, 90, 1, {{4}}};
  const TimeZone zone;
  const Minute thursday = twice.NextAfter(zone.At(ParseDate("2026-10-20", ""), 0), zone);
  EXPECT_EQ(FormatDate(zone.DateOf(thursday)), "2026-10-22");
  EXPECT_EQ(FormatDate(zone.DateOf(twice.NextAfter(thursday, zone))), "2026-10-26");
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
