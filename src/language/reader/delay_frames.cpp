// What is said of a delay: whose, how long, and what it makes them late for.

#include "language/reader/event_match.h"
#include "language/reader/frames.h"
#include "language/reader/run_match.h"

namespace kept::language {
namespace {

Texts TakeWhoIsLate(Clause& clause) {
  const Setting& setting = clause.setting;
  // Children are mostly what a grown-up is late for.
  std::vector<Party> parties = clause.Parties();
  for (const Party& party : parties) {
    const bool is_fetched = party.begin > 0 && clause.Is(party.begin, "#child|#kids") > 0;
    if (is_fetched || clause.Follows(party.begin, "for|with")) clause.Take(party);
  }
  std::erase_if(parties, [&](const Party& party) {
    return clause.IsTaken(party.begin) || party.refers == Refers::kThoseBefore ||
           clause.Is(party.begin, "him|her") > 0;
  });
  if (Texts told = clause.ToldWho(); !told.empty()) return clause.TakeAll("@member"), told;
  const auto named = std::ranges::find_if(parties, &Party::IsNamed);
  if (named != parties.end() && !IsReporter(clause, *named))
    return clause.Take(*named), named->people;
  const bool is_speakers = std::ranges::any_of(parties, [](const Party& party) {
    return party.refers == Refers::kSpeaker || party.refers == Refers::kUs;
  });
  if (!is_speakers && clause.Has("he|she|his|their|theirs"))
    return parties.empty() ? Texts() : parties.front().people;
  // A word that Kept does not know may name a road or a meeting, and not a person.
  const bool is_of_a_thing = clause.Has("going|running|go|run long|over|overtime") ||
                             (clause.Has("@transit|@flight|@meeting|boss|client|manager") &&
                              clause.Is(1, "s? @transit|@flight|@meeting") == 0) ||
                             clause.Is(0, "the|my boss|client|manager") > 0;
  const bool is_anothers = clause.Is(1, "@flight|@transit|@meeting") > 0 && !clause[0].IsMark() &&
                           clause.Is(0, "@flight|@transit|@meeting|it|that") == 0 &&
                           clause.EndsInApostropheS(0);
  // "My patient turned up late".
  const bool is_someone_of_theirs =
      clause.Is(0, "my|our") > 0 && clause.blank.intent == "disruption.commute" &&
      !clause.Has("i|we|me|us|@transit|@stuck|@lift|@meeting|@vehicle|car|bike|shift|eta");
  if (is_someone_of_theirs) return {};
  if (!is_speakers && (is_anothers || (clause.IsOfAStranger() && !is_of_a_thing))) return {};
  return setting.speaker.empty() ? Texts() : Texts{setting.speaker};
}

int Upcoming(const Clause& clause, ClockTime time) {
  return clause.Settle(time, (clause.setting.TimeOfDay() + 300) % kMinutesPerDay);
}

// What they are on their way to.
void TakeGoal(Clause& clause, Reading& reading) {
  const int at = std::max(clause.Find("late|behind for|to|getting|picking|collecting"),
                          clause.Find("not be|get|make at|to|it"));
  if (at < 0) return;
  const Date today = clause.setting.Today();
  Clause goal = clause;
  goal.Take(0, at + 1);
  const EventChoice named = TakeEvent(goal, Days{today, today});
  const bool is_a_run = clause.Find("@collect|@lift|@school|#child|#kids|picking", at) >= 0;
  if (const RunChoice choice = is_a_run && !named.event ? TakeRun(goal, today) : RunChoice();
      !choice.runs.empty())
    reading.run_ids = {choice.runs.front().id};
  reading.event = named.event;
  for (int word = at + 1; word < clause.size(); ++word) {
    if (goal.IsTaken(word) && clause.Is(word, "@member") > 0) clause.Take(word);
  }
}

bool IsKnown(const Clause& clause, const Reading& reading) {
  return clause.setting.delays &&
         std::ranges::any_of(clause.setting.delays(), [&](const Delay& delay) {
           return delay.intent == reading.intent &&
                  (reading.who.empty() || Contains(reading.who, delay.who));
         });
}

}  // namespace

Readings ReadDelay(Clause& clause) {
  Reading reading = clause.blank;
  const bool is_a_delivery = reading.intent == "disruption.delivery_late";
  if (!is_a_delivery) reading.who = TakeWhoIsLate(clause);
  clause.TakeLabels();
  reading.budget = MoneyIn(clause.tokens());
  const bool has_limit =
      clause.Has("need|must|got to? be|get|arrive") || clause.Has("deadline|latest");
  if (const auto limit = has_limit ? clause.TakeTime("by|before") : std::nullopt)
    reading.deadline = Upcoming(clause, *limit);
  if (reading.intent == "disruption.flight_cancelled") {
    clause.TakeAll("#time");
    // When the next one goes is no part of it, unless the day is the flight's own.
    if (clause.Has("next|rebooked|until")) clause.TakeAll("#date");
  } else {
    reading.minutes = clause.TakeMinutes();
    auto until = clause.TakeTime("until|before");
    if (!until && !reading.minutes) until = clause.TakeTime();
    if (until) reading.until = Upcoming(clause, *until);
    if (until && reading.minutes) reading.minutes.reset();
    if (!until && reading.minutes && clause.Has("eta|land|lands|landing|there|home|out|for"))
      clause.TakeTime();
    if (reading.intent == "disruption.commute") TakeGoal(clause, reading);
    // "Stuck here until Sunday" is being away.
    if (!until && !reading.minutes && clause.Has("until|through #date")) clause.fit = kPoorFit / 4;
    // Said again with no figure, it asks after the one that is known.
    if (!reading.minutes && !until && (clause.size() > 5 || !IsKnown(clause, reading)))
      reading = Doubting(reading, Lack::kMinutes).front();
  }
  if (!is_a_delivery && reading.who.empty()) reading.doubt = Doubt{Lack::kWho};
  return {reading};
}

Readings ReadDelayOver(Clause& clause) {
  Reading reading = clause.blank;
  reading.who = TakeWhoIsLate(clause);
  clause.TakeAll("#time|#num");
  return reading.who.empty() ? Doubting(reading, Lack::kWho) : Readings{reading};
}

}  // namespace kept::language
