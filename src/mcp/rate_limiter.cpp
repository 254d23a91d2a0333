#include "mcp/rate_limiter.h"

#include <algorithm>

namespace kept::mcp {

bool RateLimiter::Allow(const std::string& key, TimePoint now) {
  if (per_second_ == 0) return true;
  const std::scoped_lock lock(mutex_);
  // A bucket that has had time to fill is as good as a new one.
  if (buckets_.size() > 10'000) {
    const std::chrono::duration<double> refill(burst_ / per_second_);
    std::erase_if(buckets_, [&](const auto& held) { return now - held.second.filled_at > refill; });
  }
  Bucket& bucket = buckets_.try_emplace(key, Bucket{burst_, now}).first->second;
  const std::chrono::duration<double> elapsed = now - bucket.filled_at;
  bucket = {std::min(burst_, bucket.tokens + elapsed.count() * per_second_), now};
  if (bucket.tokens < 1) return false;
  --bucket.tokens;
  return true;
}

}  // namespace kept::mcp
