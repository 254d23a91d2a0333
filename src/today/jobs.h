#pragma once

#include <list>

#include "core/repeater.h"
#include "household/switches.h"
#include "tools/skill.h"

namespace kept::today {

// Runs the skills' jobs for every household, for as long as it exists.
class Jobs {
 public:
  // `period` replaces the usual ones.
  Jobs(const std::vector<Skill>& skills, const Households& households, const Switches& switches,
       Changes& changes, bool is_server, std::optional<std::chrono::milliseconds> period);

 private:
  std::list<Repeater> repeaters_;
  std::list<Changes::Listener> wakers_;
};

}  // namespace kept::today
