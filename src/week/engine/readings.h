#pragma once

#include "week/engine/reader.h"

namespace kept::week {

// The parts of reading an event. Each is given an entry that has its title, source and names.

// What lasts this long is a backdrop to the day, and no appointment.
inline constexpr int kBackdropMinutes = 20 * 60;

// The adult whose own calendar it is in; empty for a shared one.
std::string OwnerOf(const Reader& reader, const Entry& entry);
// Those that it names or, failing that, the ones among `usual` that its calendar and words suggest.
Texts ChildrenMeant(const Reader& reader, const Entry& entry, const Texts& usual);
// Whether a term is a home: "at Dad's".
bool IsAHome(const Title& title, std::ptrdiff_t index);

// False when it is no closure, late start or early end.
bool ReadSchoolNotice(const Reader& reader, Entry& entry);
void ReadSchoolTime(const Reader& reader, Entry& entry);
void ReadBackdrop(const Reader& reader, Entry& entry);
void ReadTimed(const Reader& reader, Entry& entry);
// Who takes and fetches its children, and who cannot.
void ReadCarers(const Reader& reader, Entry& entry);

}  // namespace kept::week
