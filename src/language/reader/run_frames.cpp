// What is said of the children's runs: who cannot, who will, whom to ask, and who is on it.

#include "language/reader/event_match.h"
#include "language/reader/frames.h"
#include "language/reader/run_match.h"

namespace kept::language {
namespace {

using std::chrono::days;

Texts GrownUpsAmong(const Setting& setting, Texts people) {
  std::erase_if(people, [&](const std::string& id) { return setting.Is(id, Role::kChild); });
  return people;
}

// The grown-up that it is about, and not one whom they stand in for or drive to.
Texts TakeDriver(Clause& clause) {
  const std::string& intent = clause.blank.intent;
  const Texts told = clause.ToldWho();
  Texts drivers = told;
  bool is_vague = false;
  for (const Party& party : clause.Parties()) {
    const Texts people = GrownUpsAmong(clause.setting, party.people);
    const bool is_aside = clause.Is(party.begin, "my|our|his|their|us|them") > 0 ||
                          clause.Follows(party.begin, "for|from|at|with|of") ||
                          (clause.Follows(party.begin, "to") && clause.Is(party.end, "s") > 0);
    const bool is_unable = clause.Is(party.end, "s|can|is|will|am|does|could not") > 0;
    const bool asks = intent == "run.ask" && party.refers == Refers::kSpeaker;
    const bool is_out = (intent != "run.cannot" && is_unable) || asks || IsReporter(clause, party);
    const bool is_needed =
        intent == "run.assign" && party.refers == Refers::kSpeaker &&
        clause.Is(party.end, "have|am? asked|need|arranged|booked|got #helper|#adult") > 0;
    // A child drives nobody.
    if (party.begin == 0 && !people.empty() && people != party.people && told.empty()) return {};
    if (intent == "run.cannot" && clause.Follows(party.begin, "ask|try")) continue;
    if (is_aside || is_out || is_needed || !told.empty() ||
        (!people.empty() && Common(people, drivers) == people)) {
      if (!people.empty()) clause.Take(party);
    } else if (drivers.empty() && !is_vague && !people.empty()) {
      drivers = people;
      clause.Take(party);
    } else if (party.people.empty() &&
               clause.Is(party.begin, "he|she|we|they|#helper|#adult") > 0) {
      is_vague |= drivers.empty();
    } else if (intent == "run.ask" && clause.Follows(party.begin, "or|then|otherwise|try")) {
      AddOnce(drivers, people);
      clause.Take(party);
    }
  }
  const std::string& speaker = clause.setting.speaker;
  if (drivers.empty() && !is_vague && intent != "run.ask" && !speaker.empty() &&
      !clause.IsOfAStranger() &&
      clause.Is(0, "can|will|not|no|going|got|doing|taking|getting|picking|unable") > 0)
    return GrownUpsAmong(clause.setting, {speaker});
  return drivers;
}

Reading WithRuns(Clause& clause, Reading reading, const std::vector<Run>& runs) {
  reading.event = runs.front().event;
  const Date date = clause.setting.zone.DateOf(runs.front().due);
  reading.days = Days{date, date};
  for (const Run& run : runs) reading.run_ids.push_back(run.id);
  clause.fit = kGoodFit;
  return reading;
}

const Reading* RunCarried(const Clause& clause) {
  const bool has_one = !clause.earlier.empty() && clause.earlier.back().event;
  return has_one && clause.earlier.back().intent != "event.cancel" ? &clause.earlier.back()
                                                                   : nullptr;
}

bool HasAnUnusedTitle(const Clause& clause) {
  for (int at = 0; at < clause.size(); ++at) {
    if (clause[at].is_of_a_title && !clause.IsTaken(at)) return true;
  }
  return false;
}

Reading RunOn(Clause& clause, Reading reading, std::optional<Date> date) {
  const bool is_named = NamesARun(clause);
  if (const Reading* last = RunCarried(clause);
      last != nullptr && !clause.Has("#date") && !HasAnUnusedTitle(clause) &&
      (!is_named || clause.Has("them|him|her|it")) && !last->run_ids.empty()) {
    reading.event = last->event;
    reading.run_ids = last->run_ids;
    reading.days = last->days;
    return reading;
  }
  if (date) reading.days = Days{*date, *date};
  // "I can't do Thursday's pickup, but Tom will do Friday's".
  if (const Reading* last = RunCarried(clause); last != nullptr && date && !is_named) {
    std::vector<Run> same = clause.diary.Runs(*date, *date);
    std::erase_if(same, [&](const Run& run) { return run.event.title != last->event->title; });
    if (!same.empty()) return WithRuns(clause, reading, same);
  }
  const RunChoice choice =
      TakeRun(clause, date, reading.intent == "run.cannot" ? reading.who : Texts());
  const bool is_a_guess = !is_named && !date && !choice.runs.empty() &&
                          !choice.runs.front().is_at_risk && !clause.Has("make it");
  // "I've got the auditors on Tuesday" is of something else.
  const bool is_of_another = !is_named && !choice.runs.empty() && reading.intent == "run.assign" &&
                             HasAnUnusedTitle(clause);
  if (!choice.runs.empty() && !is_of_another &&
      (reading.intent == "run.who" || (choice.rivals.empty() && !is_a_guess)))
    return WithRuns(clause, reading, choice.runs);
  if (choice.runs.empty()) {
    // Kept may know of the event, and see no run in it.
    const EventChoice named = TakeEvent(clause, reading.days);
    if (named.event && named.rivals.empty()) {
      const Date day = clause.setting.zone.DateOf(named.event->start);
      reading.event = named.event;
      reading.days = Days{day, day};
      return reading;
    }
    if (!is_named && reading.intent == "run.cannot" && clause.Has("make it") && !date)
      return reading;
  }
  if (!is_named) clause.fit = kPoorFit * 2;
  return reading.intent == "run.who" ? reading
                                     : Doubting(reading, Lack::kRun, choice.rivals).front();
}

}  // namespace

Readings ReadRun(Clause& clause) {
  Reading reading = clause.blank;
  if (reading.intent != "run.who") reading.who = TakeDriver(clause);
  std::vector<Days> stretches = clause.TakeDays();
  if (const Reading* last = clause.earlier.empty() ? nullptr : &clause.earlier.back();
      stretches.empty() && last != nullptr && last->days && last->days->IsOne() &&
      last->task.empty())
    stretches = {*last->days};
  Readings readings;
  if (stretches.empty()) readings = {RunOn(clause, reading, std::nullopt)};
  const Clause untouched = clause;
  for (const Days& stretch : stretches) {
    for (Date date = stretch.first; date <= std::min(stretch.last, stretch.first + days(13));
         date += days(1)) {
      Clause fresh = untouched;
      Reading one = RunOn(fresh, reading, date);
      // "I can't do pickup this week" is not of Saturday's football.
      const bool is_its =
          one.event && (readings.empty() ||
                        one.event->nature == readings.front().event.value_or(Event()).nature);
      if (stretch.IsOne() || is_its) readings.push_back(std::move(one));
      for (int at = 0; at < clause.size(); ++at) {
        if (fresh.IsTaken(at)) clause.Take(at);
      }
      clause.fit = readings.size() == 1 ? fresh.fit : clause.fit;
    }
  }
  if (readings.empty() || clause.Has("one|some of the")) return Doubting(reading, Lack::kRun);
  const bool is_one = reading.intent != "run.assign" || reading.who.size() == 1;
  if (reading.intent != "run.who" && (reading.who.empty() || !is_one)) {
    readings.front().doubt = Doubt{Lack::kWho};
    readings.resize(1);
  }
  return readings;
}

// A helper's answer that is passed on, or word that the children have been fetched.
Readings ReadRunNews(Clause& clause) {
  Reading reading = clause.blank;
  for (const Party& party : clause.Parties()) {
    if (party.IsNamed()) AddOnce(reading.who, GrownUpsAmong(clause.setting, party.people));
    clause.Take(party);
  }
  clause.TakeAll("#time");
  return {reading};
}

}  // namespace kept::language
