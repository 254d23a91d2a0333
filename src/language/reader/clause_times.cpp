// The times, lengths and days of a clause.

#include "core/enum_names.h"
#include "language/reader/clause.h"

namespace kept::language {
namespace {

using std::chrono::days;

constexpr std::string_view kTimeCues =
    "at|by|until|to|from|for|before|after|between|around|about|now|be|is|it|time|leave|leaving|"
    "deadline|than|#date|#repeat|instead";

}  // namespace

bool Clause::IsLength(int at) const {
  const Token& token = (*this)[at];
  if (token.word == "#minutes")
    return Is(at + 1, "ago|away|@meeting|flight|drive|walk|journey") == 0;
  if (token.word != "#num" || token.value < 0 || token.value > 600) return false;
  if (Is(at + 1, "late|behind|over|more|later|longer|early|earlier|sooner|delay|out") > 0)
    return true;
  // "By six" is a time, unless it is by how much.
  const bool is_by_how_much = Follows(at, "by") && (token.value > 12 || token.value % 5 == 0) &&
                              Has("@late|over|back|@overrun|forward") && !Has("there|home");
  return is_by_how_much || (Follows(at, "for|in|another|extra|delayed|over|late|running|me") &&
                            token.value % 5 == 0 && Is(at + 1, "oclock|@small") == 0);
}

std::optional<int> Clause::TakeMinutes() {
  for (int at = 0; at < size(); ++at) {
    if (IsTaken(at) || (*this)[at].is_ruled_out || !IsLength(at)) continue;
    // Of "ten or fifteen minutes", the longer.
    const int other = at + 1 + Is(at + 1, "to|or? maybe?");
    if (Is(other, "#minutes") > 0 && (*this)[other].value > (*this)[at].value)
      Take(std::exchange(at, other));
    const int shorter = at - 1 - Is(at - 1, "to|or");
    if (Is(shorter, "#num") > 0 && (*this)[shorter].value < (*this)[at].value) Take(shorter);
    Take(at);
    return (*this)[at].value;
  }
  return std::nullopt;
}

std::optional<ClockTime> Clause::TakeTime(std::string_view cues) {
  for (const bool takes_bare : {false, true}) {
    for (int at = 0; at < size(); ++at) {
      const Token& token = (*this)[at];
      const auto time = IsOneOf(token, "#time|#num|one") ? AsClockTime(token) : std::nullopt;
      if (!time || IsTaken(at) || token.is_ruled_out || (token.word != "#time" && !takes_bare))
        continue;
      const bool is_counted =
          token.word != "#time" &&
          Is(at + 1, "more|of|st|nd|rd|th|people|#kids|things|day|time|percent") > 0;
      const bool is_cued = cues.empty() ? token.word == "#time" || Follows(at, kTimeCues) ||
                                              Is(at + 1, "sharp|instead|#date|now|to") > 0
                                        : Follows(at, cues);
      if (!is_cued || is_counted) continue;
      Take(at);
      return time;
    }
  }
  return std::nullopt;
}

std::optional<std::pair<ClockTime, ClockTime>> Clause::TakeTimes() {
  for (int at = 0; at < size(); ++at) {
    const int length = Is(at, "#time|#num|one to|until|and about|around? #time|#num|one");
    const auto from = AsClockTime((*this)[at]);
    const auto to = AsClockTime((*this)[at + length - 1]);
    if (length == 0 || !from || !to || IsTaken(at) ||
        (Is(at + 1, "and") > 0 && !Follows(at, "between")))
      continue;
    Take(at, at + length);
    return {{*from, *to}};
  }
  return std::nullopt;
}

void Clause::TakeLabels() {
  for (int at = 0; at < size(); ++at) {
    const bool names =
        Is(at - 1, "the|my|our|his|her|flight|number|gate|platform|route|usual") > 0 ||
        (Is(at + 1, "@transit|@meeting|@flight|@delivery|appointment") > 0 &&
         !(*this)[at + 1].follows_pause && !Follows(at, "until|at|by"));
    const bool is_aside = Is(at, "#minutes") > 0 && !IsLength(at);
    if ((names && Is(at, "#time|#num") > 0) || is_aside || Follows(at, "since")) Take(at);
  }
}

DayPart Clause::PartOfDay() const {
  constexpr auto kWords = Names("morning|#morning|mornings", "lunchtime", "afternoon|#afternoon",
                                "evening|#evening|evenings", "night|#night|overnight");
  for (const Token& token : tokens_) {
    const DayPart part = token.word == "#repeat" ? token.repeat.part : token.days.part;
    if (part != DayPart::kAny && !token.is_ruled_out && token.word != "#past") return part;
  }
  for (std::size_t part = 0; part < kWords.size(); ++part) {
    if (Has(kWords.at(part))) return static_cast<DayPart>(part + 1);
  }
  return DayPart::kAny;
}

int Clause::Settle(ClockTime time, int usual) const {
  const DayPart part = PartOfDay();
  // "Friday night at five" is not in the small hours, as "every night at five" is.
  const bool is_an_evening = part == DayPart::kNight && !Has("#repeat");
  return time.NearTo(part == DayPart::kAny ? usual
                                           : MiddleOf(is_an_evening ? DayPart::kEvening : part));
}

// With the #date or #days at `at`.
void Clause::Extend(std::vector<Days>& stretches, int at) const {
  const Token& token = (*this)[at];
  const Date today = setting.Today();
  if (token.word == "#days") {
    if (stretches.empty()) stretches.push_back({today, today});
    stretches.back().last = stretches.back().first + days(token.value - 1);
    stretches.back().fixes = Fixes::kDate;
    return;
  }
  const int lead = at - Is(at - 1, "on");
  const bool is_an_end =
      (Follows(lead, "until|through") && Is(lead - 2, "me|us|run|go|talk|walk through") == 0) ||
      (!stretches.empty() && Follows(lead, "to|back|returning|home|returns")) ||
      (stretches.size() == 1 && Follows(at, "and") && Has("between"));
  if (stretches.empty() && !is_an_end && !Follows(lead, "back"))
    return stretches.push_back(token.days);
  if (stretches.empty()) stretches.push_back({today, today});
  Days& last = stretches.back();
  if (last.fixes == Fixes::kWeek && token.days.fixes == Fixes::kWeekday) {
    // "Next week, Tuesday to Thursday".
    const Days day = token.days.From(last.first);
    last = {is_an_end ? last.first : day.first, day.last};
    return;
  }
  // In "the 2nd to the 4th of May" the end says which month.
  if (last.IsOne() && token.days.fixes != Fixes::kWeekday &&
      token.days.fixes != Fixes::kDayOfMonth && last.fixes != Fixes::kDayOfYear &&
      token.days.first > last.first &&
      (is_an_end || last.fixes == Fixes::kDayOfMonth || token.days.first - last.first > days(6)))
    last = last.UpTo(token.days.first);
  if (is_an_end) {
    last.last = std::max(last.first, token.days.From(last.last + days(1)).last);
    last.fixes = Fixes::kDate;
  } else if (const Days next = token.days.From(last.first);
             next.first - last.last > days(1) || next.last < last.first) {
    stretches.push_back(next);
  } else {
    last = {std::min(last.first, next.first), std::max(last.last, next.last)};
  }
}

std::vector<Days> Clause::TakeDays() {
  std::vector<Days> stretches;
  // "For a week from Monday" gives its length first.
  for (const std::string_view mark : {"#date", "#days"}) {
    for (int at = 0; at < size(); ++at) {
      if ((*this)[at].word != mark || IsTaken(at) || (*this)[at].is_ruled_out) continue;
      Extend(stretches, at);
      Take(at);
    }
  }
  if (stretches.empty() && !earlier.empty() && earlier.back().days &&
      Has("that|same day|morning|afternoon|evening|night"))
    return {*earlier.back().days};
  return stretches;
}

}  // namespace kept::language
