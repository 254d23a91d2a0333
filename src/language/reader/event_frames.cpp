// What is said of the calendar's events: add, move, cancel, and when.

#include "language/reader/event_match.h"
#include "language/reader/frames.h"

namespace kept::language {
namespace {

using std::chrono::days;

// Times near this lie from 7:30 to 19:29.
constexpr int kMidDay = 13 * 60 + 30;

// Of the words that only ask for it to be added; 0 if there are none there.
int AskingAt(const Clause& clause, int at) {
  constexpr std::string_view kVerbs =
      "@add|put|book|schedule|stick|pop|mark|set|make|enter|note|save|block|slot|jot|chuck|throw|"
      "plan it|that|this|me|us? in|up|down|off|out?";
  return clause.Is(at, {"it|that|this? on|in|to|into|onto my|the|our? family|work|shared? @agenda",
                        "my|the|our family|work? calendar|diary|planner", kVerbs,
                        "a? new? calendar? event|entry for|called|named?", "all day",
                        "can|could you", "thanks"});
}

std::string TitleIn(const Clause& clause) {
  constexpr std::string_view kLoose =
      "a|the|on|at|for|in|from|to|until|and|that|is|it|we|i|have|got|there|s|has|need|so|of|are|am|"
      "will|be";
  std::vector<int> kept;
  for (int at = 0; at < clause.size(); ++at) {
    const bool may_ask = at < 4 || clause[at].follows_pause || clause.Follows(at, "and|so|you") ||
                         clause.Is(at + 1, "it|that|this") > 0 || clause.Is(at, "put|add") > 0 ||
                         clause.Find("@agenda", at) >= 0 ||
                         clause.Is(at, "all|thanks|can|could") > 0;
    if (const int length = may_ask ? AskingAt(clause, at) : 0) {
      at += length - 1;
    } else if (!clause.IsTaken(at) && clause.Is(at, "#morning|#afternoon|#evening|#night") == 0) {
      kept.push_back(at);
    } else {
      while (!kept.empty() &&
             clause.Is(kept.back(), "on|at|for|from|to|until|the|around|about|is") > 0)
        kept.pop_back();
    }
  }
  while (!kept.empty() && clause.Is(kept.back(), kLoose) > 0) kept.pop_back();
  kept.erase(kept.begin(),
             std::ranges::find_if(kept, [&](int at) { return clause.Is(at, kLoose) == 0; }));
  Texts words;
  for (const int at : kept) {
    if (words.empty() || clause[at].to != clause[at - 1].to)
      words.push_back(clause.Typed(at, at + 1));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

int UsualHourOf(const Clause& clause) {
  if (clause.Has("dinner|supper|drinks|movie|cinema|concert|theatre|pub|quiz|show|gig|sleepover"))
    return MiddleOf(DayPart::kEvening) - 120;
  return clause.Has("breakfast|swim|flight|train|parkrun") ? 12 * 60 : kMidDay;
}

Reading WithEvent(Clause& clause, const EventChoice& choice) {
  Reading reading = clause.blank;
  if (!choice.event) {
    const bool is_of_the_calendar = clause.Has("@agenda|@activity|@meeting|@remind|thing");
    clause.fit = is_of_the_calendar ? 1 : kPoorFit;
    return Doubting(reading, Lack::kEvent).front();
  }
  if (!choice.rivals.empty()) return Doubting(reading, Lack::kEvent, choice.rivals).front();
  clause.fit = kGoodFit;
  reading.event = choice.event;
  const Date date =
      std::max(clause.setting.zone.DateOf(choice.event->start), clause.setting.Today());
  reading.days = Days{date, date};
  return reading;
}

// "Eli is ill, so cancel soccer" is of the same day.
EventChoice TakeEventOrCarried(Clause& clause, const std::optional<Days>& on) {
  const Reading* last = clause.earlier.empty() ? nullptr : &clause.earlier.back();
  if (!on && last != nullptr && last->days && last->intent != "event.move") {
    if (EventChoice choice = TakeEvent(clause, last->days); choice.event) return choice;
  }
  EventChoice choice = TakeEvent(clause, on);
  if (!choice.event && clause.Has("it|that"))
    choice.event = last != nullptr ? last->event : clause.setting.event_in_mind;
  return choice;
}

// The day that it moves from, and the day that it moves to, as tokens.
std::pair<int, int> DatesOfMove(Clause& clause) {
  std::vector<int> dates;
  for (int at = 0; at < clause.size(); ++at) {
    if (clause[at].word == "#date") dates.push_back(at);
  }
  // In "to next week, Thursday the 25th", the week adds nothing.
  if (dates.size() > 2 || (dates.size() == 2 && clause.Follows(dates[0], "to"))) {
    std::erase_if(dates, [&](int at) {
      if (!clause[at].days.IsOne() && clause[at].days.fixes == Fixes::kWeek &&
          (at == dates.front() || dates.size() > 2))
        clause.Take(at);
      return clause.IsTaken(at);
    });
  }
  const auto is_old = [&](int at) {
    return clause[at].is_ruled_out || clause.Follows(at, "from|off|was|not") ||
           clause.Is(at - 2, {"not|was on|do|make"}) > 0 || clause.EndsInApostropheS(at);
  };
  if (dates.size() > 1 && is_old(dates[0]) && is_old(dates[1])) return {-1, -1};
  if (dates.size() > 1)
    return is_old(dates[1]) && !is_old(dates[0]) ? std::pair(dates[1], dates[0])
                                                 : std::pair(dates[0], dates[1]);
  if (dates.empty()) return {-1, -1};
  return is_old(dates[0]) ? std::pair(dates[0], -1) : std::pair(-1, dates[0]);
}

void SetNewTime(Clause& clause, Reading& reading) {
  const TimeZone& zone = clause.setting.zone;
  const Event& event = *reading.event;
  const int start = zone.TimeOfDay(event.start);
  const bool is_a_shift =
      clause.Has("#minutes|#num later|earlier|early|late") && !clause.Has("#time");
  auto time = is_a_shift ? std::nullopt : clause.TakeTime("to|until");
  if (!time && !is_a_shift) time = clause.TakeTime();
  if (time) {
    reading.time = clause.Settle(*time, std::clamp(start, 12 * 60, 16 * 60));
  } else if (const auto minutes = clause.TakeMinutes()) {
    const bool is_earlier = clause.Has("earlier|early|forward|up|sooner");
    reading.time = zone.TimeOfDay(event.start + (is_earlier ? -*minutes : *minutes));
  }
  if (const int length = clause.Find("#days"); length >= 0 && !reading.to_date) {
    const bool is_earlier = clause.Has("earlier|forward|up|sooner");
    reading.to_date = reading.days->first + days((is_earlier ? -1 : 1) * clause[length].value);
    clause.Take(length);
  }
}

// "Friday" is that of the event's own week, unless that has gone.
Date NewDate(const Clause& clause, const Days& said, Date old) {
  const Date today = clause.setting.Today();
  const auto offset = std::chrono::weekday(old) - std::chrono::Monday;
  if (said.fixes == Fixes::kWeek) return said.first + offset;
  if (said.fixes != Fixes::kWeekday) return said.first;
  const Date date = said.From(std::max(today, old - offset)).first;
  return date == old && clause.Has("following") ? date + days(7) : date;
}

void SetStartAndLength(Clause& clause, Reading& reading) {
  const auto range = clause.TakeTimes();
  const auto time =
      range ? range->first : clause.TakeTime(clause.Has("at #time|#num|one") ? "at" : "");
  const auto end = range ? range->second : time ? clause.TakeTime("to|until") : std::nullopt;
  if (time) reading.time = clause.Settle(*time, UsualHourOf(clause));
  if (end) {
    // In "3 to 5pm" the end says which half of the day.
    if (end->is_exact) reading.time = time->NearTo(end->minutes - 300);
    reading.minutes =
        (end->NearTo(*reading.time + 361) - *reading.time + kMinutesPerDay) % kMinutesPerDay;
  } else if (time) {
    reading.minutes = clause.TakeMinutes();
  }
}

// With no time, a stretch of days is one event.
Readings OnEachDay(const Setting& setting, const Reading& reading,
                   const std::vector<Days>& stretches) {
  const bool has_time = reading.time.has_value();
  Readings readings;
  for (Days stretch : stretches) {
    if (has_time && stretch.first == setting.Today() && *reading.time <= setting.TimeOfDay())
      stretch = stretch.From(stretch.first + days(1));
    for (Date date = stretch.first;
         date <= (has_time ? std::min(stretch.last, stretch.first + days(6)) : stretch.first);
         date += days(1))
      readings.emplace_back(reading).days = Days{date, has_time ? date : stretch.last};
  }
  return readings;
}

}  // namespace

Readings ReadNewEvent(Clause& clause) {
  Reading reading = clause.blank;
  const Setting& setting = clause.setting;
  SetStartAndLength(clause, reading);
  const bool has_time = reading.time.has_value();
  std::vector<Days> stretches = clause.TakeDays();
  const int told = clause.AnswerTo(Lack::kWords);
  reading.words = Capitalized(told >= 0 ? clause.TypedFrom(told) : TitleIn(clause));
  // News of an event that is there already is likelier a move.
  if (Clause untouched = clause; !clause.Has("@add|@agenda|put|book|schedule|another|new|extra") &&
                                 clause.Has("to|now|instead") && TakeEvent(untouched, {}).event)
    clause.fit = kPoorFit / 2;
  clause.TakeAll("@member");
  if (const int repeat = clause.Find("#repeat"); repeat >= 0)
    return Doubting(reading, Lack::kRoom, {}, clause.Typed(repeat, repeat + 1));
  if (stretches.empty() && has_time && *reading.time > setting.TimeOfDay() && clause.Has("at") &&
      !clause.Has("#past") && !IsNoDate(clause, clause.Find("#num")))
    stretches = {{setting.Today(), setting.Today()}};
  if (stretches.empty() ||
      (has_time && !stretches.front().IsOne() && stretches.front().fixes == Fixes::kWeek))
    return Doubting(reading, Lack::kDay);
  const Readings readings = OnEachDay(setting, reading, stretches);
  const bool is_all_day =
      !stretches.front().IsOne() || clause.Has("all day") ||
      (clause.Has("birthday|anniversary|holiday|day|due|@trip") && !clause.Has("party"));
  if (!has_time && (!is_all_day || stretches.front().fixes == Fixes::kWeek))
    return Doubting(readings.front(), stretches.front().IsOne() ? Lack::kTime : Lack::kDay);
  return reading.words.empty() ? Doubting(readings.front(), Lack::kWords) : readings;
}

Readings ReadMove(Clause& clause) {
  auto [from, to] = DatesOfMove(clause);
  clause.Take(from);
  clause.Take(to);
  EventChoice choice;
  // "Football on Friday is now at three" stays on its day.
  if (from < 0 && to >= 0 && !clause.Follows(to, "to|until|for") && clause[to].days.IsOne() &&
      clause.Has("#time|#num|#minutes|one")) {
    choice = TakeEvent(clause, Days{clause[to].days.first, clause[to].days.first});
    if (choice.event) to = -1;
  }
  if (!choice.event)
    choice = TakeEventOrCarried(clause, from < 0 ? std::nullopt : std::optional(clause[from].days));
  Reading reading = WithEvent(clause, choice);
  if (!reading.event) return {reading};
  if (to >= 0) reading.to_date = NewDate(clause, clause[to].days, reading.days->first);
  SetNewTime(clause, reading);
  const Event& event = *reading.event;
  const int start = clause.setting.zone.TimeOfDay(event.start);
  const bool stays = reading.to_date.value_or(reading.days->first) == reading.days->first &&
                     reading.time.value_or(start) == start;
  if (stays || (to >= 0 && !reading.time && clause[to].days.part != DayPart::kAny &&
                (start < HoursOf(clause[to].days.part).first ||
                 start >= HoursOf(clause[to].days.part).second)))
    return Doubting(reading, Lack::kTime);
  if (!reading.to_date) reading.to_date = reading.days->first;
  if (!reading.time && !event.all_day) reading.time = start;
  return {reading};
}

Readings ReadCancel(Clause& clause) {
  const std::vector<Days> stretches = clause.TakeDays();
  Readings readings;
  for (std::size_t i = 0; i < std::max<std::size_t>(1, stretches.size()); ++i) {
    const auto on = stretches.empty() ? std::nullopt : std::optional(stretches[i]);
    Clause fresh = clause;
    Clause& reader = i + 1 < stretches.size() ? fresh : clause;
    readings.push_back(WithEvent(reader, TakeEventOrCarried(reader, on)));
    if (!readings.back().event && on) readings.back().days = on;
    // "Swimming and piano".
    for (int at = reader.Find("and|or"); at >= 0 && readings.back().event;
         at = reader.Find("and|or", at + 1)) {
      const int next = at + 1 + reader.Is(at + 1, {"@member s", "the|my|his|her"});
      if (NamesSomethingParticular(reader, next))
        readings.push_back(WithEvent(reader, TakeEvent(reader, on)));
    }
  }
  if ((clause.Has("all|every|everything") && !clause.Has("after all")) ||
      (clause.Has("or") && !clause.Has("no|not")))
    return Doubting(readings.front(), Lack::kEvent);
  return readings;
}

Readings ReadWhen(Clause& clause) {
  Reading reading = clause.blank;
  const std::vector<Days> stretches = clause.TakeDays();
  if (!stretches.empty()) reading.days = stretches.front();
  for (const Party& party : clause.Parties()) {
    if (party.IsNamed()) AddOnce(reading.who, party.people);
  }
  reading.event = TakeEvent(clause, reading.days).event;
  if (!reading.event) return {reading};
  clause.fit = kGoodFit;
  const Date date = clause.setting.zone.DateOf(reading.event->start);
  reading.days = Days{date, date};
  return {reading};
}

}  // namespace kept::language
