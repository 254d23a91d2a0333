// What is said of a routine as a whole: what is busy, who has left, and when to leave.

#include "language/names.h"
#include "language/reader/frames.h"
#include "language/reader/task_match.h"

namespace kept::language {
namespace {

// What a time is taken to be near in a household with no routine.
constexpr int kUsualLeaving = 8 * 60;

const Routine* First(const Setting& setting, bool must_leave) {
  const auto found = std::ranges::find_if(
      setting.routines, [&](const Routine& routine) { return !must_leave || !routine.stays_in; });
  return found == setting.routines.end() ? nullptr : &*found;
}

Reading Within(const Clause& clause, const Routine* routine) {
  Reading reading = clause.blank;
  if (routine == nullptr) return reading;
  reading.routine = routine->name;
  reading.days = Days{routine->date, routine->date};
  return reading;
}

// How many of the name's own words were said.
int WordsSaid(const Clause& clause, const std::string& name) {
  return static_cast<int>(std::ranges::count_if(WordsOf(name), [&](const std::string& word) {
    return TheLexicon().ClassOf(word) != "@small" &&
           std::ranges::any_of(clause.tokens(),
                               [&](const Token& token) { return Stem(token.word) == Stem(word); });
  }));
}

// Those that fit best.
Texts ThingsNamed(const Clause& clause, const Routine& routine) {
  Texts named;
  int most = 1;
  for (const std::string& thing : routine.things) {
    const bool is_a_bathroom = FoldCase(thing).find("bathroom") != std::string::npos;
    const Texts words = WordsOf(thing);
    const int said = WordsSaid(clause, thing);
    const int score = said > 0
                          ? 2 * said + static_cast<int>(said == std::ssize(words))
                          : static_cast<int>(is_a_bathroom &&
                                             clause.Has("shower|loo|toilet|bath|jacks|dunny|tub"));
    if (score > most) named.clear();
    if (score >= most) named.push_back(thing);
    most = std::max(most, score);
  }
  return named;
}

// A thing or, failing that, a person.
Reading WithWhatIsHeld(Clause& clause, const Routine* routine) {
  Reading reading = Within(clause, routine);
  if (routine == nullptr) return Doubting(reading, Lack::kRoom).front();
  const Texts things = ThingsNamed(clause, *routine);
  if (things.size() == 1) {
    clause.TakeAll("@member");
    reading.thing = things.front();
    return reading;
  }
  const Texts people = TakeSubjects(clause, Topic::kAnyone);
  if (things.empty() && people.size() == 1 && !clause.Has("@resource") &&
      Contains(routine->present, people.front())) {
    reading.who = people;
    reading.thing = clause.setting.Find(people.front())->names.front();
    // Outside the routine, someone who is held up is late for something else.
    if (routine->start - routine->now > 60) clause.fit = kPoorFit / 4;
    return reading;
  }
  if (things.empty() && !clause.Has("@resource")) clause.fit = kPoorFit;
  return Doubting(reading, Lack::kThing, things).front();
}

// "Until quarter past" leaves the hour unsaid.
std::optional<int> TakeMinuteOfHour(Clause& clause) {
  const int at = clause.Find("until|to quarter|half|#num past|to") + 1;
  if (at == 0 || (at + 2 < clause.size() && !clause[at + 2].follows_pause)) return std::nullopt;
  const int offset = clause[at].word == "quarter" ? 15
                     : clause[at].word == "half"  ? 30
                                                  : clause[at].value;
  if (offset < 1 || offset > 30) return std::nullopt;
  clause.Take(at);
  return clause[at + 1].word == "past" ? offset : 60 - offset;
}

// The one that is named, or that those who are named leave by.
const Outing* OutingMeant(const Clause& clause, const Routine& routine, const Texts& people) {
  const Outing* best = nullptr;
  int most = 0;
  for (const Outing& outing : routine.outings) {
    const int score = 2 * WordsSaid(clause, outing.name) +
                      static_cast<int>(!people.empty() && Common(people, outing.who) == people);
    if (score > 0 && score >= most) best = &outing;
    most = std::max(most, score);
  }
  return best;
}

Reading DeadlineOn(Clause& clause, const Routine* routine, std::optional<ClockTime> time,
                   std::optional<int> minutes, const Texts& people) {
  const TimeZone& zone = clause.setting.zone;
  Reading reading = Within(clause, routine);
  const Outing* outing = routine == nullptr ? nullptr : OutingMeant(clause, *routine, people);
  const Minute usual = outing != nullptr ? outing->at : routine != nullptr ? routine->deadline : 0;
  if (outing != nullptr && usual != routine->deadline) reading.outing = outing->name;
  if (time) {
    reading.time = clause.Settle(*time, routine == nullptr ? kUsualLeaving : zone.TimeOfDay(usual));
    return reading;
  }
  reading.minutes = minutes;
  const bool is_earlier =
      clause.Has("early|earlier|sooner|forward|ahead") || clause.Has("move|moved it|that? up");
  const bool is_later = clause.Has("late|later|back|delayed|behind|delay|extra|more|another");
  if (routine == nullptr && clause.Has("@transit")) clause.fit = kPoorFit / 4;
  if (!minutes || routine == nullptr || (is_earlier == is_later && !clause.Has("in #minutes")))
    return Doubting(reading, Lack::kTime).front();
  const Minute from = is_earlier == is_later ? routine->now : usual;
  reading.time = zone.TimeOfDay(from + (is_earlier ? -*minutes : *minutes));
  // A late bus is a change to the morning only if someone leaves by it.
  if (clause.Has("@transit"))
    clause.fit =
        outing != nullptr && routine->deadline - routine->now < 180 ? kGoodFit : kPoorFit / 4;
  return reading;
}

}  // namespace

Readings ReadBlock(Clause& clause) {
  // "Tom is in the shower until 7:40" is of his own shower, where he has one to take.
  if (Clause as_task = clause;
      clause.Has("@member|i s|is|am still? in|having the|a shower|bath|tub")) {
    as_task.blank.intent = "departure.started";
    if (Readings begun = ReadProgress(as_task); !begun.front().doubt) {
      clause.Take(0, clause.size());
      if (const int at = LeftOver(as_task, begun); at >= 0)
        return Doubting(begun.front(), Lack::kLeftOver, {}, clause.Typed(at, at + 1));
      return begun;
    }
  }
  const Routine* routine = First(clause.setting, false);
  const TimeZone& zone = clause.setting.zone;
  Reading reading = WithWhatIsHeld(clause, routine);
  const int usual = routine == nullptr ? kUsualLeaving : zone.TimeOfDay(routine->deadline);
  if (clause.Has("free|available|empty|clear|vacant until|from") && !clause.Has("not|nobody|no"))
    clause.fit = 0;
  if (clause.Has("leave at|by")) clause.fit = kPoorFit / 4;
  const auto past_the_hour = TakeMinuteOfHour(clause);
  const auto range = clause.TakeTimes();
  auto from = range ? range->first : clause.TakeTime("from|starting");
  auto until = range ? range->second : clause.TakeTime("until|to|by|before|at|after");
  reading.minutes = until ? std::nullopt : clause.TakeMinutes();
  if (until && reading.minutes == std::nullopt && !from && clause.Has("at #time|#num") &&
      clause.Has("for")) {
    reading.minutes = clause.TakeMinutes();
    if (reading.minutes) from = std::exchange(until, std::nullopt);
  }
  if (from) reading.from = from->NearTo(usual);
  if (until) reading.until = until->NearTo(usual);
  const int start =
      reading.from.value_or(zone.TimeOfDay(routine == nullptr ? clause.setting.now : routine->now));
  if (reading.minutes) reading.until = (start + *reading.minutes) % kMinutesPerDay;
  if (past_the_hour) reading.until = start + (*past_the_hour - start % 60 + 59) % 60 + 1;
  return reading.until ? Readings{reading} : Doubting(reading, Lack::kUntil);
}

Readings ReadUnblock(Clause& clause) {
  // "Noah is out of the shower" is of his own.
  if (Clause as_task = clause;
      clause.Has("@member|i s|is|am? out|finished|done of|in|with the shower|bath|tub")) {
    as_task.blank.intent = "departure.done";
    if (Readings done = ReadProgress(as_task); !done.front().doubt && LeftOver(as_task, done) < 0) {
      clause.Take(0, clause.size());
      return done;
    }
  }
  return {WithWhatIsHeld(clause, First(clause.setting, false))};
}

Readings ReadLeft(Clause& clause) {
  const Setting& setting = clause.setting;
  const Routine* routine = First(setting, true);
  Reading reading = Within(clause, routine);
  const std::vector<Party> parties = clause.Parties();
  reading.who = TakeSubjects(clause, Topic::kAnyone);
  // "Setting off with Mia".
  if (!parties.empty() && clause.Follows(parties.front().begin, "with") && reading.who.empty())
    reading.who = clause.Understood();
  const bool has_no_subject =
      !clause.IsOfAStranger() && (setting.speaker.empty() || !clause.Understood().empty());
  const bool is_us = parties.empty() ? has_no_subject
                                     : parties.front().refers == Refers::kUs && reading.who.empty();
  if (reading.who.empty() && !is_us) return Doubting(reading, Lack::kWho);
  for (const Party& party : parties) {
    const bool comes_along = clause.Follows(party.begin, "with|taken|took|taking|got");
    if (comes_along && !is_us) AddOnce(reading.who, party.people);
    if (comes_along) clause.Take(party);
  }
  clause.TakeLabels();
  if (routine == nullptr) return {reading};
  if (routine->start - routine->now > 60) clause.fit = kPoorFit;
  // "We" are those who leave with the speaker, who may not be the last.
  const Outing* outing = is_us ? OutingMeant(clause, *routine, {setting.speaker}) : nullptr;
  if (outing != nullptr && outing->at < routine->deadline) {
    reading.who = outing->who;
  } else if (is_us || clause.Has("everyone")) {
    reading.cues.insert(Cue::kEveryone);
    reading.who = outing != nullptr && !clause.Has("all|everyone") ? outing->who : routine->present;
  }
  if (!parties.empty() && parties.front().refers == Refers::kKids)
    reading.who = Common(reading.who, routine->present);
  return {reading};
}

Readings ReadDeadline(Clause& clause) {
  const Setting& setting = clause.setting;
  Texts people = TakeSubjects(clause, Topic::kNamedFirst);
  if (people.empty()) people = {setting.speaker};
  // Other times say why: "school starts at nine, so we leave at half eight".
  const int verb = std::max(clause.Find("@leave|out|go|going|off|gone|head|away"), 0);
  for (int at = 0; at < clause.size(); ++at) {
    const bool is_old =
        clause.Follows(at, "from") || clause.Is(at - 2, "starts|start|begins|opens at") > 0;
    const bool comes_first = at < verb && clause.Find("#time|#num", verb) >= 0;
    if (clause.Is(at, "#time|#num") > 0 && (is_old || comes_first) &&
        clause.Find("#time|#num", at + 1) >= 0)
      clause.Take(at);
  }
  clause.TakeLabels();
  const bool is_a_shift = clause.Has("#num|#minutes late|later|early|earlier|sooner|behind");
  const auto time = is_a_shift && !clause.Has("#time") ? std::nullopt : clause.TakeTime();
  const auto minutes = clause.TakeMinutes();
  const std::vector<Days> stretches = clause.TakeDays();
  if (stretches.empty()) return {DeadlineOn(clause, First(setting, true), time, minutes, people)};
  Readings readings;
  for (const Days& stretch : stretches) {
    for (Date date = stretch.first; date <= stretch.last && readings.size() < 7;
         date += std::chrono::days(1)) {
      const auto routine = setting.routine_on ? setting.routine_on(date) : std::nullopt;
      if (!routine && !stretch.IsOne()) continue;
      readings.push_back(DeadlineOn(clause, routine ? &*routine : nullptr, time, minutes, people));
      readings.back().days = Days{date, date};
    }
  }
  return readings.empty() ? Doubting(clause.blank, Lack::kDay) : readings;
}

}  // namespace kept::language
