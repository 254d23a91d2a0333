#include "jam/formats/mixer.h"

#include <cmath>

namespace kept::jam {
namespace {

constexpr float kLoudestSample = 1e10F;
// Polarity shows as well in a few of the frames as in all.
constexpr std::size_t kFramesBetweenLooks = 61;

}  // namespace

void Mixer::Weigh(std::span<const float> samples) {
  const std::size_t count = channels_.size();
  for (std::size_t at = 0; at + count <= samples.size(); at += kFramesBetweenLooks * count) {
    for (std::size_t i = 0; i < count; ++i) {
      const double sample = samples[at + i];
      if (!(std::abs(sample) + std::abs(samples[at]) < kLoudestSample)) continue;
      channels_[i].energy += sample * sample;
      channels_[i].with_first += sample * samples[at];
    }
  }
  for (Channel& channel : channels_) {
    const bool opposes =
        channel.with_first < -0.5 * std::sqrt(channel.energy * channels_[0].energy);
    channel.weight = (opposes ? -1.0F : 1.0F) / static_cast<float>(count);
  }
}

std::vector<float> Mixer::Mix(std::span<const float> samples) {
  Weigh(samples);
  const std::size_t count = channels_.size();
  std::vector<float> mono(samples.size() / count);
  for (std::size_t channel = 0; channel < count; ++channel) {
    const float weight = channels_[channel].weight;
    const float* sample = samples.data() + channel;
    for (float& mixed : mono) {
      mixed += weight * *sample;
      sample += count;
    }
  }
  for (float& mixed : mono) mixed = std::abs(mixed) < kLoudestSample ? mixed : 0;
  return mono;
}

}  // namespace kept::jam
