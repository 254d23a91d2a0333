#pragma once

#include "agenda/agenda.h"
#include "core/error.h"
#include "notify/notifier.h"
#include "recovery/records.h"
#include "tools/spine.h"

namespace kept::recovery {

inline constexpr const char* kCalendarChange = "calendar_change";
inline constexpr const char* kMessage = "message";
inline constexpr const char* kBooking = "booking";

// Speech as a household should hear it. It often starts with a name, which keeps its capital.
inline std::string Said(std::string_view household, const std::string& speech) {
  return household == kDemoHousehold ? "In the simulated demo: " + speech : speech;
}

// What the skill reads, keeps and acts through. Safe to share between threads.
struct Desk {
  Spine& spine;
  connectors::Services& services;
  Agenda& agenda;
  Contacts& contacts;
  Notifier& notifier;
  const Clock& clock;
  Records records;
  // Asks for the covers to be looked at soon.
  std::function<void()> follow_up;
  // Held while a situation is read, planned for and stored.
  std::recursive_mutex planning;
  // Whether the household has no school on a date. Set before the first call.
  std::function<bool(const std::string& household, Date date)> is_day_off;

  // The demo's clock stands still at its scenario's start.
  Minute Now(const std::string& household) const {
    if (household != kDemoHousehold) return MinuteOf(clock.Now());
    return records.GetDemo().value_or(DemoState{}).now;
  }
  TimeZone Zone(const std::string& household) const {
    return spine.households.settings.Zone(household);
  }

  // An action that would come too late is stale. Throws Error(kConflict).
  void RequireInTime(const std::string& household, Minute lapses_at) const {
    if (Now(household) > lapses_at) throw Error(Fault::kConflict, "Its time has passed.");
  }
};

}  // namespace kept::recovery
