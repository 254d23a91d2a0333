#include "jam/engine/curves.h"

namespace kept::jam {
namespace {

// 0 at or under the usual amount, and 1 at twice it.
Series AboveUsual(const Familiarity& known, const Series& amounts) {
  const Series smooth = MeanAround(amounts, 10);
  const Series usual = QuantileAround(smooth, known.paused, 0.5);
  return SeriesOf(smooth.size(), [&](std::size_t i) {
    return std::clamp(smooth[i] / (usual[i] + 1e-20F) - 1, 0.0F, 1.0F);
  });
}

}  // namespace

Curves CurvesOf(const Frames& frames, const Familiarity& known) {
  const std::size_t count = frames.size();
  const Series loudness = MeanAround(known.level, 10);
  const Series flux =
      AboveUsual(known, SeriesOf(count, [&](std::size_t i) {
                   float risen = frames[i].flux;
                   for (int key = 0; i > 0 && key < kKeys; ++key)
                     risen += std::max(0.0F, frames[i].keys[key] - frames[i - 1].keys[key]);
                   return risen / (loudness[i] + 1e-20F);
                 }));
  const Series density =
      AboveUsual(known, SeriesOf(count, [&](std::size_t i) { return frames[i].onsets; }));
  const Series far = MeanAround(
      SeriesOf(count, [&](std::size_t i) { return known.distance[i] - known.usual[i]; }), 5);
  const Series resting = MeanAround(known.silent, 5);
  const Series alike = MeanAround(known.best, 5);
  const float farthest = 0.35F / known.Scale();
  const auto unit = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
  return {SeriesOf(count,
                   [&](std::size_t i) {
                     return (0.8F * unit(far[i] / farthest) + 0.1F * flux[i] + 0.1F * density[i]) *
                            unit(1 - resting[i]);
                   }),
          SeriesOf(count, [&](std::size_t i) { return unit(alike[i]) * unit(1 - resting[i]); }),
          MeanAround(SeriesOf(count,
                              [&](std::size_t i) {
                                return unit(1 - 4 * (known.distance_back[i] -
                                                     std::min(known.usual[i], 0.25F))) *
                                       (1 - known.silent[i]);
                              }),
                     20)};
}

}  // namespace kept::jam
