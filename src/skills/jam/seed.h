#pragma once

// A seed is a part of a jam, as a file that a music program opens.

#include "jam/library.h"

namespace kept::jam {

inline constexpr double kMaxClipSeconds = 120;

struct Cut {
  double from = 0;
  double to = 0;
  bool on_beat = false;
};
BOOST_DESCRIBE_STRUCT(Cut, (), (from, to, on_beat))

// Within the jam. Throws Error(kInvalid) when nothing is left, or too much.
Cut CheckedCut(const Take& take, double from, double to);

// Widened to the beats on either side, where the playing has a beat.
Cut OnTheBeat(const Take& take, const Cut& cut);

struct Seed {
  std::string jam_id;
  Cut cut;
  std::string name;  // of its file
  bool is_midi = false;
};
BOOST_DESCRIBE_STRUCT(Seed, (), (jam_id, cut, name, is_midi))

Seed SeedOf(const Jam& jam, const Cut& cut, bool is_midi);

// The notes of a cut, with the tempo of its pulse if they came with none.
Performance NotesOf(const Take& take, const Cut& cut);

// Writes the file among the kept moments, and gives its SHA-256.
std::string SaveSeed(Library& library, const std::string& household, const Seed& seed);

}  // namespace kept::jam
