#pragma once

// Notes, keys and chords as a musician says them.

#include <string>

#include "jam/engine/chords.h"
#include "jam/engine/key.h"

namespace kept::jam {

// From C.
std::string NoteName(int note);
// "B flat major".
std::string KeyName(const Key& key);
// "A minor 7".
std::string ChordName(const Chord& chord);

struct AskedKey {
  int tonic = 0;
  std::optional<bool> is_minor;
};
// From "D minor", "Bb", "f#m" or "E flat major". Throws Error(kInvalid), naming `place`.
AskedKey ParseKey(std::string_view text, const std::string& place);

}  // namespace kept::jam
