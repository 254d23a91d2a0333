#include "jam/engine/audio_frames.h"

#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/error.h"
#include "jam/engine/kernels.h"

namespace kept::jam {
namespace {

constexpr int kAnalysisRate = 11'025;
constexpr int kLowestSemitone = 28;
constexpr std::array kBandEdges = {0, 20, 32, 44, 56, 66, 76, 86, 96};
constexpr float kToneShare = 0.25F;
constexpr float kSoundBlur = 0.15F;
constexpr float kWhitening = 0.7F;
constexpr float kLeastAttack = 0.05F;

}  // namespace

struct AudioAnalyser::Tables {
  static constexpr int kBins = kWindow / 2;

  Tables() {
    for (int bin = 0; bin < kBins; ++bin) {
      const double hertz = std::max(1.0, static_cast<double>(bin) * kAnalysisRate / kWindow);
      const double key = 69 + 12 * std::log2(hertz / 440) - kLowestSemitone;
      semitone[bin] = static_cast<int>(std::floor(key));
      share_above[bin] = static_cast<float>(key - semitone[bin]);
    }
    for (int bin = 0; bin < kAttackWindow / 2; ++bin)
      lean[bin] = 1 / (1 + static_cast<float>(bin) * kAnalysisRate / 2 / kAttackWindow / 200);
  }

  // Each bin is shared between the two nearest semitones.
  std::array<int, kBins> semitone{};
  std::array<float, kBins> share_above{};
  // Low attacks mark the beat most.
  std::array<float, kAttackWindow / 2> lean{};
};

const AudioAnalyser::Tables& AudioAnalyser::TheTables() {
  static const Tables kTables;
  return kTables;
}

AudioAnalyser::AudioAnalyser(int rate)
    : rate_(rate), resampler_(nullptr, soxr_delete), pending_(kWindow / 2) {
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_MQ, 0);
  resampler_.reset(soxr_create(is_halved_ ? rate / 2.0 : rate, kAnalysisRate, 1, nullptr, nullptr,
                               &quality, nullptr));
  if (!resampler_) throw Error(Fault::kFailed, "Sound at {} Hz cannot be analysed.", rate);
}

void AudioAnalyser::Add(std::span<const float> mono, Frames& frames) {
  if (mono.empty()) return;
  if (is_halved_) mono = Halved(mono);
  if (!mono.empty()) Resample(mono.data(), mono.size());
  TakeFrames(frames);
}

void AudioAnalyser::Finish(Frames& frames) {
  Resample(nullptr, 0);
  pending_.resize(pending_.size() + kWindow / 2 + kAnalysisRate / kFrameRate);
  TakeFrames(frames);
}

std::span<const float> AudioAnalyser::Halved(std::span<const float> mono) {
  const std::size_t carried = odd_sample_ ? 1 : 0;
  halved_.resize((mono.size() + carried) / 2);
  if (odd_sample_) halved_.front() = *odd_sample_ + mono.front();
  mono = mono.subspan(carried);
  SumPairs(mono.data(), halved_.data() + carried, mono.size() / 2);
  odd_sample_ = mono.size() % 2 == 0 ? std::nullopt : std::optional(mono.back());
  return halved_;
}

void AudioAnalyser::Resample(const float* mono, std::size_t count) {
  const std::size_t held = pending_.size();
  const std::size_t room = (is_halved_ ? 2 : 1) * count * kAnalysisRate / rate_ + kAnalysisRate;
  pending_.resize(held + room);
  std::size_t made = 0;
  soxr_process(resampler_.get(), mono, count, nullptr, pending_.data() + held, room, &made);
  pending_.resize(held + made);
}

void AudioAnalyser::TakeFrames(Frames& frames) {
  const auto start = [this] { return moments_ * kAnalysisRate / kFrameRate - dropped_; };
  for (; start() + kWindow <= std::ssize(pending_); ++moments_) {
    Moment next = MomentOf(LoudnessAt(pending_.data() + start()));
    next.attacks = AttacksAt(pending_.data() + start());
    if (moments_ > 0) frames.push_back(FrameBefore(next));
    earlier_ = latest_;
    latest_ = next;
  }
  pending_.erase(pending_.begin(), pending_.begin() + start());
  dropped_ += start();
}

