#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "jam/engine/frames.h"

// What was played on MIDI instruments. Times are in seconds from the start.
namespace kept::jam {

inline constexpr double kMaxSeconds = 8 * 3600;
inline constexpr std::size_t kMaxNotes = 2'000'000;
inline constexpr int kChannels = 16;
inline constexpr int kDrumChannel = 9;
inline constexpr std::uint8_t kKeyUp = 0x80;
inline constexpr std::uint8_t kKeyDown = 0x90;
inline constexpr std::uint8_t kControlChange = 0xB0;
inline constexpr std::uint8_t kProgramChange = 0xC0;
inline constexpr std::uint8_t kSustainPedal = 64;
inline constexpr std::uint8_t kAllNotesOff = 123;

struct Note {
  double start = 0;
  double end = 0;  // when the key rose, whatever the pedal did
  std::uint8_t pitch = 0;
  std::uint8_t velocity = 0;
  std::uint8_t channel = 0;

  bool IsDrum() const { return channel == kDrumChannel; }
  bool operator==(const Note&) const = default;
};

// A channel message other than a note: a controller, program, bend or pressure.
struct Control {
  double at = 0;
  std::uint8_t status = 0;
  std::uint8_t first = 0;
  std::uint8_t second = 0;

  int kind() const { return status & 0xF0; }
  int channel() const { return status & 0x0F; }
  bool IsPedal() const { return kind() == kControlChange && first == kSustainPedal; }
  bool IsDown() const { return second >= 64; }
  bool operator==(const Control&) const = default;
};

struct Meter {
  double at = 0;
  std::uint8_t beats = 4;
  std::uint8_t unit_power = 2;  // a beat is a whole note over two to this power
};

// Converts between seconds and quarter notes. Until a tempo is set it is 120 a minute.
class TempoMap {
 public:
  struct Change {
    double at = 0;
    double beat = 0;
    double seconds_per_beat = 0.5;
  };

  // In order of time.
  void Set(double at, double seconds_per_beat);

  const Change& InForce(double at) const;
  double BeatAt(double seconds) const;
  double SecondsAt(double beat) const;
  const std::vector<Change>& changes() const { return changes_; }

 private:
  std::vector<Change> changes_{Change{}};
};

// Every list is in order of time.
struct Performance {
  std::vector<Note> notes;
  std::vector<Control> controls;
  std::vector<Meter> meters;
  std::vector<double> markers;
  TempoMap tempo;
  bool has_grid = false;  // the tempo map came with the notes, so its beats are theirs
  double duration = 0;

  // Leaves out what it already has, so that a repeated delivery changes nothing.
  void Add(const std::vector<Note>& more_notes, const std::vector<Control>& more_controls);
};

inline Source SourceOf(const std::optional<Performance>& performance) {
  return performance ? Source::kNotes : Source::kSound;
}

// How much a note marks a beat: long, low and loud ones do most.
float AccentOf(const Note& note);

// The notes as they are heard: each lasts until the pedal lets it go, or its key is struck again.
std::vector<Note> Sounding(const Performance& performance);

// The part between two times as a performance of its own, which starts with the tempo, meter,
// programs and controllers that were in force, and ends with every key and pedal up.
Performance Excerpt(const Performance& whole, double from, double to);

}  // namespace kept::jam
