#pragma once

#include <deque>
#include <map>

#include "jam/engine/performance.h"

namespace kept::jam {

// A MIDI channel message.
struct MidiMessage {
  std::uint8_t status = 0;
  std::uint8_t first = 0;
  std::uint8_t second = 0;

  int kind() const { return status & 0xF0; }
  std::uint8_t channel() const { return status & 0x0F; }
  bool IsOfAKey() const { return kind() == kKeyUp || kind() == kKeyDown; }
  bool Strikes() const { return kind() == kKeyDown && second > 0; }
  bool LiftsEveryKey() const { return kind() == kControlChange && first == kAllNotesOff; }
};

// Writes messages down, in order of time, as a performance's notes and controls.
class Scribe {
 public:
  explicit Scribe(Performance& played) : played_(played) {}

  // Throws Error(kInvalid) past kMaxNotes.
  void Hear(double at, const MidiMessage& message);
  // Ends the notes that are still held.
  void LiftAll(double at);

 private:
  void Lift(double at, int from_key, int to_key);

  Performance& played_;
  std::map<int, std::deque<std::size_t>> held_;  // by channel and key
};

}  // namespace kept::jam
