#include "jam/engine/melody.h"

#include <algorithm>

namespace kept::jam {
namespace {

constexpr double kStruckTogether = 0.045;
// Two hands, or a strummed chord, are further apart than one hand's fingers.
constexpr double kHandsApart = 0.11;
constexpr double kHeldOver = 0.12;
// After this long a held note has faded, or was left down.
constexpr double kLongestCover = 3;
constexpr std::ptrdiff_t kNeighbours = 24;

bool Covers(const Note& upper, const Note& note) {
  const int above = upper.pitch - note.pitch;
  const double later = note.start - upper.start;
  if (above <= 0 || upper.IsDrum()) return false;
  const bool ring_together =
      std::min(upper.end, note.end) - std::max(upper.start, note.start) > kHandsApart;
  if (std::abs(later) <= (above > 5 || ring_together ? kHandsApart : kStruckTogether)) return true;
  // A step down is often played legato, with both keys held for a while.
  return above > 2 && later > 0 && later < kLongestCover &&
         upper.end > note.start + std::max(kHeldOver, std::min(0.5, (note.end - note.start) / 2));
}

Tone ToneOf(const Note& note, std::span<const Note> around) {
  unsigned chord = 0;
  int deepest = 0;
  for (const Note& other : around) {
    const int below = note.pitch - other.pitch;
    if (below <= 0 || other.IsDrum() ||
        std::abs(other.start - note.start) > (below > 2 ? kHandsApart : kStruckTogether))
      continue;
    if (below % 12 != 0) chord |= 1U << (below % 12);
    deepest = std::max(deepest, below);
  }
  return {note.start, note.pitch, chord, deepest % 12};
}

}  // namespace

std::vector<Tone> MelodyOf(const Performance& performance) {
  const std::vector<Note>& notes = performance.notes;
  std::vector<Tone> melody;
  for (auto note = notes.begin(); note != notes.end(); ++note) {
    const std::span around(note - std::min(kNeighbours, note - notes.begin()),
                           note + std::min(kNeighbours, notes.end() - note));
    const bool is_covered =
        std::ranges::any_of(around, [&](const Note& other) { return Covers(other, *note); });
    const bool is_doubled = !melody.empty() && note->start - melody.back().at() <= kStruckTogether;
    if (!note->IsDrum() && !is_covered && !is_doubled) melody.push_back(ToneOf(*note, around));
  }
  return melody;
}

Melody Between(Melody melody, const Span& span) {
  const auto first = std::ranges::lower_bound(melody, span.from - kStruckTogether, {}, &Tone::at);
  return {first, std::ranges::lower_bound(first, melody.end(), span.to, {}, &Tone::at)};
}

}  // namespace kept::jam
