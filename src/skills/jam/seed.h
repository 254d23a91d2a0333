#pragma once

// A seed is a part of a jam, as a file that a music program opens.

#include "jam/library.h"

namespace kept::jam {

inline constexpr double kMaxClipSeconds = 120;
// What "keep that" covers.
inline constexpr double kKeptBefore = 20;
inline constexpr double kKeptAfter = 10;

struct Cut {
  // In quarter notes a minute.
  std::optional<double> Tempo() const {
    return beats ? std::optional(*beats * 60 / (to - from)) : std::nullopt;
  }

  double from = 0;
  double to = 0;
  bool on_beat = false;
  std::optional<int> bars;  // if it is whole ones
  std::optional<double> beats;
  std::optional<bool> is_by_ear;  // and not by a MIDI file's own tempo
};
BOOST_DESCRIBE_STRUCT(Cut, (), (from, to, on_beat, bars, beats, is_by_ear))

// Within the jam. Throws Error(kInvalid) when nothing is left, or too much.
Cut CheckedCut(const Tape& tape, double from, double to, double longest = kMaxClipSeconds);

// Who put a cut's edges where they are.
enum class Edges { kFound, kOfAPassage, kGiven };

// Widened to the bar lines on either side, where the playing has bars. Edges that were given on
// beats are meant, and stay on them.
Cut OnBarLines(Tape& tape, const Cut& cut, Edges edges);

struct Seed {
  std::string jam_id;
  Cut cut;
  std::string name;  // of its file
  bool is_midi = false;
};
BOOST_DESCRIBE_STRUCT(Seed, (), (jam_id, cut, name, is_midi))

Seed SeedOf(const Jam& jam, const Cut& cut, bool is_midi);

// The notes of a cut, with the tempo and meter of its bars.
Performance NotesOf(const Tape& tape, const Cut& cut);

// Writes the file among the kept moments, and gives its SHA-256.
std::string SaveSeed(Library& library, const std::string& household, const Seed& seed);

// The stretches around marks that no moment holds.
std::vector<Cut> UnsavedMarks(const Jam& jam);
// Makes moments of those, and says how many.
std::size_t SaveMarks(Library& library, const std::string& household, const Jam& jam);

}  // namespace kept::jam
