#include "jam/engine/pulse.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kept::jam {
namespace {

constexpr int kAttackRate = 100;
// From 70 to 160 beats a minute, in steps fine enough to hold for half a minute.
constexpr double kShortestBeat = 37.5;
constexpr double kBeatStep = 0.05;
constexpr int kBeatSteps = 960;
// Beats must be this many times as strong as an average moment, and most must be played.
constexpr double kLeastSalience = 2.2;
constexpr double kLeastPlayed = 0.6;

// Gives a loose player 30 ms either way.
Attacks Blurred(const Attacks& attacks) {
  Attacks blurred(attacks.size());
  for (std::ptrdiff_t i = 0; i < std::ssize(attacks); ++i) {
    for (std::ptrdiff_t j = std::max<std::ptrdiff_t>(0, i - 3);
         j <= std::min(i + 3, std::ssize(attacks) - 1); ++j) {
      blurred[i] += attacks[j] * static_cast<double>(4 - std::abs(i - j));
    }
  }
  return blurred;
}

struct Fit {
  double strength = 0;
  double played = 0;
};

Fit FitOf(const Attacks& attacks, double mean, int first, double period) {
  Fit fit;
  int beats = 0;
  for (; first + beats * period < static_cast<double>(attacks.size() - 1); ++beats) {
    const double attack = attacks[std::lround(first + beats * period)];
    fit.strength += attack;
    fit.played += attack > mean ? 1 : 0;
  }
  return {fit.strength / beats, fit.played / beats};
}

}  // namespace

Attacks AttacksOf(std::span<const float> mono, int rate) {
  Attacks attacks(mono.size() * kAttackRate / rate);
  double recent = 0;
  for (std::size_t i = 0; i < attacks.size(); ++i) {
    // The difference of neighbouring samples favours the bright start of a note.
    double energy = 0;
    for (std::size_t at = i * rate / kAttackRate + 1; at < (i + 1) * rate / kAttackRate; ++at) {
      energy += std::pow(mono[at] - mono[at - 1], 2);
    }
    const double level = std::sqrt(energy);
    attacks[i] = i == 0 ? 0 : std::max(0.0, level - recent);
    recent = std::max(level, 0.9 * recent);
  }
  return attacks;
}

Attacks AttacksOf(const Performance& performance) {
  Attacks attacks(static_cast<std::size_t>(performance.duration * kAttackRate) + 2);
  for (const Note& note : performance.notes) {
    if (note.start > 0) attacks[std::lround(note.start * kAttackRate)] += note.velocity;
  }
  return attacks;
}

std::optional<Pulse> FindPulse(const Attacks& attacks) {
  if (std::ssize(attacks) < std::ptrdiff_t{4} * kAttackRate) return std::nullopt;
  const Attacks blurred = Blurred(attacks);
  const double mean =
      std::reduce(blurred.begin(), blurred.end()) / static_cast<double>(blurred.size());
  Fit best;
  Pulse pulse;
  for (int step = 0; step < kBeatSteps; ++step) {
    const double period = kShortestBeat + step * kBeatStep;
    for (int first = 0; first < period; ++first) {
      const Fit fit = FitOf(blurred, mean, first, period);
      if (fit.strength <= best.strength) continue;
      best = fit;
      pulse = {static_cast<double>(first) / kAttackRate, period / kAttackRate};
    }
  }
  if (best.strength <= kLeastSalience * mean || best.played < kLeastPlayed) return std::nullopt;
  return pulse;
}

}  // namespace kept::jam
