#pragma once

#include <cstdint>
#include <string>

#include "jam/formats/clip.h"

namespace kept::jam {

std::string WriteWav(const Clip& clip);

inline constexpr std::int64_t kWavHeaderBytes = 44;
std::string WavHeader(int rate, int channels, int bits, std::int64_t data_bytes);

}  // namespace kept::jam
