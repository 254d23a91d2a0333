#include "jam/engine/contrast.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kept::jam {
namespace {

constexpr double kLoopSeconds = 10;
// A triad is named only when it holds this much of what sounds; by chance it holds a quarter.
constexpr double kLeastTriadShare = 0.45;
constexpr double kLeastRegisterShift = 3;
constexpr double kLeastPaceRatio = 1.25;

struct Passage {
  Chroma chroma{};  // sums to 1, unless nothing has a pitch
  double pitch = 0;
  double pace = 0;  // attacks a second
};

Passage Measure(const Frames& frames, double from, double to) {
  Passage passage;
  double pitched = 0;
  const auto part = Between(frames, from, to);
  for (const Frame& frame : part) {
    std::ranges::transform(passage.chroma, frame.chroma, passage.chroma.begin(), std::plus());
    passage.pitch += frame.pitch;
    pitched += frame.pitch > 0 ? 1 : 0;
    passage.pace += frame.onsets * kFrameRate / static_cast<double>(part.size());
  }
  const float total = std::reduce(passage.chroma.begin(), passage.chroma.end(), 1e-9F);
  for (float& share : passage.chroma) share /= total;
  passage.pitch /= std::max(1.0, pitched);
  return passage;
}

std::optional<Chord> ChordOf(const Chroma& chroma) {
  std::optional<Chord> chord;
  double best = kLeastTriadShare;
  for (int root = 0; root < 12; ++root) {
    for (const int third : {4, 3}) {
      const double share =
          1.05 * chroma[root] + chroma[(root + third) % 12] + chroma[(root + 7) % 12];
      if (share <= best) continue;
      best = share;
      chord = {root, third == 3};
    }
  }
  return chord;
}

// In the order played. One that lasts a single half-second step is a passing sound.
std::vector<Chord> ChordsOf(const Frames& frames, double from, double to) {
  std::vector<Chord> chords;
  std::optional<Chord> last;
  for (int step = 0; from + step * 0.5 + 1 <= to; ++step) {
    const auto chord = ChordOf(Measure(frames, from + step * 0.5, from + step * 0.5 + 1).chroma);
    if (chord && chord == last && std::ranges::count(chords, *chord) == 0) chords.push_back(*chord);
    last = chord;
  }
  return chords;
}

}  // namespace

Contrast ContrastOf(const Frames& frames, const NearMiss& miss) {
  const double loop_end = miss.abandon + kLoopSeconds;
  const Passage loop = Measure(frames, miss.abandon + 0.5, loop_end);
  const Passage idea = Measure(frames, miss.approach, miss.abandon);
  Contrast contrast{ChordsOf(frames, miss.abandon + 0.5, loop_end),
                    ChordsOf(frames, miss.approach, miss.abandon)};
  std::erase_if(contrast.new_chords,
                [&](Chord chord) { return std::ranges::count(contrast.loop_chords, chord) > 0; });
  for (int note = 0; note < 12; ++note) {
    if (idea.chroma[note] > 0.06 && idea.chroma[note] > 2.5 * loop.chroma[note])
      contrast.new_notes.push_back(note);
  }
  if (loop.pitch > 0 && idea.pitch > 0 && std::abs(idea.pitch - loop.pitch) > kLeastRegisterShift)
    contrast.pitch = {loop.pitch, idea.pitch};
  if (std::max(idea.pace, loop.pace) > kLeastPaceRatio * std::min(idea.pace, loop.pace) + 0.2)
    contrast.pace = {loop.pace, idea.pace};
  return contrast;
}

}  // namespace kept::jam
