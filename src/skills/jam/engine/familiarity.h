#pragma once

// How unfamiliar each frame is, beside how unfamiliar this player's frames usually are.

#include "jam/engine/frames.h"
#include "jam/engine/profile.h"
#include "jam/engine/series.h"

namespace kept::jam {

using Index = std::ptrdiff_t;

// Frames, without the last.
struct Stretch {
  Index length() const { return to - from; }

  Index from = 0;
  Index to = 0;
};

struct Familiarity {
  // Roots bring all sounds closer together, and this makes their distances like those of notes.
  float Scale() const { return source == Source::kSound ? 2 : 1; }
  // The next eight seconds of playing, if they come within fifteen.
  std::vector<Index> PlayingAfter(Index frame) const;
  // How far the first five seconds of that playing are from all that came before.
  double DistanceBackOver(std::span<const Index> after) const;

  Source source = Source::kSound;
  bool is_a_kit = false;
  Series level;
  Series silent;
  Series paused;  // a window that touches a pause says nothing
  // For each way of comparing, where each frame's best match is.
  std::vector<std::vector<int>> matches_at;
  Series best;                     // the cosine of the best match, mixed over those ways
  Series distance, distance_back;  // from everything else, and from what came before
  Series usual, high, low;         // of the distance, within two minutes
};

// The attacks of each band, pressed together so that loud ones do not rule.
std::array<float, kHitBands> TextureOf(const Frame& frame, Source source);

// It remembers its work, so that a jam that has only grown costs only its last minute.
class Comparer {
 public:
  Familiarity Compare(const Frames& frames, Source source);

 private:
  Matches MatchPitches(const Frames& frames, const Familiarity& known);

  Profiler pitches_{kKeys};
  Profiler lower_pitches_{kKeys};
  Profiler texture_{kHitBands};
  Profiler rhythm_{kHitBands};
};

double MeanAt(const Series& series, std::span<const Index> frames);

}  // namespace kept::jam
