#pragma once

#include <memory>
#include <optional>

#include "jam/engine/fourier.h"
#include "jam/engine/frames.h"

struct soxr;

namespace kept::jam {

// Turns mono sound into frames as it arrives, about a third of a second behind.
class AudioAnalyser {
 public:
  explicit AudioAnalyser(int rate);

  void Add(std::span<const float> mono, Frames& frames);
  // At the end of the sound.
  void Finish(Frames& frames);

 private:
  static constexpr int kSemitones = 96;
  static constexpr int kWindow = 2048;
  static constexpr int kAttackWindow = 256;

  struct Tables;
  static const Tables& TheTables();

  // One moment's spectrum, against the one before.
  struct Moment {
    std::array<float, kSemitones> loudness{};
    std::array<float, kKeys> peaks{};
    std::array<float, kKeys> tones{};
    Frame rise;
    float attack = 0;
    std::array<float, kAttacksAFrame> attacks{};  // from half a frame before it
  };

  std::span<const float> Halved(std::span<const float> mono);
  void Resample(const float* mono, std::size_t count);
  void TakeFrames(Frames& frames);
  std::array<float, kSemitones> LoudnessAt(const float* samples);
  std::array<float, kAttacksAFrame> AttacksAt(const float* samples);
  Moment MomentOf(const std::array<float, kSemitones>& loudness) const;
  Frame FrameBefore(const Moment& next) const;

  const int rate_;
  // Sound this fine has little that high, so summing pairs halves the resampler's work at no cost.
  const bool is_halved_ = rate_ >= 44'100;
  std::optional<float> odd_sample_;
  std::vector<float> halved_;
  std::unique_ptr<soxr, void (*)(soxr*)> resampler_;
  Fourier fourier_{kWindow};
  Fourier attack_fourier_{kAttackWindow};
  // Each attack is measured against the one before last.
  std::array<std::array<float, kAttackWindow / 2>, 2> attack_roots_{};
  std::vector<float> pending_;
  std::int64_t dropped_ = 0;
  std::int64_t moments_ = 0;
  Moment earlier_;
  Moment latest_;
};

}  // namespace kept::jam
