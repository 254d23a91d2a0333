#pragma once

// All that a search needs of one jam. It is a cache, in this machine's own byte order.

#include "jam/engine/melody.h"
#include "jam/tape.h"

namespace kept::jam {

struct Digest {
  std::vector<Take> takes;
  std::vector<Tone> melody;
};

// Makes it from the tape, and stores it.
Digest WriteDigest(const std::filesystem::path& file, Tape& tape);

enum class Depth { kTakes, kMelody };
// Nothing unless the file is whole, and of the jam as it now is.
std::optional<Digest> ReadDigest(const std::filesystem::path& file, const Jam& jam, Depth depth);

}  // namespace kept::jam
