#include "jam/engine/evidence.h"

#include "jam/engine/kernels.h"

namespace kept::jam {
namespace {

// Playing that follows a stretch for less than this is a stop.
constexpr std::size_t kLeastFramesAfter = 40;

// An idea has a figure that comes round within it, where a stumble or a fill has none.
double FormlessnessOf(const Frames& frames, Source source, const Stretch& stretch) {
  Series rows;
  for (Index i = stretch.from; i < stretch.to; ++i) {
    const auto texture = TextureOf(frames[i], source);
    rows.insert(rows.end(), texture.begin(), texture.end());
  }
  if (std::ranges::max(rows) == 0) return 0.1;
  double best = 0;
  for (Index lag = 10; lag < std::clamp<Index>(stretch.length() - 15, 11, 60); ++lag) {
    const auto early = Part(rows, 0, std::ssize(rows) - lag * kHitBands);
    const auto late = Part(rows, lag * kHitBands, std::ssize(rows));
    const auto dot = [](std::span<const float> a, std::span<const float> b) -> double {
      return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
    };
    best =
        std::max(best, dot(early, late) / std::sqrt(dot(early, early) * dot(late, late) + 1e-30));
  }
  return 1 - best;
}

struct Echoes {
  double played_twice = 0;     // the share of frames that are their best match's best match
  double follows_another = 0;  // the share whose matches lie along one other passage
};

Echoes EchoesOf(const Familiarity& known, const Stretch& stretch) {
  Echoes echoes;
  const auto ways = static_cast<double>(known.matches_at.size());
  for (const std::vector<int>& match : known.matches_at) {
    const Series lags = SeriesOf(
        stretch.length(), [&](Index i) { return match[stretch.from + i] - stretch.from - i; });
    const float usual_lag = Quantile(lags, 0.5);
    echoes.played_twice +=
        Mean(SeriesOf(lags.size(),
                      [&](Index i) {
                        return std::abs(match[match[stretch.from + i]] - stretch.from - i) < 10;
                      })) /
        ways;
    echoes.follows_another +=
        Mean(SeriesOf(lags.size(), [&](Index i) { return std::abs(lags[i] - usual_lag) < 8; })) /
        ways;
  }
  return echoes;
}

// A stretch among the minute on either side of it, by pitch class alone.
class Surroundings {
 public:
  Surroundings(const Frames& frames, const Stretch& stretch) {
    const Index left = std::max<Index>(0, stretch.from - kAround);
    const Index count = std::min(std::ssize(frames), stretch.to + kAround) - left;
    own_ = {stretch.from - left, stretch.to - left};
    chroma_.resize(count * 12 + kPadded);
    for (Index i = 0; i < count; ++i) {
      for (int row = 0; row < kKeys; ++row)
        chroma_[i * 12 + row % 12] += frames[left + i].keys[row];
    }
    scales_ = SeriesOf(count - kFrames + 1, [&](Index i) {
      const auto window = Part(chroma_, i * 12, (i + kFrames) * 12);
      return 1 /
             std::sqrt(std::transform_reduce(window.begin(), window.end(), window.begin(), 1e-30F));
    });
  }

  // How far three of its windows, moved up this many semitones, are from the rest. It gives up once
  // that is past `enough`.
  double DistanceMovedBy(int shift, double enough) const {
    double distance = 0;
    for (int third = 0; third < 3 && distance < enough; ++third) {
      const Index at = own_.from + third * (own_.length() - kFrames) / 2;
      Series moved(kPadded);
      for (Index i = 0; i < kFrames * 12; ++i)
        moved[i / 12 * 12 + (i + shift) % 12] = chroma_[at * 12 + i] * scales_[at];
      float best = 0;
      for (Index i = 0; i < std::ssize(scales_); ++i) {
        if (i < own_.from - 20 - kFrames || i >= own_.to + 20)
          best = std::max(best, scales_[i] * DotOf(moved.data(), &chroma_[i * 12], kPadded));
      }
      distance += (1.0 - best) / 3;
    }
    return distance;
  }

 private:
  static constexpr Index kAround = 600;
  static constexpr Index kFrames = 2 * kHalfWindow + 1;
  static constexpr int kPadded = (kFrames * 12 + kTile - 1) / kTile * kTile;

  Stretch own_;
  Series chroma_;
  Series scales_;
};

}  // namespace

double StandingOutOf(const Familiarity& known, const Stretch& stretch) {
  const std::vector<Index> after = known.PlayingAfter(stretch.to);
  double flanks = Mean(Part(known.distance, stretch.from - 90, stretch.from - 10));
  if (after.size() >= kLeastFramesAfter) flanks = (flanks + MeanAt(known.distance, after)) / 2;
  return std::max(0.0, Mean(Part(known.distance, stretch.from, stretch.to)) - flanks);
}

// The weights were fitted by logistic regression: docs/jam-accuracy.md says on what.
double EvidenceFor(const Frames& frames, const Familiarity& known, const Stretch& stretch) {
  const auto [from, to] = stretch;
  const double scale = known.Scale();
  const double bias = known.source == Source::kNotes && !known.is_a_kit ? 2.8 : 2.4;
  const auto around = Part(known.best, from - 20, to + 20);
  const double kept_up =
      1 - Quantile({around.begin(), around.end()}, 44.5 / static_cast<double>(around.size()));
  const double looseness = known.high[from] - known.low[from];
  const double seconds = static_cast<double>(std::min<Index>(stretch.length(), 70)) / kFrameRate;
  const Echoes echoes = EchoesOf(known, stretch);
  // A long jam has more chances of a fluke.
  const double chances =
      std::clamp(2.5 * std::log(static_cast<double>(frames.size()) / kReach), 0.0, 4.0);
  return 8.0 * std::log(scale * StandingOutOf(known, stretch) + 0.01) +
         7.9 * std::log(scale * std::max(0.0, kept_up) + 0.02) -
         5.1 * std::log(scale * looseness + 0.02) + 5.2 * std::log(seconds) -
         10.8 * echoes.played_twice - 6.0 * echoes.follows_another -
         2.6 * std::log(std::max(FormlessnessOf(frames, known.source, stretch), 0.05)) + bias -
         chances;
}

Sequel SequelOf(const Familiarity& known, const Stretch& stretch) {
  const std::vector<Index> after = known.PlayingAfter(stretch.to);
  if (after.size() < kLeastFramesAfter) return Sequel::kStopped;
  const double back = known.DistanceBackOver(after);
  const double inside = Mean(Part(known.distance, stretch.from, stretch.to));
  const double most = std::min(std::lerp(double{known.usual[stretch.from]}, inside, 0.75),
                               known.source == Source::kSound ? 0.2 : 0.35);
  return back <= most ? Sequel::kReturned : Sequel::kMovedOn;
}

bool IsTransposed(const Frames& frames, const Familiarity& known, const Stretch& stretch) {
  if (known.is_a_kit) return false;
  const Surroundings around(frames, stretch);
  const double near =
      std::min({0.5 * around.DistanceMovedBy(0, 1), known.usual[stretch.from] + 0.08, 0.17});
  for (int shift = 1; shift < 12; ++shift) {
    if (around.DistanceMovedBy(shift, near) < near) return true;
  }
  return false;
}

}  // namespace kept::jam
