#pragma once

// The skill's sentences, in the household's locale and its people's present names. A clause has no
// capital or full stop of its own.

#include "mcp/speech.h"
#include "recovery/assessment.h"

namespace kept::recovery {

// "$18", "£4.50", "18 CHF".
std::string FormatMoney(int cents, std::string_view currency);
// "40 minutes", "2 hours 15 minutes".
std::string FormatLength(int minutes);

// The clause "ask Jordan".
std::string LabelOf(const Assessment& assessed, const Option& option);
// Of one that is not eligible.
std::string ReasonOf(const Assessment& assessed, const Option& option);
// The clause "$18 more buys 11 minutes".
std::string TradeOf(const Scene& scene, const Trade& trade);
std::string WhyRecommended(const Assessment& assessed);

// The clause "Sam is running 40 minutes late".
std::string WhatHappened(const Scene& scene, const Situation& situation);
inline std::string SummaryOf(const Scene& scene, const Situation& situation) {
  return Capitalized(WhatHappened(scene, situation)) + ".";
}
// Of every delay that breaks anything.
std::string SummaryOf(const Assessment& assessed);
std::string SourceOf(const Scene& scene, const Situation& situation);
// "Sam's trip to School pickup", "Flight BA117".
std::string SubjectOf(const Scene& scene, const Reading& reading);
// "12:00 today".
std::string WhenRead(const Scene& scene, const CalendarState& calendar);
// ", as of 12:00 today" while a calendar is failing; otherwise nothing.
std::string AsOf(const Scene& scene);
// "Dinner at 18:00". It is heard by the whole room, so a private title is left out.
std::string Spoken(const Scene& scene, const Event& event);

enum class CoverStatus { kAsked, kCovered, kUncovered, kCollected };
constexpr auto NamesOf(CoverStatus) { return Names("asked", "covered", "uncovered", "collected"); }
// Its title, with its day unless that is today.
std::string RunWords(const Scene& scene, const week::Followed& followed);
CoverStatus StatusOf(const week::Cover& cover);
// When it is due, or last was.
Minute DueOf(const week::Followed& followed);
// Those within the scene's reach that still matter, and that the viewer may see.
std::vector<const week::Followed*> ShownCovers(const Scene& scene);
std::string SummaryOf(const Scene& scene, const week::Followed& followed);
// The clause "Jordan hasn't answered".
std::string StandingOf(const Scene& scene, const week::Ask& ask);
// The news that someone is now on a run, or no longer is.
std::string GainOf(const Scene& scene, const week::Followed& followed);
std::string LossOf(const Scene& scene, const week::Followed& followed);

// As it may be said aloud or sent.
std::string SpokenTitle(const Scene& scene, const week::Entry& entry);
// The clause "Mike is away".
std::string WhyNot(const Scene& scene, const week::Chance& chance);
// "Wednesday", or its date if that is over a week off.
std::string DayWords(const Household& household, Date date);
// "no school", "ends early, at 13:30".
std::string StateWords(const Household& household, week::DayState state, std::optional<int> time,
                       std::optional<int> minutes);
// The clause "nobody is free for P/U kids on Wednesday at 15:15".
std::string GistOf(const Scene& scene, const week::Problem& problem);
// That in a sentence, with the reason.
std::string TextOf(const Scene& scene, const week::Problem& problem);
// "Is “P/U kids” a pickup?"
std::string QuestionOf(const Scene& scene, const week::Entry& entry, week::Sense guess);
// To follow "means": "a pickup".
std::string SenseWords(week::Sense sense);
// Why the picture may be wrong, a sentence each.
Texts BlindSpots(const Scene& scene);

// What is at risk and what Kept would do, in two sentences.
mcp::Speech SpeechFor(const Scene& scene, const std::optional<Assessment>& assessed);

// "pick up Milo", or "do School pickup".
std::string AsErrand(const std::string& title);
// What a step means to someone who is waiting.
std::string NewsOf(const Assessment& assessed, const Step& step);
// With the place's number, where one is saved.
std::string AlarmText(const Scene& scene, const std::string& title, const std::string& place,
                      Minute due);

}  // namespace kept::recovery
