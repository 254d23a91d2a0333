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
CoverStatus StatusOf(const Cover& cover);
// Those that still matter, and that the viewer may see.
std::vector<Cover> ShownCovers(const Scene& scene);
std::string SummaryOf(const Scene& scene, const Cover& cover);
// To follow the name of someone who has not said yes.
std::string_view StandingOf(const Ask& ask);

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
