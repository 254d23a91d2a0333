#pragma once

// Moving statistics of one value for each frame.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace kept::jam {

using Series = std::vector<float>;

template <class Make>
Series SeriesOf(std::size_t count, const Make& make) {
  Series series(count);
  for (std::size_t i = 0; i < count; ++i) series[i] = static_cast<float>(make(i));
  return series;
}

// Cut to what there is.
inline std::span<const float> Part(const Series& series, std::ptrdiff_t from, std::ptrdiff_t to) {
  from = std::clamp<std::ptrdiff_t>(from, 0, std::ssize(series));
  return {series.begin() + from, series.begin() + std::clamp(to, from, std::ssize(series))};
}

inline double Mean(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         std::max(1.0, static_cast<double>(values.size()));
}

// With a mean of 0 and a deviation of 1.
inline Series Standardised(Series values) {
  const double mean = Mean(values);
  double squares = 0;
  for (const float value : values) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / std::max(1.0, static_cast<double>(values.size())));
  for (float& value : values) value = static_cast<float>((value - mean) / (deviation + 1e-12));
  return values;
}

// Between two values, and 0 beyond the last.
inline float Interpolated(const Series& series, double place) {
  const auto before = static_cast<std::size_t>(place);
  if (before + 1 >= series.size()) return 0;
  return std::lerp(series[before], series[before + 1],
                   static_cast<float>(place - std::floor(place)));
}

// 0 of nothing.
inline float Quantile(Series values, double share) {
  if (values.empty()) return 0;
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(values.size()) * share);
  std::ranges::nth_element(values, place);
  return *place;
}

// The loudest three seconds are passed over: they may be a door, or the microphone being moved.
inline float LoudLevelOf(Series levels) {
  const double passed_over = std::min(0.05, 30 / static_cast<double>(levels.size() + 1));
  return Quantile(std::move(levels), 1 - passed_over);
}

// With zeros beyond the ends.
inline Series MeanAround(const Series& series, std::size_t half) {
  return SeriesOf(series.size(), [&](std::size_t i) {
    const auto near = Part(series, static_cast<std::ptrdiff_t>(i - half),
                           static_cast<std::ptrdiff_t>(i + half + 1));
    return std::reduce(near.begin(), near.end()) / static_cast<float>(2 * half + 1);
  });
}

inline Series MaxAround(const Series& series, std::size_t half) {
  return SeriesOf(series.size(), [&](std::size_t i) {
    return std::ranges::max(Part(series, static_cast<std::ptrdiff_t>(i - half),
                                 static_cast<std::ptrdiff_t>(i + half + 1)));
  });
}

// Of the frames within two minutes that are not left out, taken afresh every ten seconds.
inline Series QuantileAround(const Series& series, const Series& left_out, double share) {
  constexpr std::size_t kStep = 100;
  constexpr std::size_t kContext = 1200;
  Series result;
  for (std::size_t centre = kStep / 2; result.size() < series.size(); centre += kStep) {
    Series near;
    near.reserve(2 * kContext);
    for (std::size_t i = centre - std::min(centre, kContext);
         i < std::min(centre + kContext, series.size()); ++i) {
      if (left_out[i] == 0) near.push_back(series[i]);
    }
    result.resize(std::min(series.size(), result.size() + kStep), Quantile(std::move(near), share));
  }
  return result;
}

}  // namespace kept::jam
