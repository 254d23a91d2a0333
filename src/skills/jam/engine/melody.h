#pragma once

// The top line of some playing, small enough that years of it are searched at once.

#include <span>

#include "jam/engine/idea.h"
#include "jam/engine/performance.h"

namespace kept::jam {

// A note of the top line, and the chord that was struck beneath it.
class Tone {
 public:
  Tone() = default;
  Tone(double at, int pitch, unsigned chord, int bass)
      : time_and_pitch_(static_cast<std::uint32_t>(at * 100) << 7 |
                        static_cast<std::uint32_t>(pitch)),
        harmony_(static_cast<std::uint16_t>(chord << 4 | static_cast<unsigned>(bass))) {}

  int hundredths() const { return static_cast<int>(time_and_pitch_ >> 7); }
  double at() const { return hundredths() / 100.0; }
  int pitch() const { return static_cast<int>(time_and_pitch_ & 127); }
  // Both in semitones below it, whatever the octave: a bit for each other note, and the lowest.
  unsigned chord() const { return harmony_ >> 4U; }
  int bass() const { return harmony_ & 15; }
  bool TopsAChord() const { return (chord() & (chord() - 1)) != 0; }

 private:
  std::uint32_t time_and_pitch_ = 0;
  std::uint16_t harmony_ = 0;
} __attribute__((packed));

using Melody = std::span<const Tone>;

// Drums have none.
std::vector<Tone> MelodyOf(const Performance& performance);
Melody Between(Melody melody, const Span& span);

}  // namespace kept::jam
