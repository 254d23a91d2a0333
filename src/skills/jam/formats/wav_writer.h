#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "jam/formats/clip.h"

namespace kept::jam {

struct Loop {
  double beats = 0;  // quarter notes
  int bars = 0;
};

// A loop is marked in the two ways that music programs and samplers read.
std::string WriteWav(const Clip& clip, std::string_view title = {},
                     const std::optional<Loop>& loop = {});

inline constexpr std::int64_t kWavHeaderBytes = 44;
std::string WavHeader(int rate, int channels, int bits, std::int64_t data_bytes);

}  // namespace kept::jam
