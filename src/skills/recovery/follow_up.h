#pragma once

#include "recovery/desk.h"

namespace kept::recovery {

// Sees each pickup that someone was asked for through: hears answers, brings up the next option
// after a no or a silence, stands the others down after a yes, and raises the alarm in time.
void FollowUp(Desk& desk, const std::string& household, const std::stop_token& stop);

}  // namespace kept::recovery
