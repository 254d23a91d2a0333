#pragma once

#include <string_view>

#include "jam/engine/frames.h"
#include "jam/engine/idea.h"

namespace kept::jam {

struct ChordQuality {
  bool IsMinor() const { return steps[1] == 3; }

  std::string_view name;
  std::vector<int> steps;  // above the root, the triad's first
  double cost = 0;         // how much better than a plain triad it must fit
};

struct Chord {
  int root = 0;  // in semitones from C
  const ChordQuality* quality = nullptr;

  bool operator==(const Chord&) const = default;
};

// They differ at most in what is added to the triad.
bool IsMuchTheSame(const Chord& one, const Chord& other);

// Each once, in the order played. One that lasts under a second or so is a passing sound.
std::vector<Chord> ChordsOf(const Frames& frames, Source source, const Span& span);

}  // namespace kept::jam
