#pragma once

#include <optional>

#include "jam/engine/frames.h"

namespace kept::jam {

struct Key {
  int tonic = 0;  // in semitones from C
  bool is_minor = false;
};

// False for drums, noise and hum.
bool HasPitches(std::span<const Frame> frames, Source source);

// Nothing where no key is clear.
std::optional<Key> KeyOf(std::span<const Frame> frames, Source source);

}  // namespace kept::jam
