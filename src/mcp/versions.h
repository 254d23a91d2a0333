#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace kept::mcp {

// Has no handshake and no session: each request says what it needs to in its `_meta`.
inline constexpr std::string_view kStatelessVersion = "2026-07-28";
// The only one with batches, and the one assumed when a client does not say.
inline constexpr std::string_view kOldestVersion = "2025-03-26";
// Newest first.
inline constexpr std::array<std::string_view, 3> kHandshakeVersions = {"2025-11-25", "2025-06-18",
                                                                       kOldestVersion};

inline bool IsHandshakeVersion(std::string_view version) {
  return std::ranges::find(kHandshakeVersions, version) != kHandshakeVersions.end();
}

}  // namespace kept::mcp
