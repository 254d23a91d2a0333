#pragma once

// Mornings as JSON: what `kept departure solve` reads, and what the tools return as `routine`.

#include <functional>

#include "core/json.h"
#include "departure/engine/morning/morning.h"

namespace kept::departure {

Json EncodeMorning(const Morning& morning);
// Valid, or throws Error(kInvalid). It has no date, so its clocks never change.
Morning DecodeMorning(Json json);

// Any number of JSON values, each a morning or a list of them. An error names the line.
void ForEachMorning(std::string_view text, const std::function<void(const Morning&)>& visit);

}  // namespace kept::departure
