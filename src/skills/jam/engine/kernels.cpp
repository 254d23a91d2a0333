#include "jam/engine/kernels.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "jam/engine/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kept::jam::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kTile>;

void Dots(const float* rows, const float* tiles, int width, int columns, float* dots) {
  const Floats floats;
  const auto run = static_cast<std::size_t>(columns);
  for (std::size_t column = 0; column < run; column += hn::Lanes(floats)) {
    const float* values = tiles + column / kTile * kTile * width + column % kTile;
    const float* row = rows;
    // Eight sums by name, as vectors cannot be held in an array on every processor.
    auto a = hn::Zero(floats), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
    for (int i = 0; i < width; ++i, values += kTile, row += kRowsAtOnce) {
      const auto value = hn::LoadU(floats, values);
      a = hn::MulAdd(value, hn::Set(floats, row[0]), a);
      b = hn::MulAdd(value, hn::Set(floats, row[1]), b);
      c = hn::MulAdd(value, hn::Set(floats, row[2]), c);
      d = hn::MulAdd(value, hn::Set(floats, row[3]), d);
      e = hn::MulAdd(value, hn::Set(floats, row[4]), e);
      f = hn::MulAdd(value, hn::Set(floats, row[5]), f);
      g = hn::MulAdd(value, hn::Set(floats, row[6]), g);
      h = hn::MulAdd(value, hn::Set(floats, row[7]), h);
    }
    hn::StoreU(a, floats, dots + column);
    hn::StoreU(b, floats, dots + column + run);
    hn::StoreU(c, floats, dots + column + 2 * run);
    hn::StoreU(d, floats, dots + column + 3 * run);
    hn::StoreU(e, floats, dots + column + 4 * run);
    hn::StoreU(f, floats, dots + column + 5 * run);
    hn::StoreU(g, floats, dots + column + 6 * run);
    hn::StoreU(h, floats, dots + column + 7 * run);
  }
}

void Slide(const float* entering, float* leaving, float* sums, int count) {
  const Floats floats;
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats))) {
    const auto next = hn::LoadU(floats, entering + i);
    const auto change = hn::Sub(next, hn::LoadU(floats, leaving + i));
    hn::StoreU(hn::Add(hn::LoadU(floats, sums + i), change), floats, sums + i);
    hn::StoreU(next, floats, leaving + i);
  }
}

Nearest Compare(const Comparison& with, float* their_best, float* their_best_at) {
  const Floats floats;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  const auto own_scale = hn::Set(floats, with.own_scale);
  const auto own_frame = hn::Set(floats, with.own_frame);
  const auto end = hn::Set(floats, static_cast<float>(with.count));
  const auto step = hn::Set(floats, static_cast<float>(lanes));
  auto places = hn::Iota(floats, 0);
  auto best = hn::Zero(floats);
  auto best_places = best;
  for (int i = 0; i < with.count; i += lanes, places = hn::Add(places, step)) {
    const auto product =
        hn::Mul(hn::LoadU(floats, with.sums + i), hn::LoadU(floats, with.scales + i));
    const auto cosines = hn::IfThenElseZero(hn::Lt(places, end), hn::Mul(product, own_scale));
    best_places = hn::IfThenElse(hn::Gt(cosines, best), places, best_places);
    best = hn::Max(best, cosines);
    const auto theirs = hn::LoadU(floats, their_best + i);
    hn::StoreU(
        hn::IfThenElse(hn::Gt(cosines, theirs), own_frame, hn::LoadU(floats, their_best_at + i)),
        floats, their_best_at + i);
    hn::StoreU(hn::Max(theirs, cosines), floats, their_best + i);
  }
  const auto top = hn::MaxOfLanes(floats, best);
  const auto first = hn::MinOfLanes(floats, hn::IfThenElse(hn::Eq(best, top), best_places, end));
  return {hn::GetLane(top), static_cast<int>(hn::GetLane(first))};
}

void Sum(const float* pairs, float* sums, std::size_t count) {
  const Floats floats;
  std::size_t i = 0;
  for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
    auto first = hn::Zero(floats), second = first;
    hn::LoadInterleaved2(floats, pairs + 2 * i, first, second);
    hn::StoreU(hn::Add(first, second), floats, sums + i);
  }
  for (; i < count; ++i) sums[i] = pairs[2 * i] + pairs[2 * i + 1];
}

float Dot(const float* values, const float* others, int count) {
  const Floats floats;
  auto sum = hn::Zero(floats);
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats)))
    sum = hn::MulAdd(hn::LoadU(floats, values + i), hn::LoadU(floats, others + i), sum);
  return hn::GetLane(hn::SumOfLanes(floats, sum));
}

void Multiply(const float* values, const float* factors, float* products, int count) {
  const Floats floats;
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats)))
    hn::StoreU(hn::Mul(hn::LoadU(floats, values + i), hn::LoadU(floats, factors + i)), floats,
               products + i);
}

void Square(const float* pairs, float* powers, int count) {
  const Floats floats;
  for (std::ptrdiff_t i = 0; i < count; i += static_cast<int>(hn::Lanes(floats))) {
    auto real = hn::Zero(floats), imaginary = real;
    hn::LoadInterleaved2(floats, pairs + 2 * i, real, imaginary);
    hn::StoreU(hn::MulAdd(real, real, hn::Mul(imaginary, imaginary)), floats, powers + i);
  }
}

float Rise(const float* powers, const float* weights, float* roots, int count) {
  const Floats floats;
  auto sum = hn::Zero(floats);
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats))) {
    const auto root = hn::Sqrt(hn::Sqrt(hn::LoadU(floats, powers + i)));
    const auto rise = hn::ZeroIfNegative(hn::Sub(root, hn::LoadU(floats, roots + i)));
    sum = hn::MulAdd(rise, hn::LoadU(floats, weights + i), sum);
    hn::StoreU(root, floats, roots + i);
  }
  return hn::GetLane(hn::SumOfLanes(floats, sum));
}

}  // namespace kept::jam::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kept::jam {

HWY_EXPORT(Dots);
HWY_EXPORT(Slide);
HWY_EXPORT(Compare);
HWY_EXPORT(Sum);
HWY_EXPORT(Dot);
HWY_EXPORT(Multiply);
HWY_EXPORT(Square);
HWY_EXPORT(Rise);

void DotProducts(const float* rows, const float* tiles, int width, int columns, float* dots) {
  HWY_DYNAMIC_DISPATCH(Dots)(rows, tiles, width, columns, dots);
}

void SlideSums(const float* entering, float* leaving, float* sums, int count) {
  HWY_DYNAMIC_DISPATCH(Slide)(entering, leaving, sums, count);
}

Nearest CompareWindows(const Comparison& comparison, float* their_best, float* their_best_at) {
  return HWY_DYNAMIC_DISPATCH(Compare)(comparison, their_best, their_best_at);
}

void SumPairs(const float* pairs, float* sums, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(Sum)(pairs, sums, count);
}

float DotOf(const float* values, const float* others, int count) {
  return HWY_DYNAMIC_DISPATCH(Dot)(values, others, count);
}

void MultiplyEach(const float* values, const float* factors, float* products, int count) {
  HWY_DYNAMIC_DISPATCH(Multiply)(values, factors, products, count);
}

void SquarePairs(const float* pairs, float* powers, int count) {
  HWY_DYNAMIC_DISPATCH(Square)(pairs, powers, count);
}

float RiseOfRoots(const float* powers, const float* weights, float* roots, int count) {
  return HWY_DYNAMIC_DISPATCH(Rise)(powers, weights, roots, count);
}

}  // namespace kept::jam
#endif
