#pragma once

// Whether two stretches of melody are one tune, in any key and at any tempo.

#include "jam/engine/melody.h"

namespace kept::jam {

// Tones of a melody, both ends included.
struct Extent {
  int first = 0;
  int last = 0;

  int count() const { return last - first + 1; }
};

struct Alignment {
  Extent ours;
  Extent theirs;
  int matched = 0;
  int transposed = 0;  // theirs above ours, in semitones
  // How unlikely it is by chance. Scales, trills and a figure's repeats add next to nothing.
  float bits = 0;
};

// Grows a match outward from two short stretches that are alike. It passes over dropped, added and
// wrong notes, and follows a tempo that drifts.
Alignment Align(Melody ours, const Extent& our_seed, Melody theirs, const Extent& their_seed);

// What a perfect match of those tones would have.
float BitsOf(Melody melody, const Extent& extent);

// Mostly scales or arpeggios, with little else to it.
bool IsAnExercise(Melody phrase);

// The time that those tones take, with the last one's share.
Span SpanOf(Melody melody, const Extent& extent);

}  // namespace kept::jam
