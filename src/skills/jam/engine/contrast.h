#pragma once

#include <optional>
#include <vector>

#include "jam/engine/chords.h"
#include "jam/engine/idea.h"

namespace kept::jam {

struct Shift {
  double in_the_loop = 0;
  double in_the_idea = 0;
};

// How an idea differs from what it returned to or, failing that, from what came before it. With
// nothing beside it, only its own chords are known.
struct Contrast {
  std::vector<Chord> chords;  // each list is in the order played
  std::vector<Chord> loop_chords;
  std::vector<Chord> new_chords;
  std::vector<int> new_notes;
  std::optional<Shift> pitch;  // as MIDI numbers
  std::optional<Shift> pace;   // in attacks a second
};

Contrast ContrastOf(const Frames& frames, Source source, const Idea& played);

}  // namespace kept::jam
