#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace kept::mcp {

// A token bucket for each key, holding one second's worth by default. Safe to share between
// threads.
class RateLimiter {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  // 0 for no limit.
  explicit RateLimiter(int per_second) : RateLimiter(per_second, per_second) {}
  RateLimiter(int per_second, int burst) : per_second_(per_second), burst_(burst) {}

  bool Allow(const std::string& key, TimePoint now);

 private:
  struct Bucket {
    double tokens;
    TimePoint filled_at;
  };

  const double per_second_;
  const double burst_;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
};

}  // namespace kept::mcp
