#pragma once

#include "household/people.h"
#include "week/engine/picture.h"

namespace kept::recovery {

// What a run is called, where no event is: "Take Eli to Soccer", "Look after Maya and Eli". With
// `is_masked` it says nothing that its event's title does.
std::string TitleOf(const People& people, const week::Run& run, bool is_masked);

// Its event's title is shorthand such as "P/U kids", is private, or names a child who stays home.
bool NeedsPlainerWords(const week::Run& run);

}  // namespace kept::recovery
