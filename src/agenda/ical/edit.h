#pragma once

// The changes that Kept makes to a calendar object. Every line that is not named here stays as it
// was written.

#include "agenda/ical/content.h"
#include "agenda/ical/zones.h"

namespace kept::ical {

// Marks an event with the action that last changed it.
inline constexpr std::string_view kActionProperty = "X-KEPT-ACTION";

struct Move {
  std::string uid;
  Seconds original = 0;  // as in Occurrence
  Seconds to = 0;
  // Back into its series, if it was Kept that took it out.
  bool rejoin = false;
};

// Moves one occurrence, with its end and any reminder that is set for a fixed time. Throws
// Error(kConflict) when the object has no such occurrence.
std::string Moved(std::string_view object, const Move& move, TimeZone home,
                  const std::string& action_id, Seconds now);

// Takes one occurrence out of its series. Empty when the object would hold nothing more.
std::string Cancelled(std::string_view object, const std::string& uid, Seconds original,
                      TimeZone home, const std::string& action_id, Seconds now);

struct NewEvent {
  std::string uid;
  std::string title;
  std::string place;
  Seconds start = 0;
  Seconds end = 0;
  bool all_day = false;  // then the times are the midnights of its dates in UTC
};

Component EntryOf(const NewEvent& event, Seconds now);
Component CalendarOf(std::vector<Component> entries);
std::string Created(const NewEvent& event, const std::string& action_id, Seconds now);

}  // namespace kept::ical
