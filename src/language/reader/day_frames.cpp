// What is said of people's days: no school, other hours, away, ill and back.

#include "language/reader/frames.h"

namespace kept::language {
namespace {

using std::chrono::days;

constexpr int kEvening = 17 * 60;

bool IsWeekend(Date date) { return std::chrono::weekday(date).iso_encoding() > 5; }

// Today until `closes`, and after that the next weekday.
Days NextSchoolDay(const Setting& setting, int closes) {
  Date date = setting.Today() + days(setting.TimeOfDay() >= closes ? 1 : 0);
  while (IsWeekend(date)) date += days(1);
  return {date, date};
}

// "Next week" is its weekdays.
Days Working(Days stretch) {
  if (stretch.fixes != Fixes::kWeek) return stretch;
  while (IsWeekend(stretch.last) && stretch.last > stretch.first) stretch.last -= days(1);
  while (IsWeekend(stretch.first) && stretch.last > stretch.first) stretch.first += days(1);
  return stretch;
}

std::vector<Days> DaysOrEarlier(Clause& clause) {
  std::vector<Days> stretches = clause.TakeDays();
  if (stretches.empty() && !clause.earlier.empty() && clause.earlier.back().days &&
      clause.earlier.back().intent == clause.blank.intent)
    stretches = {*clause.earlier.back().days};
  return stretches;
}

Readings ForEach(const Reading& reading, const std::vector<Days>& stretches) {
  Readings readings(stretches.size(), reading);
  for (std::size_t i = 0; i < stretches.size(); ++i) readings[i].days = stretches[i];
  return readings;
}

// Of the word before "school": "her cousin's school", "Flagstaff schools".
bool MayBeAnothers(const Clause& clause, int at) {
  const Token& word = clause[at];
  if (word.word.size() < 2 || word.IsMark() || clause.is_confirmed || clause[at + 1].follows_pause)
    return false;
  const bool is_a_name = at > 0 && std::isupper(clause.Typed(at, at + 1)[0] & 0xFF) != 0;
  return IsOneOf(word, "@outsider|@stranger|@place|other|another|their") ||
         (is_a_name && !word.is_of_a_title && word.group.empty());
}

// Those that are named. None stands for all.
Reading WithPupils(Clause& clause) {
  Reading reading = clause.blank;
  // "Isla's school is shut".
  const bool is_a_persons = clause.Is(0, "@stranger|@outsider") > 0 ||
                            (clause.EndsInApostropheS(0) && clause.Is(1, "school|class") > 0);
  if (clause.IsOfAStranger() && is_a_persons && clause.ToldWho().empty())
    reading.doubt = Doubt{Lack::kWho};
  if (const int at = clause.Find("@school") - 1; !reading.doubt && MayBeAnothers(clause, at))
    reading.doubt = Doubt{Lack::kLeftOver, clause.Typed(at, at + 2)};
  for (const Party& party : clause.Parties()) {
    const Texts children = Common(party.people, clause.setting.Members(Role::kChild));
    if (party.refers == Refers::kNamed || party.refers == Refers::kOneBefore)
      AddOnce(reading.who, children);
    if (party.refers == Refers::kKids || !children.empty() || IsReporter(clause, party))
      clause.Take(party);
    if (party.people.empty() && party.IsNamed() && party.refers != Refers::kKids &&
        clause.ToldWho().empty())
      reading.doubt = Doubt{Lack::kWho};
  }
  return reading;
}

}  // namespace

Readings ReadDayOff(Clause& clause) {
  const Reading reading = WithPupils(clause);
  // "No school till Thursday" is back on Thursday.
  const bool ends_before =
      (clause.Has("no|not") && clause.Find("#date") == clause.Find("until #date") + 1) ||
      clause.Has("back on? #date");
  std::vector<Days> stretches = DaysOrEarlier(clause);
  if (stretches.empty()) {
    if (clause.Has("halfterm|holidays|break|vacation|days|someday|sometime"))
      return Doubting(reading, Lack::kDay);
    stretches = {NextSchoolDay(clause.setting, 12 * 60)};
  }
  if (clause.Has("one day")) return Doubting(reading, Lack::kDay);
  if (ends_before && !stretches.back().IsOne()) stretches.back().last -= days(1);
  std::ranges::transform(stretches, stretches.begin(), Working);
  return ForEach(reading, stretches);
}

Readings ReadSchoolHours(Clause& clause) {
  Reading reading = WithPupils(clause);
  const bool is_late = reading.intent == "school.late_start";
  if (const auto time = clause.TakeTime()) reading.time = time->NearTo((is_late ? 10 : 13) * 60);
  reading.minutes = clause.TakeMinutes();
  // "School starts at nine" is how it always is.
  if (is_late && reading.time && *reading.time <= 9 * 60 && !clause.Has("@late|later|until|#date"))
    clause.fit = 0;
  std::vector<Days> stretches = DaysOrEarlier(clause);
  if (stretches.empty()) stretches = {NextSchoolDay(clause.setting, (is_late ? 11 : 15) * 60)};
  std::ranges::transform(stretches, stretches.begin(), Working);
  if (stretches.back().fixes == Fixes::kWeek && !clause.Has("all|every"))
    return Doubting(reading, Lack::kDay);
  if (!reading.time && !reading.minutes) reading = Doubting(reading, Lack::kTime).front();
  return ForEach(reading, stretches);
}

Readings ReadAway(Clause& clause) {
  const Setting& setting = clause.setting;
  Reading reading = clause.blank;
  const std::vector<Party> parties = clause.Parties();
  // "They need me in Tulsa".
  const bool is_sent = !parties.empty() && parties.front().people.empty() && clause.Has("me") &&
                       clause.Is(0, "they") > 0;
  reading.who = is_sent ? clause[clause.Find("me")].people : TakeSubjects(clause, Topic::kAnyone);
  if (reading.who.empty() && !clause.IsOfAStranger()) {
    if (parties.empty()) reading.who = clause.Understood();
    if (!parties.empty() && parties.front().refers == Refers::kUs && clause.Has("all")) {
      reading.who = setting.Members(Role::kAdult);
      AddOnce(reading.who, setting.Members(Role::kChild));
    }
  }
  for (const Party& party : parties) {
    const bool is_a_host = clause.Is(party.end, "s") > 0 || clause.Is(party.begin, "#helper") > 0 ||
                           clause.Has("staying|stays|stay|visiting");
    if (clause.IsTaken(party.begin) || !clause.Follows(party.begin, "with|to|taking|visiting"))
      continue;
    if (!is_a_host && !reading.who.empty()) AddOnce(reading.who, party.people);
    clause.Take(party);
  }
  clause.TakeAll("#time");
  const bool is_open =
      clause.Has("from|starting #date") && !clause.Has("to|until|through|back|#days|and");
  // "For two nights next month" says how long, and not when.
  const int date = clause.Find("#date");
  const bool is_vague = clause.Has("sometime|few|some") ||
                        (date >= 0 && !clause[date].days.IsOne() && clause.Has("#days") &&
                         clause[clause.Find("#days")].value < 5);
  std::vector<Days> stretches = DaysOrEarlier(clause);
  if (reading.who.size() == 1 && setting.Is(reading.who.front(), Role::kAdult))
    std::ranges::transform(stretches, stretches.begin(), Working);
  if (reading.who.empty()) reading = Doubting(reading, Lack::kWho).front();
  if (stretches.empty() || is_vague) return Doubting(reading, Lack::kDay);
  if (is_open && stretches.back().IsOne()) reading = Doubting(reading, Lack::kUntil).front();
  const DayPart part = stretches.front().part;
  if (stretches.front().IsOne() && part != DayPart::kAny && part < DayPart::kEvening)
    reading = Doubting(reading, Lack::kRoom).front();
  return ForEach(reading, stretches);
}

Readings ReadSick(Clause& clause) {
  const Setting& setting = clause.setting;
  Reading reading = clause.blank;
  const bool is_ones_own =
      clause.Is(0, "i am|have|feel so|very|a|got|the|off|home|feeling? @sick") > 0;
  reading.who = TakeSubjects(clause, is_ones_own ? Topic::kAnyone : Topic::kNamedFirst);
  if (reading.who.empty() && clause.Parties().empty() &&
      (clause.Has("feeling|calling|taking|down") || !clause.earlier.empty()))
    reading.who = clause.Understood();
  // How it began is no part of the record.
  clause.TakeAll(clause.Has("was|had") && !clause.Has("is|s|has|#date|keeping|staying|still")
                     ? "#time"
                     : "#time|#past");
  const bool is_back_then = clause.Has("back on? #date");
  std::vector<Days> stretches = DaysOrEarlier(clause);
  if (is_back_then && !stretches.back().IsOne()) stretches.back().last -= days(1);
  // Said in the evening, it is of tomorrow too.
  if (stretches.empty())
    stretches = {
        {setting.Today(), setting.Today() + days(setting.TimeOfDay() >= kEvening ? 1 : 0)}};
  std::ranges::transform(stretches, stretches.begin(), Working);
  if (reading.who.empty()) reading = Doubting(reading, Lack::kWho).front();
  return ForEach(reading, stretches);
}

Readings ReadBack(Clause& clause) {
  Reading reading = clause.blank;
  reading.who = TakeSubjects(clause, Topic::kAnyone);
  const auto is_beside = [&](const Party& party) { return clause.IsTaken(party.begin); };
  if (reading.who.empty() && std::ranges::all_of(clause.Parties(), is_beside))
    reading.who = clause.Understood();
  clause.TakeAll("#time|#past|#days");
  const std::vector<Days> stretches = clause.TakeDays();
  const Date first = stretches.empty() ? clause.setting.Today() : stretches.back().first;
  reading.days = Days{first, first};
  // "She is not ill" only denies it.
  if (clause.Has("not @sick") && !clause.Has("anymore|more|now|after|longer")) clause.fit = 0;
  return reading.who.empty() ? Doubting(reading, Lack::kWho) : Readings{reading};
}

}  // namespace kept::language
