#include "jam/formats/synth.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

namespace kept::jam {
namespace {

constexpr int kSynthRate = 22'050;
constexpr double kLongestNote = 8;
// Beyond this, further notes are left out rather than keep a listener waiting.
constexpr double kMostNoteSeconds = 4000;

struct Voice {
  std::array<float, 4> partials;
  double attack;   // seconds
  double decay;    // seconds for the fundamental to fall to a third; partials go sooner
  double release;  // seconds
};

// By General MIDI family.
Voice VoiceOf(int program) {
  if (program >= 32 && program < 40) return {{1.3F, 0.6F, 0.25F, 0.1F}, 0.006, 0.9, 0.05};
  if ((program >= 40 && program < 56) || (program >= 88 && program < 96))
    return {{0.4F, 0.2F, 0.12F, 0.06F}, 0.09, 8, 0.25};
  if (program >= 16 && program < 24) return {{0.5F, 0.35F, 0.2F, 0.15F}, 0.008, 20, 0.03};
  if (program >= 56 && program < 88) return {{0.7F, 0.15F, 0.3F, 0.08F}, 0.015, 3, 0.08};
  return {{0.9F, 0.4F, 0.15F, 0.1F}, 0.003, 1.1, 0.12};
}

std::span<float> Stretch(std::vector<float>& samples, double start, double length) {
  const std::size_t first = std::min(samples.size(), static_cast<std::size_t>(start * kSynthRate));
  return std::span(samples).subspan(
      first, std::min(samples.size() - first, static_cast<std::size_t>(length * kSynthRate)));
}

void PlayTone(const Note& note, const Voice& voice, float gain, std::vector<float>& samples) {
  const double held = std::min(note.end - note.start, kLongestNote);
  const double hertz = 440 * std::exp2((note.pitch - 69) / 12.0);
  // Each partial is a point that turns, and shrinks, once a sample.
  std::array<float, 4> x = voice.partials;
  std::array<float, 4> y{};
  std::array<float, 4> cosine{};
  std::array<float, 4> sine{};
  for (std::size_t k = 0; k < x.size(); ++k) {
    const auto harmonic = static_cast<double>(k + 1);
    if (hertz * harmonic > kSynthRate / 2.0) continue;
    const auto turn = std::polar(std::exp(-harmonic / voice.decay / kSynthRate),
                                 2 * std::numbers::pi * hertz * harmonic / kSynthRate);
    cosine[k] = static_cast<float>(turn.real());
    sine[k] = static_cast<float>(turn.imag());
  }
  const auto rise = static_cast<float>(1 / (voice.attack * kSynthRate));
  const auto fall = static_cast<float>(1 / (voice.release * kSynthRate));
  auto left = static_cast<float>((held + voice.release) * kSynthRate);
  float age = 0;
  for (float& sample : Stretch(samples, note.start, held + voice.release)) {
    float sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) {
      const float turned = x[k] * cosine[k] - y[k] * sine[k];
      y[k] = x[k] * sine[k] + y[k] * cosine[k];
      x[k] = turned;
      sum += y[k];
    }
    sample += gain * sum * std::min({1.0F, age++ * rise, left-- * fall});
  }
}

void PlayDrum(const Note& note, float gain, std::vector<float>& samples) {
  const bool is_kick = note.pitch <= 36;
  const bool is_snare = note.pitch >= 37 && note.pitch <= 40;
  const double length = is_kick || is_snare ? 0.16 : 0.06;
  std::minstd_rand noise(note.pitch + 1);
  double phase = 0;
  double before = 0;
  double left = 1;
  for (float& sample : Stretch(samples, note.start, length)) {
    phase += 2 * std::numbers::pi * (is_kick ? 45 + 90 * left * left * left : 185) / kSynthRate;
    const double hiss = static_cast<double>(noise()) / std::minstd_rand::max() - 0.5;
    double value = 0.35 * (hiss - before);
    if (is_kick) value = 2 * std::sin(phase);
    if (is_snare) value = 1.2 * hiss + 0.5 * std::sin(phase);
    sample += gain * static_cast<float>(value * left * left);
    before = hiss;
    left -= 1 / (length * kSynthRate);
  }
}

}  // namespace

Clip Synthesise(const Performance& performance) {
  Clip clip{kSynthRate, 1,
            std::vector<float>(static_cast<std::size_t>(performance.duration * kSynthRate))};
  std::array<int, kChannels> programs{};
  auto control = performance.controls.begin();
  double note_seconds = 0;
  for (const Note& note : Sounding(performance)) {
    for (; control != performance.controls.end() && control->at <= note.start; ++control) {
      if (control->kind() == kProgramChange) programs.at(control->channel()) = control->first;
    }
    note_seconds += std::clamp(note.end - note.start, 0.2, kLongestNote);
    if (note_seconds > kMostNoteSeconds) break;
    const float gain = 0.16F * std::pow(static_cast<float>(note.velocity) / 127, 1.5F);
    if (note.IsDrum()) PlayDrum(note, gain, clip.samples);
    if (!note.IsDrum()) PlayTone(note, VoiceOf(programs.at(note.channel)), gain, clip.samples);
  }
  // A soft limit, so that a big chord does not crackle.
  for (float& sample : clip.samples) sample /= std::sqrt(1 + sample * sample);
  return clip;
}

}  // namespace kept::jam
