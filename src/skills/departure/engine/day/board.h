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

// Tasks that should have ended, and that nobody has reported. The latest is last.
Texts NotReportedAt(const Day& day, const Outlook& outlook, Minute now);

// One sentence: whether the plan works.
std::string Headline(const Day& day, const Outlook& outlook);
// The same, unless the clock has overtaken it with nothing reported.
std::string HeadlineAt(const Day& day, const Outlook& outlook, Minute now);
// That, with when to start or what is being assumed.
std::string SpeechAt(const Day& day, const Outlook& outlook, Minute now);

}  // namespace kept::departure
