#include "jam/formats/clip.h"

#include <algorithm>
#include <cmath>

#include "jam/formats/audio_source.h"

namespace kept::jam {
namespace {

std::size_t SamplesIn(double seconds, int rate, int channels) {
  return static_cast<std::size_t>(std::llround(std::max(0.0, seconds) * rate) * channels);
}

// Returns how many samples there were.
std::size_t Fill(AudioSource& source, std::span<float> samples) {
  std::size_t filled = 0;
  while (filled < samples.size()) {
    const std::size_t got = source.Read(samples.subspan(filled));
    if (got == 0) break;
    filled += got;
  }
  return filled;
}

}  // namespace

Clip ReadClip(const std::filesystem::path& recording, double from, double to) {
  auto source = OpenAudio(recording);
  Clip clip{.rate = source->rate, .channels = source->channels, .bits = source->bits};
  if (from > 0 && !source->Seek(from)) {
    source = OpenAudio(recording);
    for (int second = 0; second < from; ++second) {
      clip.samples.resize(SamplesIn(std::min(1.0, from - second), clip.rate, clip.channels));
      Fill(*source, clip.samples);
    }
  }
  clip.samples.resize(SamplesIn(to - from, clip.rate, clip.channels));
  clip.samples.resize(Fill(*source, clip.samples));
  return clip;
}

}  // namespace kept::jam
