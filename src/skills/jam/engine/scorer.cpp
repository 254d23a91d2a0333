#include "jam/engine/scorer.h"

#include <cmath>
#include <optional>

#include "jam/engine/series.h"

namespace kept::jam {
namespace {

constexpr float kRhythmShare = 0.22F;
// A window that is partly the loop still matches it, which takes this many frames off each edge.
constexpr double kEdgeLoss = 8;
constexpr double kMarkerBefore = 2.2;
constexpr double kMarkerAfter = 4.2;

using Index = std::ptrdiff_t;

// How unfamiliar each frame is, beside how unfamiliar this player's frames usually are.
struct Familiarity {
  Familiarity(const Frames& frames, Matches the_matches) : matches(std::move(the_matches)) {
    const std::size_t count = frames.size();
    level = SeriesOf(count, [&](std::size_t i) { return frames[i].level; });
    // The loudest three seconds are passed over: they may be a door, or the microphone being moved.
    const float faintest =
        0.02F * Quantile(level, 1 - std::min(0.05, 30 / static_cast<double>(count)));
    const Series loud = QuantileAround(
        level, SeriesOf(count, [&](std::size_t i) { return level[i] <= faintest; }), 0.9);
    const Series heard = MaxAround(level, 7);
    silent = SeriesOf(count, [&](std::size_t i) { return heard[i] <= 0.33F * loud[i]; });
    // A window that touches a pause says nothing.
    paused = MaxAround(silent, 17);
    // A frame is familiar if any window over it is, so seams and slips vanish.
    distance = MaxAround(matches.best, 10);
    distance_back = MaxAround(matches.earlier, 10);
    for (Series* series : {&distance, &distance_back}) {
      for (float& value : *series) value = 1 - value;
    }
    usual = QuantileAround(distance, paused, 0.5);
    usual_level = QuantileAround(level, paused, 0.5);
    high = QuantileAround(distance, paused, 0.7);
    low = QuantileAround(distance, paused, 0.2);
    distance =
        SeriesOf(count, [&](std::size_t i) { return paused[i] > 0 ? usual[i] : distance[i]; });
  }

