#pragma once

// A frame fills the slots of some intents from a clause. It gives a reading for each thing that the
// clause says, or one with a doubt.

#include "language/reader/clause.h"

namespace kept::language {

Readings ReadProgress(Clause& clause);
Readings ReadHandOver(Clause& clause);

Readings ReadBlock(Clause& clause);
Readings ReadUnblock(Clause& clause);
Readings ReadLeft(Clause& clause);
Readings ReadDeadline(Clause& clause);

Readings ReadDayOff(Clause& clause);
Readings ReadSchoolHours(Clause& clause);
Readings ReadAway(Clause& clause);
Readings ReadSick(Clause& clause);
Readings ReadBack(Clause& clause);

Readings ReadDelay(Clause& clause);
Readings ReadDelayOver(Clause& clause);

Readings ReadRun(Clause& clause);
Readings ReadRunNews(Clause& clause);

Readings ReadNewEvent(Clause& clause);
Readings ReadMove(Clause& clause);
Readings ReadCancel(Clause& clause);
Readings ReadWhen(Clause& clause);

Readings ReadReminder(Clause& clause);
Readings ReadMessage(Clause& clause);

Readings ReadJam(Clause& clause);
Readings ReadJamSearch(Clause& clause);
Readings ReadListening(Clause& clause);

Readings ReadChore(Clause& clause);
void TakeFile(Clause& clause, Reading& reading);  // that is to be restored
Readings ReadUnschedule(Clause& clause);

// By the intent of `clause.blank`. Whatever it leaves over becomes a doubt.
Readings Filled(Clause& clause);

// The first word of the clause that could change its meaning and is not accounted for; -1 if none.
int LeftOver(const Clause& clause, const Readings& readings);
// The same for talk beside a request, which may hold what it likes if it is a clause of its own.
int LeftOverInAside(const Clause& aside);
// A number that was meant for a date or a length, and is none: "30 February".
bool IsNoDate(const Clause& clause, int at);

// Whom it is about, and whoever is said to be so too. Takes them.
enum class Topic { kAnyone, kNamedFirst };
Texts TakeSubjects(Clause& clause, Topic topic);
// It only passes on the news: "Tom says that Leo is ill".
bool IsReporter(const Clause& clause, const Party& party);

}  // namespace kept::language
