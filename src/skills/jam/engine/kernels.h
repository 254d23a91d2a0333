#pragma once

// The inner loops of the matrix profile and of spectra, in the widest vectors that the processor
// has. Each may read and write up to kTile values past its count.

#include <cstddef>

namespace kept::jam {

// Frames are stored in tiles: the first value of 16 frames, then their second, and so on.
inline constexpr int kTile = 16;
inline constexpr int kRowsAtOnce = 8;

// `rows` holds the first value of 8 frames, then their second. `dots` gets 8 runs of `columns`.
void DotProducts(const float* rows, const float* tiles, int width, int columns, float* dots);

// Adds `entering` to the sums in place of `leaving`, which it then replaces.
void SlideSums(const float* entering, float* leaving, float* sums, int count);

// One window against `count` earlier ones.
struct Comparison {
  const float* sums;
  const float* scales;
  float own_scale;
  float own_frame;
  int count;
};

struct Nearest {
  float cosine = 0;
  int place = 0;
};

// Also raises each earlier window's best match, where this one beats it.
Nearest CompareWindows(const Comparison& comparison, float* their_best, float* their_best_at);

// The sums of `count` pairs of neighbours. It keeps within its count, whatever that is.
void SumPairs(const float* pairs, float* sums, std::size_t count);

// These take a count that is a multiple of kTile, and keep within it.
float DotOf(const float* values, const float* others, int count);
void MultiplyEach(const float* values, const float* factors, float* products, int count);
// The power of `count` complex numbers.
void SquarePairs(const float* pairs, float* powers, int count);
// The weighted sum of how far each power's fourth root is above `roots`, which it then replaces.
float RiseOfRoots(const float* powers, const float* weights, float* roots, int count);

}  // namespace kept::jam
