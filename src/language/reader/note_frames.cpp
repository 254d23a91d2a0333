// Reminders and messages, which carry the speaker's own words.

#include "language/reader/frames.h"

namespace kept::language {
namespace {

using std::chrono::days;

constexpr std::string_view kWhenWords =
    "#date|#time|#minutes|#days|#morning|#afternoon|#evening|#night";

// Of a date, a time or a length, with the words that lead to it; 0 if none is there.
int WhenAt(const Clause& clause, int at) {
  const int lead = clause.Is(at, "at|on|in|for|by|around|about around|about|like?");
  if (clause.Is(at + lead, kWhenWords) > 0 || clause.Is(at, "in #num to|about|that") > 0)
    return lead + 1;
  const bool is_an_hour = clause.Is(at + lead, "#num|one") > 0 && AsClockTime(clause[at + lead]) &&
                          (clause.Is(at, "at|for|by|around") > 0 || clause.Is(at - 1, "#date") > 0);
  return is_an_hour ? lead + 1 : 0;
}

int AfterWhen(const Clause& clause, int at) {
  while (const int length = WhenAt(clause, at)) at += length;
  return at;
}

// Where what to be reminded of begins and ends. When it is said stands before it, or else after.
std::pair<int, int> MatterOf(const Clause& clause) {
  const int verb =
      clause.Find("@remind|ping|buzz|remember|forget|tell|text|know|poke|shout|reminding");
  if (verb < 0) return {0, 0};
  int begin = AfterWhen(clause, verb + 1 + clause.Is(verb + 1, "for|to? me|us|@member"));
  // "On Tuesday, not Monday, at five".
  while (clause[begin + 1].is_ruled_out) begin = AfterWhen(clause, begin + 2);
  begin += clause.Is(begin, "to|about|that|of|for|re|saying");
  int first = 0;
  int end = clause.size();
  const bool is_at_the_front = begin == end && verb > 2;
  if (is_at_the_front) {
    first = AfterWhen(clause, 0);
    end = verb - clause.Is(verb - 1, "a") - clause.Is(verb - 2, "set|can|could");
  }
  const auto is_outside = [&](std::string_view marks) {
    const int at = clause.Find(marks);
    return at >= 0 && (is_at_the_front ? clause.Find(marks, verb) >= 0 : at < begin);
  };
  const bool has_time = is_outside("#time|#num|#minutes|one");
  const int start = is_at_the_front ? first : begin;
  for (int at = start; at < end && !has_time; ++at) {
    const int after = AfterWhen(clause, at);
    if (after > at && after + clause.Is(after, "thanks|okay|will|yeah you?") >= end) end = at;
  }
  return {start, std::max(start, end)};
}

void SetWhen(Clause& clause, Reading& reading) {
  const Setting& setting = clause.setting;
  const std::vector<Days> stretches = clause.TakeDays();
  if (!stretches.empty()) reading.days = stretches.front();
  const bool is_today = !reading.days || reading.days->first == setting.Today();
  if (const auto time = clause.TakeTime()) {
    // Today's is the next that it could be. On another day it is by daylight.
    const int usual = is_today ? (setting.TimeOfDay() + 361) % kMinutesPerDay : 12 * 60 + 45;
    reading.time = clause.Settle(
        *time, is_today && setting.TimeOfDay() < 7 * 60 ? std::max(usual, 12 * 60) : usual);
    const Date next = setting.Today() + days(*reading.time <= setting.TimeOfDay() ? 1 : 0);
    const Date date = reading.days ? reading.days->From(next).first : next;
    const bool is_after_midnight =
        *reading.time < 4 * 60 && clause.PartOfDay() >= DayPart::kEvening;
    reading.days = Days{date, date};
    if (is_after_midnight && date < next) reading.days = Days{next, next};
  } else if (const auto minutes =
                 clause.Has("in about|like? #minutes|#num") ? clause.TakeMinutes() : std::nullopt) {
    const Date date = setting.zone.DateOf(setting.now + *minutes);
    reading.days = Days{date, date};
    reading.time = setting.zone.TimeOfDay(setting.now + *minutes);
  }
  if (stretches.size() > 1 || (!stretches.empty() && !stretches.front().IsOne()))
    reading.doubt = Doubt{Lack::kDay};
}

}  // namespace

Readings ReadReminder(Clause& clause) {
  Reading reading = clause.blank;
  auto [begin, end] = MatterOf(clause);
  // An answer to "when?" is no part of it.
  for (const Lack lack : {Lack::kTime, Lack::kDay, Lack::kWords}) {
    if (clause.AnswerTo(lack) >= 0) end = std::min(end, std::max(begin, clause.AnswerTo(lack)));
  }
  for (const Party& party : clause.Parties()) {
    if (!party.IsNamed() || !clause.Follows(party.begin, "@remind|ping")) continue;
    reading.who = party.people;
    clause.Take(party);
  }
  if (reading.who.empty() && !clause.setting.speaker.empty())
    reading.who = {clause.setting.speaker};
  const int told = clause.AnswerTo(Lack::kWords);
  reading.words =
      Capitalized(told >= 0 ? clause.TypedFrom(told) : clause.TypedWithSigns(begin, end));
  const int repeat = clause.Find("#repeat");
  // A time within it may be the only one: "remind me to ring at five about the boiler".
  Clause whole = clause;
  clause.Take(begin, end);
  if (told >= 0) clause.Take(told, clause.size());
  Reading outside = reading;
  SetWhen(clause, outside);
  if (!outside.time && std::ranges::count(whole.tokens(), "#date", &Token::word) <= 1) {
    SetWhen(whole, reading);
    if (reading.time) outside = reading;
  }
  if (repeat >= 0) return Doubting(outside, Lack::kRoom, {}, clause.Typed(repeat, repeat + 1));
  if (clause.AnswerTo(Lack::kDay) < 0 &&
      (clause.Has("me|us on? #past") || IsNoDate(clause, clause.Find("#num"))))
    return Doubting(outside, Lack::kDay);
  if (!outside.time) return Doubting(outside, Lack::kTime);
  return outside.words.empty() ? Doubting(outside, Lack::kWords) : Readings{outside};
}

Readings ReadMessage(Clause& clause) {
  Reading reading = clause.blank;
  int verb = std::max(
      0,
      clause.Find("tell|@message|let|send|ping|email|shoot|drop|notify|inform|warn|ask|pass|give"));
  // "Flick Gran a message".
  if (clause.Is(verb - 2, "@member a") > 0) verb -= 3;
  const std::vector<Party> parties = clause.Parties();
  auto to = std::ranges::find_if(parties, [&](const Party& party) {
    return party.begin > verb && party.refers != Refers::kSpeaker && party.refers != Refers::kUs;
  });
  const int near =
      verb + 1 +
      clause.Is(verb + 1, "a|the? quick|little? @message|note|email|line|word? on|off? to?");
  const bool is_addressed =
      to != parties.end() && (to->begin <= near || clause.Follows(to->begin, "to"));
  int begin = is_addressed ? to->end : verb + 2;
  if (is_addressed) reading.who = to->people;
  if (Texts told = clause.ToldWho(); !told.empty()) reading.who = std::move(told);
  begin += clause.Is(begin, "a quick? @message|note|email|line|heads up?");
  begin += clause.Is(begin, "know");
  begin +=
      clause.Is(begin, {"and? say|saying|tell him|her|them? that?", "to say that?", "that|to"});
  const int told = clause.AnswerTo(Lack::kWords);
  if (told >= 0) {
    reading.words = clause.TypedFrom(told);
  } else if (begin < clause.size() && begin != clause.AnswerTo(Lack::kWho)) {
    reading.words = clause.TypedFrom(begin);
  } else if (verb > 2 || !clause.earlier.empty()) {
    // "Eli is ill, let Mike know".
    reading.words = clause.earlier.empty()
                        ? clause.TypedBefore(verb - clause.Is(verb - 1, "so|and"))
                        : clause.earlier.back().text;
    clause.Take(0, verb);
  }
  reading.words = Capitalized(reading.words);
  clause.Take(std::min(verb + 1, begin), clause.size());
  if (reading.who.empty()) return Doubting(reading, Lack::kWho);
  return reading.words.empty() ? Doubting(reading, Lack::kWords) : Readings{reading};
}

}  // namespace kept::language
