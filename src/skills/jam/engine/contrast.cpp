#include "jam/engine/contrast.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "jam/engine/key.h"

namespace kept::jam {
namespace {

constexpr double kLoopSeconds = 10;
// Less playing than this beside an idea is nothing to compare it with.
constexpr double kLeastBeside = 3;
constexpr double kLeastRegisterShift = 3;
constexpr double kLeastPaceRatio = 1.25;

struct Passage {
  Chroma chroma{};  // sums to 1, unless nothing has a pitch
  double pitch = 0;
  double pace = 0;    // attacks a second
  double played = 0;  // seconds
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
    passage.played += frame.level > 0 || frame.onsets > 0 ? 1.0 / kFrameRate : 0;
  }
  const float total = std::reduce(passage.chroma.begin(), passage.chroma.end(), 1e-9F);
  for (float& share : passage.chroma) share /= total;
  passage.pitch /= std::max(1.0, pitched);
  return passage;
}

}  // namespace

Contrast ContrastOf(const Frames& frames, Source source, const Idea& played) {
  Contrast contrast{ChordsOf(frames, source, played.span())};
  const Span beside = played.sequel == Sequel::kReturned
                          ? Span{played.abandon + 0.5, played.abandon + kLoopSeconds}
                          : Span{played.approach - kLoopSeconds, played.approach - 0.5};
  const Passage loop = Measure(frames, beside.from, beside.to);
  if (played.kind >= IdeaKind::kLastPlayed || loop.played < kLeastBeside) return contrast;
  const Passage idea = Measure(frames, played.approach, played.abandon);
  contrast.loop_chords = ChordsOf(frames, source, beside);
  std::ranges::copy_if(contrast.chords, std::back_inserter(contrast.new_chords), [&](Chord chord) {
    return std::ranges::none_of(contrast.loop_chords, std::bind_front(IsMuchTheSame, chord));
  });
  const bool has_pitch = HasPitches(
      Between(frames, std::min(played.approach, beside.from), std::max(played.abandon, beside.to)),
      source);
  for (int note = 0; has_pitch && note < 12; ++note) {
    if (idea.chroma[note] > 0.06 && idea.chroma[note] > 2.5 * loop.chroma[note])
      contrast.new_notes.push_back(note);
  }
  if (has_pitch && loop.pitch > 0 && idea.pitch > 0 &&
      std::abs(idea.pitch - loop.pitch) > kLeastRegisterShift)
    contrast.pitch = {loop.pitch, idea.pitch};
  if (std::max(idea.pace, loop.pace) > kLeastPaceRatio * std::min(idea.pace, loop.pace) + 0.2)
    contrast.pace = {loop.pace, idea.pace};
  return contrast;
}

}  // namespace kept::jam
