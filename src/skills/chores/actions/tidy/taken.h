#pragma once

#include "chores/files/tree.h"
#include "core/time_zone.h"

namespace kept::chores {

// The day on which a photo or a film was taken, where the file itself says. Copying it changes its
// time, and not this.
std::optional<Date> DayTaken(int folder, const std::string& name, const TimeZone& zone);

}  // namespace kept::chores
