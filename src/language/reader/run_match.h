#pragma once

#include "language/reader/clause.h"

namespace kept::language {

struct RunChoice {
  std::vector<Run> runs;  // of one event: there, back, or both
  Texts rivals;           // titles, where several fit as well
};

// The run that the clause names on that day or, with none, the next. `on` is who is taken to be
// down for it. Takes its words.
RunChoice TakeRun(Clause& clause, std::optional<Date> date, const Texts& on = {});
// Whether it says anything of which run is meant.
bool NamesARun(const Clause& clause);

}  // namespace kept::language
