#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace kept {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

// The seam through which Kept reads the time of day. Safe to call from any thread.
class Clock {
 public:
  virtual ~Clock() = default;
  virtual Instant Now() const;
};

inline std::int64_t ToMillis(Instant instant) { return instant.time_since_epoch().count(); }
inline Instant FromMillis(std::int64_t ms) { return Instant(std::chrono::milliseconds(ms)); }

// RFC 3339 in UTC: "2026-10-19T20:30:00Z".
std::string FormatInstant(Instant instant);

}  // namespace kept
