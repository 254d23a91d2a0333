#pragma once

#include "departure/engine/day/changes.h"
#include "departure/engine/day/learning.h"
#include "departure/engine/morning/choices.h"
#include "departure/engine/morning/outlook.h"
#include "language/locale.h"
#include "mcp/speech.h"

namespace kept::departure {

// Every sentence about a morning. The engine gives values, and these word them. A clause has no
// capital of its own, so that it can follow another.

// "Sam", "the bathroom".
std::string ResourceName(const Morning& morning, const std::string& resource);
// “Wash” (Sam).
std::string TaskName(const Morning& morning, const RoutineTask& task);

// These fill in the fields that are words.
void AddWords(const Locale& locale, const Morning& morning, SolveResult& result);
void AddWords(const Locale& locale, const Morning& morning, Outlook& outlook);
void AddWords(const Locale& locale, const Morning& morning, Choice& choice);
void AddWords(const Week& week, Suggestion& suggestion);

// The first two are read out, and leaving later.
inline bool IsReadOut(const Choice& choice, std::size_t place) {
  return place < 2 || *choice.kind == ChoiceKind::kLeaveLater;
}
mcp::Speech SpeechOfChoices(const Locale& locale, const std::vector<Choice>& choices,
                            const SolveResult& result);

// A clause with its full stop: whether the plan works.
std::string Headline(const Locale& locale, const Day& day, const Outlook& outlook);
// The same, unless the clock has overtaken it with nothing reported.
std::string HeadlineAt(const Locale& locale, const Day& day, const Outlook& outlook, Minute now);
// That, with when to start, or asking about what is being assumed.
mcp::Speech SpeechAt(const Locale& locale, const Day& day, const Outlook& outlook, Minute now);

// A clause. `morning` is as it was before the change, and `day` is "today" or "on Friday".
std::string ClauseFor(const Locale& locale, const Morning& morning, const Changed& change,
                      const std::string& day);

struct WeekWords {
  std::string title;
  Texts sentences;
};

WeekWords WordsFor(const Locale& locale, const Week& before, const WeekChanges& changes,
                   const Week& after);
// "on Friday", or "from Mon, 26 Oct to Fri, 30 Oct".
std::string DaysClause(const Locale& locale, Date first, Date last);

}  // namespace kept::departure
