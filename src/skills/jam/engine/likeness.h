#pragma once

#include <optional>

#include "jam/engine/alignment.h"

namespace kept::jam {

inline constexpr std::size_t kFewestTonesToFind = 3;

struct Alike {
  Span span;
  double likeness = 0;  // the share of both sides' tones that match
  int transposed = 0;
  float bits = 0;
};

// Looks for one phrase in melodies.
class PhraseFinder {
 public:
  // Of a long phrase, only the start is looked for.
  explicit PhraseFinder(Melody phrase);

  // The match with the most bits that lies outside `apart_from`.
  std::optional<Alike> BestIn(Melody melody, const std::optional<Span>& apart_from) const;

 private:
  std::vector<Tone> phrase_;
  // By the top of its hash, each of the phrase's seeds: one more than its place in `seeds_`.
  std::vector<std::uint8_t> table_;
  std::vector<std::pair<std::uint32_t, Extent>> seeds_;
};

}  // namespace kept::jam
