#pragma once

#include "recovery/engine/options.h"

namespace kept::recovery {

// What more money buys.
struct Trade {
  std::string roomier_option_id;
  int cents = 0;
  int minutes = 0;
  bool is_off_the_arrival = false;  // and not in the buffer, as where an event is moved to fit
};

struct Recommendation {
  std::string option_id;
  bool is_the_only_one = false;
  std::optional<Trade> trade;
};

// The eligible option that best fits the priority. Another adult comes first, and missing something
// altogether last.
std::optional<Recommendation> Recommend(const std::vector<Option>& options, const Means& means);

}  // namespace kept::recovery