std::array<float, AudioAnalyser::kSemitones> AudioAnalyser::LoudnessAt(const float* samples) {
  const Tables& tables = TheTables();
  const std::span<const float> powers = fourier_.PowerOf(samples);
  std::array<float, kSemitones> loudness{};
  // Neighbouring bins mostly share their semitones, so each run of them is summed apart.
  for (int bin = 0; bin < Tables::kBins;) {
    const int below = tables.semitone[bin];
    float whole = 0;
    float above = 0;
    for (; bin < Tables::kBins && tables.semitone[bin] == below; ++bin) {
      whole += powers[bin];
      above += powers[bin] * tables.share_above[bin];
    }
    if (below >= 0 && below < kSemitones) loudness[below] += std::max(0.0F, whole - above);
    if (below >= -1 && below + 1 < kSemitones) loudness[below + 1] += above;
  }
  // A root and not a logarithm, so that gain only scales the frames.
  for (float& value : loudness) value = std::sqrt(std::sqrt(value));
  return loudness;
}

// At half the rate, which is enough for them.
std::array<float, kAttacksAFrame> AudioAnalyser::AttacksAt(const float* samples) {
  std::array<float, kWindow / 2> halved{};
  SumPairs(samples, halved.data(), halved.size());
  std::array<float, kAttacksAFrame> attacks{};
  for (int i = 0; i < kAttacksAFrame; ++i) {
    const int centre = kWindow / 4 + (i - kAttacksAFrame / 2) * kAnalysisRate / 2 / kAttackRate;
    attacks[i] =
        RiseOfRoots(attack_fourier_.PowerOf(&halved[centre - kAttackWindow / 2]).data(),
                    TheTables().lean.data(), attack_roots_[i % 2].data(), kAttackWindow / 2);
  }
  return attacks;
}

AudioAnalyser::Moment AudioAnalyser::MomentOf(const std::array<float, kSemitones>& loudness) const {
  Moment moment{loudness};
  for (int row = 0; row < kKeys; ++row) {
    const float* here = &loudness[row + kLowestKey - kLowestSemitone];
    // What stands above its neighbours is a note, and not the noise or the room.
    const float around = std::accumulate(here - 3, here + 4, 0.0F) / 7;
    moment.tones[row] = std::max(0.0F, *here - around);
    moment.peaks[row] = std::max(0.0F, *here - kWhitening * around);
    moment.rise.keys[row] = std::max(0.0F, moment.peaks[row] - latest_.peaks[row]);
  }
  const float whole = std::accumulate(loudness.begin(), loudness.end(), 1e-20F);
  for (int band = 0; band < kHitBands; ++band) {
    float risen = 0;
    for (int i = kBandEdges[band]; i < kBandEdges[band + 1]; ++i)
      risen += std::max(0.0F, loudness[i] - latest_.loudness[i]);
    moment.rise.hits[band] = risen / static_cast<float>(kBandEdges[band + 1] - kBandEdges[band]);
    moment.attack += risen / whole;
  }
  return moment;
}

Frame AudioAnalyser::FrameBefore(const Moment& next) const {
  Frame frame{Blur(earlier_.rise.keys, latest_.rise.keys, next.rise.keys, kSoundBlur),
              Blur(earlier_.rise.hits, latest_.rise.hits, next.rise.hits, kSoundBlur)};
  constexpr int kHalf = kAttacksAFrame / 2;
  std::copy_n(next.attacks.begin(), kHalf,
              std::copy_n(latest_.attacks.begin() + kHalf, kHalf, frame.attacks.begin()));
  float power = 0;
  for (int row = 0; row < kKeys; ++row) {
    const float energy = latest_.tones[row] * latest_.tones[row];
    frame.keys[row] += kToneShare * latest_.tones[row];
    frame.chroma[(row + kLowestKey) % 12] += energy;
    frame.pitch += energy * energy * static_cast<float>(row + kLowestKey);
    power += energy * energy;
  }
  frame.level = std::sqrt(std::sqrt(power));
  frame.pitch = power > 0 ? frame.pitch / power : 0;
  frame.onsets = latest_.attack > std::max({earlier_.attack, next.attack, kLeastAttack}) ? 1 : 0;
  return frame;
}

}  // namespace kept::jam
