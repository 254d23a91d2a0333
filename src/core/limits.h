#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace kept {

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;

inline constexpr std::size_t kMaxMessageBytes = 4 * kMiB;
inline constexpr int kMaxJsonDepth = 64;
inline constexpr std::int64_t kMaxPathLength = 4096;
inline constexpr std::int64_t kMaxNameLength = 80;

// How long a call waits for its work before it answers with an id to follow.
inline constexpr std::chrono::milliseconds kDefaultWait{200};
inline constexpr std::int64_t kMaxWaitMs = 25'000;

}  // namespace kept
