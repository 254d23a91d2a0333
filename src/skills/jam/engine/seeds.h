#pragma once

// A seed is a short figure by which two playings of a tune find each other, in any key and at any
// tempo. It is a few intervals of the top line with their rough rhythm or, since a slow line has
// few of those and players spread its chords differently, a few chords in a row.

#include <array>

#include "jam/engine/alignment.h"

namespace kept::jam {

struct SeedSize {
  int intervals = 0;  // at most 8
  int chords = 0;     // at most 4
};

inline constexpr int kMostSeedTones = 16;

// Calls `visit` with each seed's hash and extent.
template <class Visit>
void ForEachSeed(Melody melody, const SeedSize size, const Visit& visit) {
  constexpr int kStepBits = 7;
  constexpr int kChordBits = 16;
  const auto last_bits = [](int count) { return ~std::uint64_t{0} >> (64 - count); };
  const auto hashed = [](std::uint64_t code) {
    return static_cast<std::uint32_t>((code + 1) * 0x9E37'79B9'7F4A'7C15 >> 32);
  };
  // What the first of each has from before the seed is left out: its rhythm, or its interval.
  const std::uint64_t of_steps = last_bits(kStepBits * size.intervals - 2);
  const std::uint64_t of_chords = last_bits(kChordBits * size.chords - 4);
  std::uint64_t steps = 0;
  std::uint64_t chords = 0;
  std::array<int, 4> chords_at{};
  unsigned chord_count = 0;
  int chord_pitch = 0;
  int earlier = 0;
  int at = 0;
  Tone before = melody.empty() ? Tone() : melody.front();
  for (const Tone tone : melody) {
    const int length = tone.hundredths() - before.hundredths();
    // Between the ratios of 3 to 2 and 2 to 1, where the fewest rhythms lie.
    const int rhythm = int{10 * length > 17 * earlier} + 2 * int{17 * length < 10 * earlier};
    steps = steps << kStepBits |
            static_cast<unsigned>(rhythm << 5 | ((tone.pitch() - before.pitch()) & 31));
    if (at >= size.intervals) visit(hashed(steps & of_steps), Extent{at - size.intervals, at});
    if (tone.TopsAChord()) {
      chords = chords << kChordBits |
               static_cast<unsigned>((tone.pitch() - chord_pitch) & 15) << 12 | tone.chord();
      chord_pitch = tone.pitch();
      chords_at[chord_count++ % 4] = at;
      const int first = chords_at[(chord_count - size.chords) % 4];
      if (static_cast<int>(chord_count) >= size.chords && at - first < kMostSeedTones)
        visit(hashed(~(chords & of_chords)), Extent{first, at});
    }
    earlier = length;
    before = tone;
    ++at;
  }
}

}  // namespace kept::jam
