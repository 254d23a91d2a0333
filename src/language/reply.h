#pragma once

// A written reply to a question of Kept's. It holds to the reader's rule: a yes counts only if
// every other word is accounted for.

#include <optional>

#include "core/text.h"
#include "core/time_zone.h"

namespace kept::language {

// What was asked, so that a reply may repeat it.
struct Asked {
  Date today;  // the day on which it was asked
  std::optional<Date> date;
  std::optional<int> time;
  Texts words;    // of the children, the event and the place, and the name of whoever replies
  Texts greeted;  // names that may only be greeted or thanked
};

// Nothing for whatever could be read both ways.
std::optional<bool> ReadReply(std::string_view text, const Asked& asked);

}  // namespace kept::language
