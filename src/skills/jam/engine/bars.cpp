#include "jam/engine/bars.h"

#include <numbers>

#include "jam/engine/downbeats.h"

namespace kept::jam {
namespace {

constexpr std::size_t kFewestBeats = 6;
// In seconds. A cut on the beat as it is heard would clip the attack.
constexpr double kHeardLate = 0.015;

// A recorder that was not played to writes a tempo all the same.
bool KeepsToItsGrid(const Frames& frames, const Performance& performance, const Span& span) {
  const auto is_playable = [](const TempoMap::Change& change) {
    return change.seconds_per_beat >= 0.1 && change.seconds_per_beat <= 10;
  };
  if (!performance.has_grid || !std::ranges::all_of(performance.tempo.changes(), is_playable))
    return false;
  constexpr std::array kDivisions = {1, 2, 3, 4, 6};
  std::array<double, kDivisions.size()> locked{};
  std::array<double, 4> by_sixteenth{};
  double whole = 1e-12;
  const auto first = std::ranges::lower_bound(performance.notes, span.from, {}, &Note::start);
  for (auto note = first; note != performance.notes.end() && note->start < span.to; ++note) {
    const double beat = performance.tempo.BeatAt(note->start);
    const double accent = AccentOf(*note);
    whole += accent;
    by_sixteenth.at(std::llround(4 * beat) % 4) += accent;
    for (std::size_t i = 0; i < locked.size(); ++i)
      locked.at(i) += accent * std::cos(2 * std::numbers::pi * kDivisions.at(i) * beat);
  }
  const auto played = Between(frames, span.from, span.to);
  double onsets = 0;
  for (const Frame& frame : played) onsets += frame.onsets;
  const double lock = std::ranges::max(locked) / whole;
  if (lock < 0.25 || lock * std::sqrt(onsets) < 3 ||
      by_sixteenth[0] < 0.6 * std::ranges::max(by_sixteenth))
    return false;
  if (std::ranges::any_of(performance.tempo.changes(), [](const TempoMap::Change& change) {
        return change.seconds_per_beat != TempoMap::Change().seconds_per_beat;
      }))
    return true;
  // Playing to another click, such as 80 or 90, also lands on divisions of the usual 120.
  const double heard = TempoByEar(played, Source::kNotes).value_or(120);
  return std::min(std::abs(heard / 120 - 1), std::abs(heard / 60 - 1)) < 0.04;
}

std::vector<Beat> WrittenBeats(const Performance& performance, const Span& span) {
  const TempoMap& tempo = performance.tempo;
  std::vector<Beat> beats;
  auto next = performance.meters.begin();
  double length = 4;
  for (double bar = 0;;) {
    for (; next != performance.meters.end() && tempo.BeatAt(next->at) < bar + 0.01; ++next)
      length = std::clamp(std::ldexp(next->beats * 4.0, -next->unit_power), 1.0, 16.0);
    if (tempo.SecondsAt(bar) <= span.from) beats.clear();
    beats.push_back({tempo.SecondsAt(bar), bar, true});
    if (beats.back().at >= span.to) return beats;
    const double end = next == performance.meters.end()
                           ? bar + length
                           : std::min(bar + length, tempo.BeatAt(next->at));
    for (int beat = 1; bar + beat < end - 0.01; ++beat)
      beats.push_back({tempo.SecondsAt(bar + beat), bar + beat});
    bar = end;
  }
}

// In attacks from the start of the span.
int AttackOf(double at, const Span& span) {
  return static_cast<int>(std::lround((at - span.from) * kAttackRate));
}

std::vector<int> ChangesIn(const BarHints& hints, const Span& span) {
  std::vector<int> changes;
  changes.reserve(hints.changes.size());
  for (const double at : hints.changes) changes.push_back(AttackOf(at, span));
  return changes;
}

// The file's own beats, in bars that are found by ear.
std::vector<Beat> BeatsOnTheGrid(const Frames& frames, const TempoMap& tempo, const Span& span,
                                 const BarHints& hints) {
  const auto heard = Between(frames, span.from, span.to);
  const auto first = static_cast<int>(std::ceil(tempo.BeatAt(span.from) - 1e-6));
  std::vector<int> times;
  for (int beat = first; times.size() <= 2 * heard.size(); ++beat) {
    const int time = AttackOf(tempo.SecondsAt(beat), span);
    if (time >= std::ssize(heard) * kAttacksAFrame) break;
    times.push_back(std::max(0, time));
  }
  if (times.size() < kFewestBeats) return {};
  const Barring bars =
      Downbeats(heard, Source::kNotes).Among(times, ChangesIn(hints, span), (4 - first % 4) % 4);
  std::vector<Beat> beats;
  for (int beat = std::max(-first, -bars.beats); beat <= std::ssize(times) + bars.beats; ++beat)
    beats.push_back({tempo.SecondsAt(first + beat), static_cast<double>(beat), bars.Begins(beat)});
  return beats;
}

std::vector<Beat> BeatsByEar(const Frames& frames, Source source, const Span& span,
                             const BarHints& hints) {
  const Downbeats downbeats(Between(frames, span.from, span.to), source);
  const auto period = downbeats.pulse().Period(hints.tempo);
  if (!period) return {};
  const std::vector<int> times = downbeats.pulse().Follow(*period, downbeats.Pull());
  if (times.size() < kFewestBeats) return {};
  const Barring bars = downbeats.Among(times, ChangesIn(hints, span), std::nullopt);
  const int last = static_cast<int>(times.size()) - 1;
  const double usual = static_cast<double>(times.back() - times.front()) / last;
  std::vector<Beat> beats;
  for (int beat = -bars.beats; beat <= last + bars.beats; ++beat) {
    // Beyond either end the beat is taken to go on.
    const int known = std::clamp(beat, 0, last);
    const double at = span.from + (times[known] + (beat - known) * usual) / kAttackRate -
                      (source == Source::kSound ? kHeardLate : 0);
    if (at > -0.05)
      beats.push_back({std::max(0.0, at), static_cast<double>(beat), bars.Begins(beat)});
  }
  return beats;
}

}  // namespace

std::optional<double> TempoOf(const Frames& frames, const std::optional<Performance>& performance,
                              const Span& span) {
  if (!performance || !KeepsToItsGrid(frames, *performance, span))
    return TempoByEar(Between(frames, span.from, span.to), SourceOf(performance));
  return 60 * (performance->tempo.BeatAt(span.to) - performance->tempo.BeatAt(span.from)) /
         span.length();
}

Beats BeatsOf(const Frames& frames, const std::optional<Performance>& performance, const Span& span,
              const BarHints& hints) {
  const Span whole_frames{std::max(0.0, std::floor(span.from * kFrameRate) / kFrameRate), span.to};
  if (!performance || !KeepsToItsGrid(frames, *performance, whole_frames))
    return {BeatsByEar(frames, SourceOf(performance), whole_frames, hints)};
  return {performance->meters.empty()
              ? BeatsOnTheGrid(frames, performance->tempo, whole_frames, hints)
              : WrittenBeats(*performance, span),
          true};
}

}  // namespace kept::jam
