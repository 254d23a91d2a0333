#pragma once

#include "language/reader/clause.h"

namespace kept::language {

// How well a clause's words name an event.
struct EventFit {
  bool is_implied = false;  // its title does not say what it is, and it is theirs
  float words = 0;     // 1 for each that is particular to it, and less for "practice" or "thing"
  float bearings = 0;  // for its people and its time, or against
  std::vector<int> tokens;
};
EventFit FitOf(Clause& clause, const Event& event);

struct EventChoice {
  std::optional<Event> event;
  Texts rivals;  // titles, where several fit as well
};

// The next that the clause names, on those days or else in the coming months. Takes its words.
EventChoice TakeEvent(Clause& clause, const std::optional<Days>& on);

// A word such as "swimming" or "Patel", which no event that lacks it can be meant by.
bool NamesSomethingParticular(const Clause& clause, int at);

}  // namespace kept::language
