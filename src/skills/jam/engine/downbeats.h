#pragma once

// Tells which beats begin bars. Times are counted in attacks, as a Pulse counts them.

#include "jam/engine/pulse.h"

namespace kept::jam {

struct Barring {
  bool Begins(int beat) const { return (beat - first) % beats == 0; }

  int beats = 4;  // in a bar
  int first = 0;  // beat that begins one
};

class Downbeats {
 public:
  // `frames` must outlive it.
  Downbeats(std::span<const Frame> frames, Source source);

  const Pulse& pulse() const { return pulse_; }
  // For Pulse::Follow: an attack on which the harmony changes is more likely a beat.
  Series Pull() const;
  // Of at least six beats. Bar lines are drawn to `changes`, and four from `written` has a head
  // start.
  Barring Among(const std::vector<int>& beats, const std::vector<int>& changes,
                const std::optional<int>& written) const;

 private:
  Series AccentsOf(const std::vector<int>& beats, double period) const;

  const Pulse pulse_;
  const std::span<const Frame> frames_;
  const Source source_;
  const bool has_pitches_;
  std::vector<Chroma> harmony_;
  std::vector<Chroma> bass_;
};

}  // namespace kept::jam
