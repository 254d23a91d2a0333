#pragma once

// The last resort for a pickup: telling every adult that nobody is going.

#include "recovery/assessment.h"

namespace kept::recovery {

// No alarm is left later than this before the pickup.
inline constexpr int kLatestAlarmMinutes = 5;

// When the furthest backup contact would have to set off.
Minute LastCall(const Scene& scene, Minute due);

// With the place's number, where one is saved.
std::string AlarmText(const Scene& scene, const std::string& title, const std::string& place,
                      Minute due);

// For pickups at risk that nobody has even been asked to do, as when a plan is left unapproved.
void RaiseUnaskedAlarms(Desk& desk, const std::string& household, const std::stop_token& stop);

}  // namespace kept::recovery
