#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace kept::mcp {

// A token bucket for each key, holding one second's worth. Safe to share between threads.
class RateLimiter {
 public:
  using TimePoint = std::chrono::steady_clock::time_point;

  // 0 for no limit.
  explicit RateLimiter(int per_second) : per_second_(per_second) {}

  bool Allow(const std::string& key, TimePoint now);

 private:
  struct Bucket {
    double tokens;
    TimePoint filled_at;
  };

  const double per_second_;
  std::mutex mutex_;
  std::map<std::string, Bucket> buckets_;
};

}  // namespace kept::mcp
