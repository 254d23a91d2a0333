#pragma once

#include <filesystem>
#include <vector>

namespace kept::jam {

// A short stretch of sound, held whole.
struct Clip {
  int rate = 0;
  int channels = 1;
  std::vector<float> samples;  // interleaved
  int bits = 16;               // that a WAV of it needs

  double seconds() const { return static_cast<double>(samples.size()) / channels / rate; }
};

// What a recording has between two times. Throws Error(kInvalid).
Clip ReadClip(const std::filesystem::path& recording, double from, double to);

}  // namespace kept::jam
