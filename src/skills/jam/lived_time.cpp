#include "jam/lived_time.h"

namespace kept::jam {
namespace {

constexpr std::chrono::milliseconds kLongestStep = std::chrono::hours(36);

}  // namespace

// A small step back is taken off, so that a clock which wavers gains nothing.
LivedTime::Look LivedTime::NextLook(const std::string& household) const {
  const std::int64_t now = ToMillis(clock_.Now());
  const Look last = looks_.Get(household).value_or(Look{now});
  const std::int64_t step = now - last.clock_ms;
  return {now, last.lived_ms + (std::abs(step) <= kLongestStep.count() ? step : 0)};
}

std::int64_t LivedTime::Note(const std::string& household) {
  auto db = database_.Write();
  const Look look = NextLook(household);
  looks_.Put(household, "", look);
  db.Commit();
  return look.lived_ms;
}

}  // namespace kept::jam
