#pragma once

#include <optional>
#include <vector>

#include "jam/engine/scorer.h"

namespace kept::jam {

// Notes are counted in semitones from C.
struct Chord {
  int root = 0;
  bool is_minor = false;

  bool operator==(const Chord&) const = default;
};

struct Shift {
  double in_the_loop = 0;
  double in_the_idea = 0;
};

// How a near-miss differs from the loop that follows it.
struct Contrast {
  std::vector<Chord> loop_chords;  // each list is in the order played
  std::vector<Chord> new_chords;
  std::vector<int> new_notes;
  std::optional<Shift> pitch;  // as MIDI numbers
  std::optional<Shift> pace;   // in attacks a second
};

Contrast ContrastOf(const Frames& frames, const NearMiss& miss);

}  // namespace kept::jam
