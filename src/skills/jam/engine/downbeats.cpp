#include "jam/engine/downbeats.h"

#include "jam/engine/key.h"

namespace kept::jam {
namespace {

constexpr int kBassKeys = 24;
// A file that names no meter is in four from its start, unless the playing clearly says otherwise.
constexpr double kWrittenBarLead = 3;
// For a bar line at a change, whose time is known to about this many hundredths.
constexpr double kChangeLead = 3;
constexpr double kChangeSpread = 70;

// The share of what sounds for `reach` frames from this one that did not before it.
double ChangeAt(const std::vector<Chroma>& rows, int frame, int reach) {
  const auto shares = [&](int from, int to) {
    Chroma sum{};
    for (int i = std::max(0, from); i < std::min<int>(to, static_cast<int>(rows.size())); ++i)
      std::ranges::transform(sum, rows[i], sum.begin(), std::plus());
    const float whole = std::reduce(sum.begin(), sum.end(), 1e-12F);
    for (float& share : sum) share /= whole;
    return sum;
  };
  const Chroma before = shares(frame - reach, frame);
  const Chroma after = shares(frame, frame + reach);
  double change = 0;
  for (std::size_t note = 0; note < 12; ++note)
    change += std::max(0.0F, after[note] - before[note]);
  return std::ranges::max(before) == 0 ? 0 : change;
}

double NearnessOf(int change, const std::vector<int>& beats, const Barring& bars) {
  double nearness = 0;
  for (int beat = bars.first; beat < std::ssize(beats); beat += bars.beats)
    nearness = std::max(nearness, std::exp(-std::pow((beats[beat] - change) / kChangeSpread, 2)));
  return nearness;
}

}  // namespace

Downbeats::Downbeats(std::span<const Frame> frames, Source source)
    : pulse_(frames, source),
      frames_(frames),
      source_(source),
      has_pitches_(HasPitches(frames, source)),
      harmony_(frames.size()),
      bass_(frames.size()) {
  if (!has_pitches_) return;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    harmony_[i] = frames[i].chroma;
    for (int row = 0; row < kBassKeys; ++row)
      bass_[i].at(row % 12) += frames[i].keys.at(row) * (1 - static_cast<float>(row) / kBassKeys);
  }
}

Series Downbeats::Pull() const {
  Series changes =
      SeriesOf(frames_.size(), [&](int frame) { return ChangeAt(harmony_, frame, 6); });
  const auto usual = static_cast<float>(Mean(changes) + 1e-12);
  for (float& change : changes) change /= usual;
  return changes;
}

Barring Downbeats::Among(const std::vector<int>& beats, const std::vector<int>& changes,
                         const std::optional<int>& written) const {
  const double period =
      static_cast<double>(beats.back() - beats.front()) / static_cast<double>(beats.size() - 1);
  const Series accents = AccentsOf(beats, period);
  Barring best;
  double best_fit = -1e9;
  for (const int count : {4, 3}) {
    for (int first = 0; first < count; ++first) {
      const Series downbeats = SeriesOf((beats.size() + count - 1 - first) / count,
                                        [&](int bar) { return accents[first + bar * count]; });
      double fit = Mean(downbeats) + 3.6 * pulse_.EchoAt(count * period) +
                   (count == 3         ? -0.8
                    : first == written ? kWrittenBarLead
                                       : 0);
      for (const int change : changes)
        fit += kChangeLead * NearnessOf(change, beats, {count, first});
      if (fit > best_fit) best = {count, first};
      best_fit = std::max(best_fit, fit);
    }
  }
  return best;
}

// New harmony, a new bass note, a strong attack and a low hit speak for it, and a snare against.
Series Downbeats::AccentsOf(const std::vector<int>& beats, double period) const {
  const auto reach = static_cast<int>(std::lround(2 * period / kAttacksAFrame));
  const bool is_sound = source_ == Source::kSound;
  Series accents(beats.size());
  const auto add = [&](float weight, const auto& cue) {
    // Only one side of the first and last beats is known, so they count for nothing.
    const Series cues = Standardised(SeriesOf(beats.size() - 2, [&](std::size_t i) {
      const int time = beats[i + 1];
      return cue(std::min((time + kAttacksAFrame / 2) / kAttacksAFrame,
                          static_cast<int>(frames_.size()) - 1),
                 time);
    }));
    for (std::size_t i = 0; i < cues.size(); ++i) accents[i + 1] += weight * cues[i];
  };
  add(3.6F, [&](int frame, int) { return ChangeAt(harmony_, frame, reach); });
  add(1.2F, [&](int frame, int) { return ChangeAt(bass_, frame, reach); });
  add(1.6F, [&](int, int time) { return std::sqrt(pulse_.AttackAt(time)); });
  add(1.2F, [&](int frame, int) {
    return frames_[frame].hits[0] + (is_sound ? 0 : frames_[frame].hits[4]);
  });
  add(-1.6F, [&](int frame, int) {
    const auto& hits = frames_[frame].hits;
    if (!is_sound) return hits[5];
    return has_pitches_ ? 0 : hits[4] + hits[5] + hits[6];
  });
  return accents;
}

}  // namespace kept::jam
