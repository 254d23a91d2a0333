#include "jam/engine/pulse.h"

namespace kept::jam {
namespace {

constexpr std::size_t kFewestAttacks = std::size_t{4} * kAttackRate;
constexpr int kFewestStrokes = 8;
constexpr std::size_t kLongestEcho = 510;
// From 200 down to 48 beats a minute, leaning toward 100.
constexpr double kShortestBeat = 30;
constexpr int kBeatSteps = 150;
constexpr double kStepsToHalfSpeed = 72;
constexpr double kUsualBeat = 60;
// From its take's tempo, in doublings.
constexpr double kMostDrift = 0.4;
constexpr double kStiffness = 150;
constexpr std::size_t kMostTempoFrames = std::size_t{60} * kFrameRate;

Series LessMeanAround(const Series& series, std::ptrdiff_t half) {
  std::vector<double> sums(series.size() + 1);
  std::inclusive_scan(series.begin(), series.end(), sums.begin() + 1, std::plus(), 0.0);
  return SeriesOf(series.size(), [&](std::ptrdiff_t i) {
    const std::ptrdiff_t from = std::max<std::ptrdiff_t>(0, i - half);
    const std::ptrdiff_t to = std::min(std::ssize(series), i + half + 1);
    return series[i] - (sums[to] - sums[from]) / static_cast<double>(to - from);
  });
}

// It gives a loose player 40 ms either way.
Series AttacksOf(std::span<const Frame> frames, Source source) {
  Series attacks;
  for (const Frame& frame : frames)
    attacks.insert(attacks.end(), frame.attacks.begin(), frame.attacks.end());
  if (source == Source::kSound) attacks = LessMeanAround(attacks, 10);
  for (float& attack : attacks) attack = std::max(0.0F, attack);
  return MeanAround(MeanAround(attacks, 2), 2);
}

}  // namespace

Pulse::Pulse(std::span<const Frame> frames, Source source) : attacks_(AttacksOf(frames, source)) {
  const std::size_t count = attacks_.size();
  const Series accents =
      LessMeanAround(SeriesOf(count, [&](std::size_t i) { return std::sqrt(attacks_[i]); }), 50);
  for (std::size_t i = 1; i < count; ++i) strokes_ += accents[i - 1] <= 0 && accents[i] > 0 ? 1 : 0;
  echo_ = SeriesOf(std::min(kLongestEcho, count * 2 / 3), [&](std::ptrdiff_t lag) {
    return std::transform_reduce(accents.begin() + lag, accents.end(), accents.begin(), 0.0F) /
           static_cast<float>(count - lag);
  });
  const float itself = echo_.empty() ? 0 : echo_.front();
  for (float& echo : echo_) echo = itself > 0 ? echo / itself : 0;
}

std::optional<double> Pulse::Period(const std::optional<double>& tempo) const {
  if (attacks_.size() < kFewestAttacks || strokes_ < kFewestStrokes) return std::nullopt;
  const double expected = tempo ? 60 * kAttackRate / *tempo : kUsualBeat;
  double best_score = -1e9;
  double best_fit = 0;
  double best = 0;
  for (int step = 0; step < kBeatSteps; ++step) {
    const double beat = kShortestBeat * std::exp2(step / kStepsToHalfSpeed);
    if (tempo && std::abs(std::log2(beat / expected)) > kMostDrift) continue;
    // A beat repeats, groups in threes or fours, and divides in two or three.
    const double fit =
        (9 * EchoAt(beat) + EchoAt(2 * beat) + 12 * std::max(EchoAt(3 * beat), EchoAt(4 * beat)) +
         6 * std::max(EchoAt(beat / 2), EchoAt(beat / 3))) /
        28;
    const double score = fit - (tempo ? 0.5 : 0.065) * std::pow(std::log2(beat / expected), 2);
    if (score > best_score) std::tie(best_score, best_fit, best) = std::tuple(score, fit, beat);
  }
  // A short take can fit by chance.
  const double seconds = static_cast<double>(attacks_.size()) / kAttackRate;
  if (best_fit < 0.05 + 0.55 / std::sqrt(seconds)) return std::nullopt;
  // Even strokes with nothing between them are beats, and not the halves of very slow ones.
  const bool is_two =
      !tempo && best > 85 && EchoAt(best / 2) > 0.95 * EchoAt(best) && EchoAt(best / 4) < 0;
  return is_two ? best / 2 : best;
}

// By dynamic programming, as in Ellis, "Beat Tracking by Dynamic Programming", 2007.
std::vector<int> Pulse::Follow(double period, const Series& pull) const {
  Series totals = Standardised(SeriesOf(attacks_.size(), [&](std::size_t i) {
    return std::pow(attacks_[i], 0.7F) *
           (1 + Interpolated(pull, static_cast<double>(i) / kAttacksAFrame));
  }));
  const auto shortest = static_cast<int>(0.7 * period);
  const Series costs = SeriesOf(static_cast<int>(1.45 * period) + 1 - shortest, [&](int i) {
    return kStiffness * std::pow(std::log((shortest + i) / period), 2);
  });
  std::vector<int> before(totals.size());
  for (int time = 0; time < std::ssize(totals); ++time) {
    float best = -1e30F;
    for (int i = 0; i < std::ssize(costs); ++i) {
      const int earlier = time - shortest - i;
      const float total = (earlier < 0 ? 0 : totals[earlier]) - costs[i];
      if (total > best) before[time] = earlier;
      best = std::max(best, total);
    }
    totals[time] += best;
  }
  std::vector<int> beats;
  const auto last = std::max_element(totals.end() - static_cast<int>(period), totals.end());
  for (auto time = static_cast<int>(last - totals.begin()); time >= 0; time = before[time])
    beats.push_back(time);
  std::ranges::reverse(beats);
  return beats;
}

std::optional<double> TempoByEar(std::span<const Frame> frames, Source source) {
  const std::size_t count = std::min(frames.size(), kMostTempoFrames);
  const Pulse pulse(frames.subspan((frames.size() - count) / 2, count), source);
  const auto period = pulse.Period();
  if (!period) return std::nullopt;
  const std::vector<int> beats = pulse.Follow(*period);
  Series gaps = SeriesOf(beats.size() - 1, [&](std::size_t i) { return beats[i + 1] - beats[i]; });
  std::ranges::sort(gaps);
  const auto quarter = std::ssize(gaps) / 4;
  return 60 * kAttackRate / Mean(Part(gaps, quarter, std::ssize(gaps) - quarter));
}

}  // namespace kept::jam
