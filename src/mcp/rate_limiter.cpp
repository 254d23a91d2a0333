#include "mcp/rate_limiter.h"

#include <algorithm>

namespace kept::mcp {

bool RateLimiter::Allow(const std::string& key, TimePoint now) {
  if (per_second_ == 0) return true;
  const std::scoped_lock lock(mutex_);
  Bucket& bucket = buckets_.try_emplace(key, Bucket{per_second_, now}).first->second;
  const std::chrono::duration<double> elapsed = now - bucket.filled_at;
  bucket = {std::min(per_second_, bucket.tokens + elapsed.count() * per_second_), now};
  if (bucket.tokens < 1) return false;
  --bucket.tokens;
  return true;
}

}  // namespace kept::mcp
