#pragma once

// A stored plan as it looks at a given time, for a screen and for a speaker. Pure.

#include "departure/engine/day/day.h"
#include "departure/engine/morning/outlook.h"

namespace kept::departure {

struct PersonBoard {
  Field<std::string, "As in the routine."> person;
  Field<std::optional<Slot>, "What the plan has them doing."> now;
  Field<std::optional<Slot>, "What follows."> next;
};
BOOST_DESCRIBE_STRUCT(PersonBoard, (), (person, now, next))

std::vector<PersonBoard> BoardAt(const Day& day, const Outlook& outlook, Minute now);

// When the plan has the people of a departure ready.
Minute ReadyFor(const Exit& exit, const Morning& morning, const Slots& plan);

// Tasks that should have ended, and that nobody has reported. The latest is last.
Texts NotReportedAt(const Day& day, const Outlook& outlook, Minute now);

// Of those, the one that it matters most to ask about.
const std::string& MostDoubtful(const Day& day, const Texts& unreported);

}  // namespace kept::departure
