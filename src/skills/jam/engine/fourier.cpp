#include "jam/engine/fourier.h"

#include <cmath>
#include <numbers>

#include "jam/engine/kernels.h"

extern "C" {
#include <libavutil/mem.h>
#include <libavutil/tx.h>
}

namespace kept::jam {

Fourier::Floats Fourier::Aligned(std::size_t count) {
  // The transform writes one bin more than there are.
  Floats floats(static_cast<float*>(av_calloc(count + kTile, sizeof(float))), av_free);
  if (!floats) throw std::bad_alloc();
  return floats;
}

Fourier::Fourier(std::size_t size)
    : size_(size), context_(nullptr, [](AVTXContext* context) { av_tx_uninit(&context); }) {
  for (std::size_t i = 0; i < size; ++i) {
    const double turn = static_cast<double>(i) / static_cast<double>(size - 1);
    window_.push_back(static_cast<float>(0.5 - 0.5 * std::cos(2 * std::numbers::pi * turn)));
  }
  AVTXContext* context = nullptr;
  const float scale = 1;
  if (av_tx_init(&context, &transform_, AV_TX_FLOAT_RDFT, 0, static_cast<int>(size), &scale, 0) < 0)
    throw std::bad_alloc();
  context_.reset(context);
}

std::span<const float> Fourier::PowerOf(const float* samples) {
  const auto size = static_cast<int>(size_);
  MultiplyEach(samples, window_.data(), windowed_.get(), size);
  transform_(context_.get(), spectrum_.get(), windowed_.get(), sizeof(float));
  SquarePairs(spectrum_.get(), windowed_.get(), size / 2);
  return {windowed_.get(), size_ / 2};
}

}  // namespace kept::jam