  Matches matches;
  Series level, usual_level, silent, paused;
  Series distance, distance_back;  // from everything else, and from what came before
  Series usual, high, low;
};

struct Stretch {
  Index from = 0;
  Index to = 0;
};

// Highest first, each grown from a four-second maximum while it stays a third of the way up.
std::vector<Stretch> FindStretches(const Familiarity& known) {
  const Series height = MeanAround(known.distance, 20);
  const Index count = std::ssize(height);
  std::vector<Index> centres;
  for (Index i = 0; i < count; ++i) {
    if (height[i] >= 1.15F * known.usual[i] + 0.005F) centres.push_back(i);
  }
  std::ranges::stable_sort(centres, std::greater(), [&](Index i) { return height[i]; });
  std::vector<bool> taken(count);
  std::vector<Stretch> stretches;
  for (const Index centre : centres) {
    if (taken[centre]) continue;
    const float edge = std::lerp(known.usual[centre], height[centre], 0.35F);
    const auto reach = [&](Index step) {
      std::pair<float, Index> best{-1e9F, centre};
      float gain = 0;
      for (Index i = centre; i >= 0 && i < count && std::abs(i - centre) < 200 && !taken[i];
           i += step) {
        gain += std::min(known.distance[i], height[centre]) - edge;
        if (gain > best.first) best = {gain, i};
      }
      return best.second;
    };
    const Stretch& found = stretches.emplace_back(Stretch{reach(-1), reach(1) + 1});
    std::fill(taken.begin() + std::max<Index>(0, found.from - 20),
              taken.begin() + std::min(count, found.to + 20), true);
  }
  return stretches;
}

double MeanAt(const Series& series, std::span<const Index> frames) {
  return Mean(SeriesOf(frames.size(), [&](std::size_t i) { return series[frames[i]]; }));
}

// Positive for a near-miss. The weights were fitted by logistic regression on generated jams.
double EvidenceFor(const Familiarity& known, const Stretch& stretch, std::span<const Index> after) {
  const auto [from, to] = stretch;
  const auto length = static_cast<std::size_t>(to - from);
  const std::vector<int>& match = known.matches.best_at;
  const Series lags =
      SeriesOf(length, [&, first = from](Index i) { return match[first + i] - first - i; });
  const float usual_lag = Quantile(lags, 0.5);
  const auto around = Part(known.distance, from - 20, to + 20);
  const double flanks =
      (Mean(Part(known.distance, from - 90, from - 10)) + MeanAt(known.distance, after)) / 2;

  const double contrast = std::max(0.0, Mean(Part(known.distance, from, to)) - flanks);
  const double kept_up =
      Quantile({around.begin(), around.end()}, 1 - 44.5 / static_cast<double>(around.size()));
  const double looseness = known.high[from] - known.low[from];
  const double seconds = static_cast<double>(std::min<std::size_t>(length, 70)) / kFrameRate;
  const double played_twice = Mean(SeriesOf(length, [&, first = from](Index i) {
    return std::abs(match[match[first + i]] - first - i) < 10;
  }));
  const double follows_another =
      Mean(SeriesOf(length, [&](Index i) { return std::abs(lags[i] - usual_lag) < 8; }));
  // In faint playing, noise passes for novelty.
  const double strength =
      std::clamp(Mean(Part(known.level, from, to)) / (known.usual_level[from] + 1e-20), 0.6, 1.0);
  // A long jam has more chances of a fluke.
  const double chances =
      std::clamp(2 * std::log(static_cast<double>(match.size()) / kReach), 0.0, 3.0);
  return 8.2 * std::log(contrast + 0.01) + 4.9 * std::log(kept_up + 0.02) -
         7.5 * std::log(looseness + 0.02) + 4.9 * std::log(seconds) - 11.5 * played_twice -
         5.6 * follows_another + 8.8 * std::log(strength) - 0.3 - chances;
}

std::optional<NearMiss> Judge(const Familiarity& known, const Stretch& stretch) {
  const auto [from, to] = stretch;
  if (to - from < 30 || to - from > 170 || from < kApart ||
      Mean(Part(known.paused, from, to)) > 0.3)
    return std::nullopt;
  std::vector<Index> after;  // the next eight seconds of playing
  for (Index i = to + 5; i < std::min(to + 150, std::ssize(known.silent)) && after.size() < 80;
       ++i) {
    if (known.silent[i] == 0) after.push_back(i);
  }
  if (after.size() < 40) return std::nullopt;
  const double inside = Mean(Part(known.distance, from, to));
  const double returned =
      MeanAt(known.distance_back, std::span(after).first(std::min<std::size_t>(50, after.size())));
  if (returned > std::min({inside, 0.42, 2 * known.usual[from] + 0.15})) return std::nullopt;
  const double evidence = EvidenceFor(known, stretch, after);
  if (evidence <= 0) return std::nullopt;

  double weights = 0;
  double centre = 0;
  for (Index i = from; i < to; ++i) {
    const double weight =
        std::max(1e-6, std::min<double>(known.distance[i], inside) - known.usual[from]);
    weights += weight;
    centre += weight * static_cast<double>(i);
  }
  const auto settled = std::find_if(after.begin(), after.begin() + 39,
                                    [&](Index i) { return known.distance_back[i] <= returned; });
  const auto seconds = [](double frame) { return std::round(frame) / kFrameRate; };
  return NearMiss{seconds(static_cast<double>(from) - kEdgeLoss), seconds(centre / weights),
                  seconds(static_cast<double>(to) + kEdgeLoss),
                  seconds(static_cast<double>(*settled) + kHalfWindow),
                  std::round(500 + 500 * evidence / (evidence + 10)) / 1000};
}

Frame KeysSummed(std::span<const Frame> frames) {
  Frame sum;
  for (const Frame& frame : frames)
    std::ranges::transform(sum.keys, frame.keys, sum.keys.begin(), std::plus());
  return sum;
}

// The best cosine of four seconds around one peak with any around the other.
double Likeness(const Frames& frames, const NearMiss& one, const NearMiss& other) {
  const auto product = [](std::span<const Frame> a, std::span<const Frame> b) {
    double sum = 0;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
      sum += std::transform_reduce(a[i].keys.begin(), a[i].keys.end(), b[i].keys.begin(), 0.0F);
    return sum;
  };
  const auto here = Between(frames, one.peak - 2, one.peak + 2);
  const auto around = Between(frames, other.peak - 4, other.peak + 4);
  // Most pairs do not even use the same notes.
  const std::array<Frame, 1> ours = {KeysSummed(here)};
  const std::array<Frame, 1> theirs = {KeysSummed(around)};
  if (product(ours, theirs) < 0.8 * std::sqrt(product(ours, ours) * product(theirs, theirs)))
    return 0;
  const double energy = product(here, here);
  double best = 0;
  for (std::size_t shift = 0; shift + here.size() <= around.size(); ++shift) {
    const auto there = around.subspan(shift, here.size());
    best = std::max(best, product(here, there) / std::sqrt(energy * product(there, there) + 1e-30));
  }
  return best;
}

// The profile's reach is bounded, so an idea that returns much later is new to it both times.
void DropFarRepeats(const Frames& frames, const Familiarity& known, std::vector<NearMiss>& misses) {
  const std::vector<NearMiss> all = misses;
  std::erase_if(misses, [&](const NearMiss& miss) {
    const double as_alike_as_a_loop = 0.97 - known.usual[std::lround(miss.peak * kFrameRate)];
    return std::ranges::any_of(all, [&](const NearMiss& other) {
      return std::abs(other.peak - miss.peak) * kFrameRate > kReach &&
             Likeness(frames, miss, other) > std::max(0.85, as_alike_as_a_loop);
    });
  });
}

// 0 at or under the usual amount, and 1 at twice it.
Series AboveUsual(const Familiarity& known, const Series& amounts) {
  const Series smooth = MeanAround(amounts, 10);
  const Series usual = QuantileAround(smooth, known.paused, 0.5);
  return SeriesOf(smooth.size(), [&](std::size_t i) {
    return std::clamp(smooth[i] / (usual[i] + 1e-20F) - 1, 0.0F, 1.0F);
  });
}

Scores CurvesOf(const Frames& frames, const Familiarity& known) {
  const std::size_t count = frames.size();
  const Series loudness = MeanAround(known.level, 10);
  const Series flux =
      AboveUsual(known, SeriesOf(count, [&](std::size_t i) {
                   float risen = frames[i].flux;
                   for (int key = 0; i > 0 && key < kKeys; ++key)
                     risen += std::max(0.0F, frames[i].keys[key] - frames[i - 1].keys[key]);
                   return risen / (loudness[i] + 1e-20F);
                 }));
  const Series density =
      AboveUsual(known, SeriesOf(count, [&](std::size_t i) { return frames[i].onsets; }));
  const Series far = MeanAround(
      SeriesOf(count, [&](std::size_t i) { return known.distance[i] - known.usual[i]; }), 5);
  const Series resting = MeanAround(known.silent, 5);
  const Series alike = MeanAround(known.matches.best, 5);
  const auto unit = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
  return {SeriesOf(count,
                   [&](std::size_t i) {
                     return (0.8F * unit(far[i] / 0.35F) + 0.1F * flux[i] + 0.1F * density[i]) *
                            unit(1 - resting[i]);
                   }),
          SeriesOf(count, [&](std::size_t i) { return unit(alike[i]) * unit(1 - resting[i]); }),
          MeanAround(SeriesOf(count,
                              [&](std::size_t i) {
                                return unit(1 - 4 * (known.distance_back[i] -
                                                     std::min(known.usual[i], 0.25F))) *
                                       (1 - known.silent[i]);
                              }),
                     20)};
}

}  // namespace

// Pitches and rhythm are matched apart, and then mixed.
Matches Scorer::Match(const Frames& frames) {
  std::vector<float> keys;
  keys.reserve(frames.size() * kKeys);
  for (const Frame& frame : frames) keys.insert(keys.end(), frame.keys.begin(), frame.keys.end());
  Matches matches = pitches_.Match(std::move(keys));

  std::vector<float> accents(frames.size() * kHitBands);
  for (std::size_t band = 0; band < kHitBands; ++band) {
    const Series hits =
        SeriesOf(frames.size(), [&](std::size_t i) { return frames[i].hits[band]; });
    const Series around = MeanAround(hits, 3);
    for (std::size_t i = 0; i < frames.size(); ++i)
      accents[i * kHitBands + band] = hits[i] - around[i];
  }
  if (std::ranges::all_of(accents, [](float accent) { return accent == 0; })) return matches;
  const Matches rhythm = rhythm_.Match(std::move(accents));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    matches.best[i] = std::lerp(matches.best[i], rhythm.best[i], kRhythmShare);
    matches.earlier[i] = std::lerp(matches.earlier[i], rhythm.earlier[i], kRhythmShare);
  }
  return matches;
}

Scores Scorer::Score(const Frames& frames) {
  if (frames.empty()) return {};
  const Familiarity known(frames, Match(frames));
  Scores scores = CurvesOf(frames, known);
  for (const Stretch& stretch : FindStretches(known)) {
    if (const auto miss = Judge(known, stretch)) scores.excursions.push_back(*miss);
  }
  DropFarRepeats(frames, known, scores.excursions);
  std::ranges::stable_sort(scores.excursions, std::greater(), &NearMiss::score);
  return scores;
}

std::vector<NearMiss> Unmarked(const Scores& scores, const std::vector<double>& markers) {
  std::vector<NearMiss> unmarked = scores.excursions;
  std::erase_if(unmarked, [&](const NearMiss& miss) {
    return std::ranges::any_of(markers, [&](double at) {
      return at >= miss.approach - kMarkerBefore && at <= miss.abandon + kMarkerAfter;
    });
  });
  return unmarked;
}

}  // namespace kept::jam
