#pragma once

// Tempo and bar lines: a MIDI file's own where the playing keeps to them, and otherwise by ear.

#include "jam/engine/idea.h"
#include "jam/engine/performance.h"

namespace kept::jam {

// In beats a minute. Nothing for playing that has no steady beat.
std::optional<double> TempoOf(const Frames& frames, const std::optional<Performance>& performance,
                              const Span& span);

struct Beat {
  double at = 0;
  double count = 0;  // in quarter notes, from anywhere
  bool begins_a_bar = false;
};

struct Beats {
  std::vector<Beat> all;  // up to a bar line that is past the end
  bool are_the_files_own = false;
};

// What is known beside the playing itself.
struct BarHints {
  std::optional<double> tempo;  // of the whole take
  std::vector<double> changes;  // times at which the music turns, which is mostly at a bar line
};

Beats BeatsOf(const Frames& frames, const std::optional<Performance>& performance, const Span& span,
              const BarHints& hints);

}  // namespace kept::jam
