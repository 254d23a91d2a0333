#include "jam/engine/profile.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/workers.h"
#include "jam/engine/kernels.h"

namespace kept::jam {
namespace {

constexpr int kBlockRows = 600;
constexpr int kSpan = 2 * kHalfWindow + 1;
constexpr int kLags = kReach - kApart + 1;
// Room before the first frame, so that no index needs a check.
constexpr int kMargin = (kReach + 2 * kSpan) / kTile * kTile + kTile;

// The frames as the kernels want them. Both are indexed from kMargin.
struct Layout {
  Layout(const std::vector<float>& rows, int the_width)
      : width(the_width),
        count(static_cast<int>(rows.size()) / width),
        scales(kMargin + count + 8 * kTile),
        tiles(scales.size() * width) {
    std::vector<double> energy(count + kSpan + 1);
    for (int frame = 0; frame < count; ++frame) {
      for (int i = 0; i < width; ++i) {
        const float value = rows[static_cast<std::size_t>(frame) * width + i];
        tiles[PlaceOf(frame, i)] = value;
        energy[frame + kHalfWindow + 1] += value * value;
      }
    }
    std::partial_sum(energy.begin(), energy.end(), energy.begin());
    double loudest = 1e-30;
    for (int frame = 0; frame < count; ++frame) {
      const double window = energy[frame + kSpan] - energy[frame];
      loudest = std::max(loudest, window);
      // In a window any quieter, rounding in the running sums would pass for a match.
      if (window > 1e-5 * loudest)
        scales[kMargin + frame] = static_cast<float>(1 / std::sqrt(window));
    }
  }

  std::size_t PlaceOf(int frame, int value) const {
    const auto column = static_cast<std::size_t>(kMargin) + frame;
    return (column / kTile * width + value) * kTile + column % kTile;
  }

  int width;
  int count;
  std::vector<float> scales;
  std::vector<float> tiles;
};

Profiler::Block MatchBlock(const Layout& layout, int first) {
  const int rows = std::min(kBlockRows, layout.count - first);
  // Lags that reach back before the jam began are left out.
  const int lags = std::min(kLags, first + kBlockRows + kSpan);
  const int reach = kApart + lags - 1;
  const int columns = (lags + kRowsAtOnce + 2 * kTile) / kTile * kTile;
  Profiler::Block block{std::vector<float>(rows), std::vector<float>(rows),
                        std::vector<float>(kReach + kBlockRows + kTile),
                        std::vector<float>(kReach + kBlockRows + kTile)};
  std::vector<float> packed(static_cast<std::size_t>(layout.width) * kRowsAtOnce);
  std::vector<float> dots(static_cast<std::size_t>(kRowsAtOnce) * (columns + kTile));
  std::vector<std::vector<float>> ring(kSpan, std::vector<float>(lags + kTile));
  std::vector<float> sums(lags + kTile);
  for (int step = 0; step < rows + kSpan - 1; ++step) {
    const int newest = first - kHalfWindow + step;
    const int place = step % kRowsAtOnce;
    const int column = (kMargin + newest - place - reach) / kTile * kTile - kMargin;
    if (place == 0) {
      for (int i = 0; i < std::ssize(packed); ++i)
        packed[i] = layout.tiles[layout.PlaceOf(newest + i % kRowsAtOnce, i / kRowsAtOnce)];
      DotProducts(packed.data(), &layout.tiles[layout.PlaceOf(column, 0)], layout.width, columns,
                  dots.data());
    }
    SlideSums(&dots[place * columns + newest - reach - column], ring[step % kSpan].data(),
              sums.data(), lags);
    const int row = step - kSpan + 1;
    if (row < 0) continue;
    const int offset = row + kReach - reach;
    const Nearest nearest = CompareWindows(
        {sums.data(), &layout.scales[kMargin + first + row - reach],
         layout.scales[kMargin + first + row], static_cast<float>(first + row), lags},
        &block.later[offset], &block.later_at[offset]);
    block.earlier[row] = nearest.cosine;
    block.earlier_at[row] =
        static_cast<float>(nearest.cosine > 0 ? first + row - reach + nearest.place : first + row);
  }
  return block;
}

}  // namespace

Matches Profiler::Match(std::vector<float> rows) {
  const auto unchanged = (std::ranges::mismatch(rows, rows_).in1 - rows.begin()) / width_;
  const std::size_t kept = std::max<std::ptrdiff_t>(0, unchanged - kHalfWindow) / kBlockRows;
  rows_ = std::move(rows);
  const Layout layout(rows_, width_);
  blocks_.resize((layout.count + kBlockRows - 1) / kBlockRows);
  Workers(2).ForEach(blocks_.size() - kept, [&](std::size_t i) {
    blocks_[kept + i] = MatchBlock(layout, static_cast<int>(kept + i) * kBlockRows);
  });

  Matches matches;
  for (const Block& block : blocks_) {
    const auto first = std::ssize(matches.best);
    matches.earlier.insert(matches.earlier.end(), block.earlier.begin(), block.earlier.end());
    matches.best.insert(matches.best.end(), block.earlier.begin(), block.earlier.end());
    matches.best_at.insert(matches.best_at.end(), block.earlier_at.begin(), block.earlier_at.end());
    for (auto frame = std::max<std::ptrdiff_t>(0, first - kReach); frame < std::ssize(matches.best);
         ++frame) {
      if (block.later[frame - first + kReach] <= matches.best[frame]) continue;
      matches.best[frame] = block.later[frame - first + kReach];
      matches.best_at[frame] = static_cast<int>(block.later_at[frame - first + kReach]);
    }
  }
  return matches;
}

}  // namespace kept::jam
