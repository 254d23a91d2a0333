#pragma once

#include "departure/engine/morning/choices.h"

namespace kept::departure {

// A change to one task that might save a morning.
struct Fix {
  ChoiceKind kind;
  Edit edit;

  std::vector<Cost> costs;
};
using Fixes = std::vector<Fix>;

Cost GoingWithout(const Morning& morning, const MorningTask& task);

Morning With(Morning morning, const Fixes& fixes);

// The household's own alternatives, for tasks that have not begun.
Fixes Alternatives(const Morning& morning);

// Ways to make an infeasible morning fit: each single cut, hand-over or skip that is enough, with a
// cut no deeper than it must be. If none is, one set of them from which none can be dropped.
std::vector<Fixes> SmallestFixes(const Morning& morning, const Texts& conflict,
                                 const Effort& effort);

}  // namespace kept::departure
