#pragma once

// Notes and sound both become frames, ten a second. Passages are compared by their shape, so the
// scale of a jam's frames makes no difference.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace kept::jam {

inline constexpr int kFrameRate = 10;
inline constexpr int kLowestKey = 36;
inline constexpr int kKeys = 56;
inline constexpr int kHitBands = 8;
inline constexpr int kAttacksAFrame = 10;
inline constexpr int kAttackRate = kFrameRate * kAttacksAFrame;
// Raise it when frames are made differently, so that cached ones are made again.
inline constexpr std::int64_t kFrameLayout = 2;

using Chroma = std::array<float, 12>;

struct Frame {
  std::array<float, kKeys> keys{};      // what was struck, and a little of what still sounds
  std::array<float, kHitBands> hits{};  // attacks whatever their pitch, from low to high
  float level = 0;
  float flux = 0;  // only where a client measured it
  float onsets = 0;
  // For putting a passage into words.
  Chroma chroma{};
  float pitch = 0;  // the mean key; 0 when there is none
  // How strongly something starts, finely enough to find the beat.
  std::array<float, kAttacksAFrame> attacks{};
};
using Frames = std::vector<Frame>;

// What frames were made from. Sound has overtones and noise, where notes are exact.
enum class Source { kSound, kNotes };

Frame FrameOf(const Chroma& chroma);
std::span<const Frame> Between(const Frames& frames, double from, double to);

// Shares a frame with its neighbours, so that a note played a little early still matches.
template <std::size_t N>
std::array<float, N> Blur(const std::array<float, N>& before, std::array<float, N> now,
                          const std::array<float, N>& after, float side) {
  for (std::size_t i = 0; i < N; ++i)
    now[i] = (1 - 2 * side) * now[i] + side * (before[i] + after[i]);
  return now;
}

}  // namespace kept::jam
