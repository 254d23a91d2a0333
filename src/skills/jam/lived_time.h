#pragma once

#include "core/clock.h"
#include "store/documents.h"

namespace kept::jam {

// Time that Kept has seen pass, in milliseconds from no time in particular. A step of the clock
// that is longer than a night with the computer off counts as nothing, so a clock that is set right
// ages no recording. Safe to share between threads.
class LivedTime {
 public:
  LivedTime(Database& database, const Clock& clock)
      : database_(database), clock_(clock), looks_(database, "jam_lived_time") {}

  std::int64_t Now(const std::string& household) const { return NextLook(household).lived_ms; }
  // The same, and the next step is measured from here.
  std::int64_t Note(const std::string& household);

  struct Look {
    std::int64_t clock_ms = 0;
    std::int64_t lived_ms = 0;
  };

 private:
  Look NextLook(const std::string& household) const;

  Database& database_;
  const Clock& clock_;
  Documents<Look> looks_;
};
BOOST_DESCRIBE_STRUCT(LivedTime::Look, (), (clock_ms, lived_ms))

}  // namespace kept::jam
