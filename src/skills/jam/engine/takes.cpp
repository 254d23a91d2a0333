#include "jam/engine/takes.h"

#include "jam/engine/bars.h"
#include "jam/engine/series.h"

namespace kept::jam {
namespace {

constexpr double kPauseSeconds = 4;
// A key or pedal that is left down is no playing after this long.
constexpr std::size_t kRingingFrames = std::size_t{8} * kFrameRate;
// Shorter and with fewer attacks, it is a bumped key or a door.
constexpr double kShortestTake = 1;
constexpr float kFewestOnsets = 3;
// Levels go with the root of the amplitude, so this is 24 dB down.
constexpr float kQuietShare = 0.25F;
constexpr double kLongestEnd = 30;
constexpr double kShortestEnd = 18;

float QuietLevelOf(const Frames& frames) {
  Series levels;
  for (const Frame& frame : frames) {
    if (frame.level > 0) levels.push_back(frame.level);
  }
  return kQuietShare * LoudLevelOf(std::move(levels));
}

std::vector<Span> BetweenPauses(const Frames& frames, Source source) {
  const bool are_notes = source == Source::kNotes;
  const float quiet = are_notes ? 0 : QuietLevelOf(frames);
  std::vector<Span> takes;
  std::size_t struck = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (frames[i].onsets > 0) struck = i;
    if (frames[i].level <= quiet || (are_notes && i - struck > kRingingFrames)) continue;
    const double at = static_cast<double>(i) / kFrameRate;
    if (takes.empty() || at - takes.back().to >= kPauseSeconds) takes.push_back({at});
    takes.back().to = static_cast<double>(i + 1) / kFrameRate;
  }
  const auto is_a_bump = [&](const Span& take) {
    const auto played = Between(frames, take.from, take.to);
    return take.length() < kShortestTake &&
           std::transform_reduce(played.begin(), played.end(), 0.0F, std::plus(),
                                 std::mem_fn(&Frame::onsets)) < kFewestOnsets;
  };
  if (!std::ranges::all_of(takes, is_a_bump)) std::erase_if(takes, is_a_bump);
  return takes;
}

}  // namespace

std::vector<Take> TakesOf(const Frames& frames, const std::optional<Performance>& performance,
                          double duration, const std::vector<Take>& known) {
  std::vector<Take> takes;
  for (Span span : BetweenPauses(frames, SourceOf(performance))) {
    span.to = std::min(span.to, duration);
    if (takes.size() < known.size() && known[takes.size()].span == span) {
      takes.push_back(known[takes.size()]);
    } else if (span.length() > 0) {
      takes.push_back({span, KeyOf(Between(frames, span.from, span.to), SourceOf(performance)),
                       TempoOf(frames, performance, span)});
    }
  }
  return takes;
}

const Take* TakeAt(const std::vector<Take>& takes, double at) {
  const auto after =
      std::ranges::upper_bound(takes, at, {}, [](const Take& take) { return take.span.from; });
  return after == takes.begin() ? nullptr : &*std::prev(after);
}

Idea LastPlayed(const Frames& frames, const Span& last_take) {
  Span end = last_take;
  if (end.length() > kLongestEnd) {
    const double earliest = end.to - kLongestEnd;
    std::size_t longest = 0;
    std::size_t rest = 0;
    end.from = earliest;
    const auto part = Between(frames, earliest, end.to - kShortestEnd);
    for (std::size_t i = 0; i < part.size(); ++i, ++rest) {
      if (part[i].onsets == 0) continue;
      if (rest > longest) end.from = earliest + static_cast<double>(i) / kFrameRate;
      longest = std::max(longest, std::exchange(rest, 0));
    }
  }
  return Idea::Over(end, IdeaKind::kLastPlayed);
}

}  // namespace kept::jam
