#include "jam/engine/familiarity.h"

#include "jam/engine/key.h"

namespace kept::jam {
namespace {

struct Shares {
  float texture = 0;
  float rhythm = 0;  // pitches have the rest
};

Shares SharesFor(const Familiarity& known) {
  if (known.source == Source::kSound) return {0.4F, 0};
  return known.is_a_kit ? Shares{0.3F, 0.3F} : Shares{0, 0.25F};
}

template <class RowOf>
std::vector<float> RowsOf(const Frames& frames, const RowOf& row_of) {
  std::vector<float> rows;
  rows.reserve(frames.size() * row_of(frames.front()).size());
  for (const Frame& frame : frames) {
    const auto row = row_of(frame);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  return rows;
}

template <std::size_t N>
std::array<float, N> RootsOf(std::array<float, N> values) {
  for (float& value : values) value = std::sqrt(value);
  return values;
}

std::vector<float> AccentRowsOf(const Frames& frames) {
  std::vector<float> accents(frames.size() * kHitBands);
  for (std::size_t band = 0; band < kHitBands; ++band) {
    const Series hits =
        SeriesOf(frames.size(), [&](std::size_t i) { return frames[i].hits[band]; });
    const Series around = MeanAround(hits, 3);
    for (std::size_t i = 0; i < frames.size(); ++i)
      accents[i * kHitBands + band] = hits[i] - around[i];
  }
  return accents;
}

// A frame is familiar if any window over it is, so seams and slips vanish.
Series DistancesOf(const Series& cosines) {
  Series distances = MaxAround(cosines, 10);
  for (float& value : distances) value = 1 - value;
  return distances;
}

// Faint sound is a pause only if nothing is struck in it, so an idea may be played very softly.
void FindPauses(const Frames& frames, const Series& struck, Familiarity& known) {
  const std::size_t count = frames.size();
  const Series& level = known.level =
      SeriesOf(count, [&](std::size_t i) { return frames[i].level; });
  const float faintest = 0.02F * LoudLevelOf(level);
  const Series loud = QuantileAround(
      level, SeriesOf(count, [&](std::size_t i) { return level[i] <= faintest; }), 0.9);
  const Series heard = MaxAround(level, 7);
  const Series hardest = MaxAround(struck, 7);
  const Series usual = MeanAround(struck, 7);
  known.silent = SeriesOf(count, [&](std::size_t i) {
    const bool is_steady = hardest[i] <= 1.5F * usual[i] + 1e-9F;
    return heard[i] <= (is_steady ? 0.33F : 0.1F) * loud[i];
  });
  known.paused = MaxAround(known.silent, 17);
}

}  // namespace

std::vector<Index> Familiarity::PlayingAfter(Index frame) const {
  std::vector<Index> after;
  for (Index i = frame + 5; i < std::min(frame + 150, std::ssize(silent)) && after.size() < 80;
       ++i) {
    if (silent[i] == 0) after.push_back(i);
  }
  return after;
}

double Familiarity::DistanceBackOver(std::span<const Index> after) const {
  return MeanAt(distance_back, after.first(std::min<std::size_t>(50, after.size())));
}

// The hits of notes are roots already.
std::array<float, kHitBands> TextureOf(const Frame& frame, Source source) {
  return source == Source::kSound ? RootsOf(frame.hits) : frame.hits;
}

// Under a solo, the lower notes loop much better than the whole, and are then compared in its
// place.
Matches Comparer::MatchPitches(const Frames& frames, const Familiarity& known) {
  constexpr float kLeastGain = 0.12F;
  constexpr float kFullGain = 0.2F;
  if (known.source == Source::kSound)
    return pitches_.Match(RowsOf(frames, [](const Frame& frame) { return RootsOf(frame.keys); }));
  Matches matches = pitches_.Match(RowsOf(frames, [](const Frame& frame) { return frame.keys; }));
  const Series usual = QuantileAround(DistancesOf(matches.best), known.paused, 0.5);
  if (known.is_a_kit || std::ranges::max(usual) <= kLeastGain) return matches;

  const Series weights = SeriesOf(kKeys, [](int row) { return std::exp2(-row / 6.0); });
  const Matches lower = lower_pitches_.Match(RowsOf(frames, [&](const Frame& frame) {
    auto keys = frame.keys;
    std::ranges::transform(keys, weights, keys.begin(), std::multiplies());
    return keys;
  }));
  const Series usual_lower = QuantileAround(DistancesOf(lower.best), known.paused, 0.5);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const float share =
        std::clamp((usual[i] - usual_lower[i] - kLeastGain) / (kFullGain - kLeastGain), 0.0F, 1.0F);
    matches.best[i] = std::lerp(matches.best[i], lower.best[i], share);
    matches.earlier[i] = std::lerp(matches.earlier[i], lower.earlier[i], share);
    if (share > 0.5F) matches.best_at[i] = lower.best_at[i];
  }
  return matches;
}

Familiarity Comparer::Compare(const Frames& frames, Source source) {
  const std::size_t count = frames.size();
  Familiarity known{source, source == Source::kNotes && !HasPitches(frames, source)};
  const Series struck = SeriesOf(count, [&](std::size_t i) {
    return std::reduce(frames[i].hits.begin(), frames[i].hits.end());
  });
  FindPauses(frames, struck, known);

  // Pitches, texture and rhythm are matched apart, and then mixed.
  known.best.resize(count);
  Series earlier(count);
  const auto mix = [&](float share, Matches matches) {
    for (std::size_t i = 0; i < count; ++i) {
      known.best[i] += share * matches.best[i];
      earlier[i] += share * matches.earlier[i];
    }
    known.matches_at.push_back(std::move(matches.best_at));
  };
  const Shares shares = std::ranges::max(struck) > 0 ? SharesFor(known) : Shares();
  mix(1 - shares.texture - shares.rhythm, MatchPitches(frames, known));
  if (shares.texture > 0) {
    mix(shares.texture, texture_.Match(RowsOf(
                            frames, [&](const Frame& frame) { return TextureOf(frame, source); })));
  }
  if (shares.rhythm > 0) mix(shares.rhythm, rhythm_.Match(AccentRowsOf(frames)));

  const Series distance = DistancesOf(known.best);
  known.distance_back = DistancesOf(earlier);
  known.usual = QuantileAround(distance, known.paused, 0.5);
  known.high = QuantileAround(distance, known.paused, 0.7);
  known.low = QuantileAround(distance, known.paused, 0.2);
  known.distance = SeriesOf(
      count, [&](std::size_t i) { return known.paused[i] > 0 ? known.usual[i] : distance[i]; });
  return known;
}

double MeanAt(const Series& series, std::span<const Index> frames) {
  return Mean(SeriesOf(frames.size(), [&](std::size_t i) { return series[frames[i]]; }));
}

}  // namespace kept::jam
