#pragma once

// Where a backup's copies are, and how they stood when they were last read.

#include "chores/catalogue/index.h"

namespace kept::chores {

std::optional<Copy> CopyAt(const Index& index, std::string_view place);
// For a disk that ignores case: the catalogue's own spelling of a place, or of a folder of them.
std::string SpellingOf(const Index& index, const std::string& place);
// Whether there is a copy at this place, or below it.
bool HoldsCopies(const Index& index, const std::string& place);
// Those that read correctly last time come first.
Texts PlacesOf(const Index& index, std::string_view sha256);

// An empty fault says that it matched.
void NoteRead(const Index& index, std::string_view place, Instant when, std::string_view fault);
// Decay leaves a stamp as it was, so the next backup would otherwise carry the damage over.
void DistrustFaulty(const Index& index);
std::int64_t CountFaulty(const Index& index);
void ForEachFaulty(const Index& index, const std::function<void(const Copy&)>& visit);

}  // namespace kept::chores
