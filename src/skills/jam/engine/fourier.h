#pragma once

#include <memory>
#include <span>
#include <vector>

struct AVTXContext;

namespace kept::jam {

// The spectrum of so many samples, through a Hann window.
class Fourier {
 public:
  explicit Fourier(std::size_t size);

  // Of each bin but the last, which FFmpeg 5 does not fill in. It holds until the next call.
  std::span<const float> PowerOf(const float* samples);

 private:
  using Floats = std::unique_ptr<float[], void (*)(void*)>;
  static Floats Aligned(std::size_t count);

  const std::size_t size_;
  std::vector<float> window_;
  Floats windowed_ = Aligned(size_);
  Floats spectrum_ = Aligned(size_);
  std::unique_ptr<AVTXContext, void (*)(AVTXContext*)> context_;
  void (*transform_)(AVTXContext*, void*, void*, std::ptrdiff_t) = nullptr;
};

}  // namespace kept::jam
