#include "jam/engine/audio_frames.h"

#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/error.h"

extern "C" {
#include <libavutil/tx.h>
}

namespace kept::jam {
namespace {

constexpr int kAnalysisRate = 11'025;
constexpr int kWindow = 2048;
// Without the last, which FFmpeg 5 does not fill in.
constexpr int kBins = kWindow / 2;
constexpr int kLowestSemitone = 28;
constexpr std::array kBandEdges = {0, 20, 32, 44, 56, 66, 76, 86, 96};
constexpr float kToneShare = 0.25F;
constexpr float kSoundBlur = 0.15F;
constexpr float kWhitening = 0.7F;
constexpr float kLeastAttack = 0.05F;

struct Tables {
  Tables() {
    for (int i = 0; i < kWindow; ++i)
      window[i] =
          static_cast<float>(0.5 - 0.5 * std::cos(2 * std::numbers::pi * i / (kWindow - 1)));
    for (int bin = 0; bin < kBins; ++bin) {
      const double hertz = std::max(1.0, static_cast<double>(bin) * kAnalysisRate / kWindow);
      const double key = 69 + 12 * std::log2(hertz / 440) - kLowestSemitone;
      semitone[bin] = static_cast<int>(std::floor(key));
      share_above[bin] = static_cast<float>(key - semitone[bin]);
    }
  }

  std::array<float, kWindow> window{};
  // Each bin is shared between the two nearest semitones.
  std::array<int, kBins> semitone{};
  std::array<float, kBins> share_above{};
};

}  // namespace

AudioAnalyser::AudioAnalyser(int rate)
    : rate_(rate),
      resampler_(nullptr, soxr_delete),
      transform_(nullptr, [](AVTXContext* context) { av_tx_uninit(&context); }),
      pending_(kWindow / 2) {
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_MQ, 0);
  resampler_.reset(soxr_create(rate, kAnalysisRate, 1, nullptr, nullptr, &quality, nullptr));
  AVTXContext* context = nullptr;
  const float scale = 1;
  av_tx_init(&context, &fourier_, AV_TX_FLOAT_RDFT, 0, kWindow, &scale, 0);
  transform_.reset(context);
  if (!resampler_ || !transform_)
    throw Error(Fault::kFailed, "Sound at {} Hz cannot be analysed.", rate);
}

void AudioAnalyser::Add(std::span<const float> mono, Frames& frames) {
  if (mono.empty()) return;
  Resample(mono.data(), mono.size());
  TakeFrames(frames);
}

void AudioAnalyser::Finish(Frames& frames) {
  Resample(nullptr, 0);
  pending_.resize(pending_.size() + kWindow / 2 + kAnalysisRate / kFrameRate);
  TakeFrames(frames);
}

void AudioAnalyser::Resample(const float* mono, std::size_t count) {
  const std::size_t held = pending_.size();
  const std::size_t room = count * kAnalysisRate / rate_ + kAnalysisRate;
  pending_.resize(held + room);
  std::size_t made = 0;
  soxr_process(resampler_.get(), mono, count, nullptr, pending_.data() + held, room, &made);
  pending_.resize(held + made);
}

void AudioAnalyser::TakeFrames(Frames& frames) {
  const auto start = [this] { return moments_ * kAnalysisRate / kFrameRate - dropped_; };
  for (; start() + kWindow <= std::ssize(pending_); ++moments_) {
    const Moment next = MomentOf(LoudnessAt(pending_.data() + start()));
    if (moments_ > 0) frames.push_back(FrameBefore(next));
    earlier_ = latest_;
    latest_ = next;
  }
  pending_.erase(pending_.begin(), pending_.begin() + start());
  dropped_ += start();
}

std::array<float, AudioAnalyser::kSemitones> AudioAnalyser::LoudnessAt(const float* samples) {
  static const Tables kTables;
  alignas(64) std::array<float, kWindow + 16> windowed{};
  alignas(64) std::array<AVComplexFloat, kBins + 16> spectrum{};
  std::transform(kTables.window.begin(), kTables.window.end(), samples, windowed.begin(),
                 std::multiplies());
  fourier_(transform_.get(), spectrum.data(), windowed.data(), sizeof(float));
  std::array<float, kSemitones> loudness{};
  for (int bin = 0; bin < kBins; ++bin) {
    const float power = spectrum[bin].re * spectrum[bin].re + spectrum[bin].im * spectrum[bin].im;
    const int below = kTables.semitone[bin];
    if (below >= 0 && below < kSemitones) loudness[below] += power * (1 - kTables.share_above[bin]);
    if (below >= -1 && below + 1 < kSemitones)
      loudness[below + 1] += power * kTables.share_above[bin];
  }
  // A root and not a logarithm, so that gain only scales the frames.
  for (float& value : loudness) value = std::sqrt(std::sqrt(value));
  return loudness;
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
