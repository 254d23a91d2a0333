#pragma once

#include "departure/engine/morning/result.h"

namespace kept::departure {

// A valid morning, as the solver takes it.
struct Compiled {
  Problem problem;
  std::vector<int> source;  // for each of the problem's tasks, its place in the morning
};

// `previous` is the plan that is being replaced, if any.
Compiled Compile(const Morning& morning, const Slots& previous = {});

}  // namespace kept::departure
