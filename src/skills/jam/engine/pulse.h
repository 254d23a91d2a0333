#pragma once

// Finds the beat of playing by ear. Times here are counted in attacks, which are hundredths of a
// second, from the first frame that is given.

#include <optional>

#include "jam/engine/frames.h"
#include "jam/engine/series.h"

namespace kept::jam {

class Pulse {
 public:
  Pulse(std::span<const Frame> frames, Source source);

  // Nothing for playing that has no steady beat. The tempo of the whole take, where that is known,
  // settles double against half.
  std::optional<double> Period(const std::optional<double>& tempo = {}) const;
  // The beats, which may drift about `period`. They are drawn to attacks, and the more so in frames
  // that `pull` gives more than 0.
  std::vector<int> Follow(double period, const Series& pull = {}) const;

  // How like itself the playing is after this long, up to 1.
  float EchoAt(double lag) const { return Interpolated(echo_, lag); }
  float AttackAt(int time) const { return attacks_.at(time); }

 private:
  Series attacks_;
  Series echo_;
  int strokes_ = 0;
};

// In beats a minute.
std::optional<double> TempoByEar(std::span<const Frame> frames, Source source);

}  // namespace kept::jam
