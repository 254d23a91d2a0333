#include "jam/engine/frames.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kept::jam {

Frame FrameOf(const Chroma& chroma) {
  constexpr int kMiddleC = 60;
  Frame frame{
      .level = std::sqrt(std::inner_product(chroma.begin(), chroma.end(), chroma.begin(), 0.0F)),
      .chroma = chroma};
  std::ranges::copy(chroma, frame.keys.begin() + kMiddleC - kLowestKey);
  return frame;
}

std::span<const Frame> Between(const Frames& frames, double from, double to) {
  const auto at = [&](double seconds) {
    return frames.begin() +
           std::clamp<std::ptrdiff_t>(std::lround(seconds * kFrameRate), 0, std::ssize(frames));
  };
  return {at(from), at(std::max(from, to))};
}

}  // namespace kept::jam
