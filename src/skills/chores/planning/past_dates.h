#pragma once

#include "chores/planning/phrases.h"
#include "core/time_zone.h"

namespace kept::chores {

// Takes a date off the end of `words`, and gives it as YYYY-MM-DD: "2026-10-18", or "from" and then
// "yesterday", "Sunday" or "18 October", each the latest such day up to `today`.
std::optional<std::string> TakePastDate(Words& words, Date today);

}  // namespace kept::chores
