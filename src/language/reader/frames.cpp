#include "language/reader/frames.h"

#include "language/reader/model.h"

namespace kept::language {
namespace {

// Questions about a stretch of days, or about someone.
Readings ReadQuestion(Clause& clause) {
  Reading reading = clause.blank;
  if (const std::vector<Days> said = clause.TakeDays(); !said.empty()) {
    reading.days = Days{said.front().first, said.back().last, Fixes::kDate, clause.PartOfDay()};
  } else if (const int past = clause.Find("#past"); past >= 0) {
    reading.days = clause[past].days;
  } else if (clause.PartOfDay() != DayPart::kAny) {
    const int part_ends = HoursOf(clause.PartOfDay()).second;
    const Date date =
        clause.setting.Today() + std::chrono::days(clause.setting.TimeOfDay() >= part_ends ? 1 : 0);
    reading.days = Days{date, date, Fixes::kDate, clause.PartOfDay()};
  }
  for (const Party& party : clause.Parties()) {
    if (party.IsNamed()) AddOnce(reading.who, party.people);
  }
  return {reading};
}

// "Okay, thanks" closes a conversation.
Readings ReadYes(Clause& clause) {
  Reading reading = clause.blank;
  const bool is_explicit = clause.Has(
      "yes|yeah|yep|yup|yea|aye|sure|approve|approved|agree|agreed|accept|confirm|"
      "confirmed|proceed|do|go|send|book|apply|move|run|ask|tell|make|course|whynot|"
      "absolutely|definitely|certainly|affirmative|ahead|correct");
  const bool is_assent = clause.Has("okay|alright|fine|works|sounds|looks|noproblem");
  if (is_explicit) reading.cues.insert(Cue::kOutright);
  if (!is_explicit && (!is_assent || reading.Has(Cue::kThanks))) reading.intent = kNone;
  for (const Party& party : clause.Parties()) {
    if (party.IsNamed()) AddOnce(reading.who, party.people);
    clause.Take(party);
  }
  return {reading};
}

// "Undo the tidy", "did the message go?"
Readings ReadKind(Clause& clause) {
  Reading reading = clause.blank;
  for (const Kind& kind : clause.setting.kinds) {
    const auto is_said = [&](const std::string& word) { return clause.Has(word); };
    if (reading.kind.empty() && std::ranges::any_of(kind.words, is_said)) reading.kind = kind.name;
  }
  return {reading};
}

Readings ReadPlain(Clause& clause) { return {clause.blank}; }

using Frame = Readings (*)(Clause&);

// By the intent, or how it begins.
constexpr auto kFrames = std::to_array<std::pair<std::string_view, Frame>>({
    {"departure.done", ReadProgress},
    {"departure.started", ReadProgress},
    {"departure.not_done", ReadProgress},
    {"departure.drop", ReadProgress},
    {"departure.hand_over", ReadHandOver},
    {"departure.block", ReadBlock},
    {"departure.unblock", ReadUnblock},
    {"departure.left", ReadLeft},
    {"departure.deadline", ReadDeadline},
    {"departure.skip", ReadDayOff},
    {"departure.status", ReadQuestion},
    {"school.", ReadSchoolHours},
    {"person.away", ReadAway},
    {"person.sick", ReadSick},
    {"person.back", ReadBack},
    {"disruption.", ReadDelay},
    {"delay.over", ReadDelayOver},
    {"run.", ReadRun},
    {"pickup.", ReadRunNews},
    {"event.add", ReadNewEvent},
    {"event.move", ReadMove},
    {"event.cancel", ReadCancel},
    {"event.when", ReadWhen},
    {"reminder.add", ReadReminder},
    {"message.send", ReadMessage},
    {"jam.search", ReadJamSearch},
    {"jam.similar", ReadJamSearch},
    {"jam.recurring", ReadJamSearch},
    {"jam.listen", ReadListening},
    {"jam.unlisten", ReadListening},
    {"jam.", ReadJam},
    {"task.unschedule", ReadUnschedule},
    {"task.finish", ReadPlain},
    {"task.", ReadChore},
    {"backup.status", ReadChore},
    {"agenda", ReadQuestion},
    {"week.check", ReadQuestion},
    {"today", ReadQuestion},
    {"approve", ReadYes},
    {"undo", ReadKind},
    {"receipt.last", ReadKind},
    {"", ReadPlain},
});

bool IsSaidToBeSoToo(const Clause& clause, const Party& party) {
  return clause.Is(party.end, {"s|is|has|are|am? too|also", "is|has|are|am? as well"}) > 0 ||
         clause.Is(party.begin - 2,
                   {"so|as|neither|nor is|has|are|am|have|did|does", "same for|with"}) > 0;
}

void DropBystanders(Clause& clause, std::vector<Party>& parties) {
  std::erase_if(parties, [&](const Party& party) {
    const bool is_beside = IsReporter(clause, party) || clause.Follows(party.begin, "at|from|than");
    if (is_beside) clause.Take(party);
    const bool comes_along = clause.Follows(party.begin, "with") && party.IsNamed() &&
                             clause.blank.intent == "departure.left";
    return is_beside || comes_along || clause.Is(party.begin, "our|his|their") > 0;
  });
}

}  // namespace

bool IsReporter(const Clause& clause, const Party& party) {
  const int verb = clause.Is(party.end,
                             "s|has|have? says|said|say|tells|told|texted|called|rang|phoned|"
                             "reckons|thinks|heard|emailed|messaged");
  return verb > 0 && clause.Find("@member", party.end + verb) >= 0;
}

Texts TakeSubjects(Clause& clause, Topic topic) {
  std::vector<Party> parties = clause.Parties();
  if (Texts told = clause.ToldWho(); !told.empty()) {
    for (const Party& party : parties) {
      if (party.people.empty() || !Common(party.people, told).empty()) clause.Take(party);
    }
    return told;
  }
  DropBystanders(clause, parties);
  auto first = parties.begin();
  const auto named = std::ranges::find_if(parties, [&](const Party& party) {
    const bool is_known = party.IsNamed() || clause.Is(party.begin, "him|them") > 0 ||
                          clause.Is(party.begin - 1, "keeping|keep|kept her") > 0;
    return is_known && !clause.Follows(party.begin, "with");
  });
  const bool acts_on_another =
      first != parties.end() &&
      clause.Is(first->end, "am|are|have|will? keeping|keep|kept|sending|send|marking|need") > 0;
  if (named != parties.end() &&
      (acts_on_another ||
       (named->IsNamed() && (topic == Topic::kNamedFirst || first->people.empty()))) &&
      !IsSaidToBeSoToo(clause, *named))
    first = named;
  if (first == parties.end() || (clause.IsOfAStranger() && !first->IsNamed())) return {};
  Texts subjects = first->people;
  for (const Party& party : parties) {
    if (IsSaidToBeSoToo(clause, party) && !subjects.empty()) AddOnce(subjects, party.people);
    if (&party == &*first ||
        (!party.people.empty() && Common(party.people, subjects) == party.people))
      clause.Take(party);
  }
  return subjects;
}

Readings Filled(Clause& clause) {
  const Texts words = SpellingsOf(clause.tokens());
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (const auto [length, cue] = TheLexicon().cues.Match(std::span(words).subspan(at));
        length > 0) {
      for (const std::string& name : *cue) clause.blank.cues.insert(*FromName<Cue>(name));
    }
  }
  const auto* frame = std::ranges::find_if(
      kFrames, [&](const auto& entry) { return clause.blank.intent.starts_with(entry.first); });
  Readings readings = frame->second(clause);
  if (readings.empty() || TheLexicon().IntentNamed(readings.front().intent).is_question ||
      clause.is_confirmed)
    return readings;
  if (const int at = LeftOver(clause, readings); at >= 0 && !readings.front().doubt)
    readings.front().doubt = Doubt{Lack::kLeftOver, clause.Typed(at, at + 1)};
  return readings;
}

}  // namespace kept::language
