#include "language/dates.h"

#include <algorithm>
#include <utility>

#include "core/enum_names.h"
#include "language/patterns.h"
#include "language/quantities.h"

namespace kept::language {
namespace {

namespace calendar = std::chrono;
using calendar::days;

constexpr auto kWeekdays =
    Names("sunday|sundays|sun", "monday|mondays|mon", "tuesday|tuesdays|tue|tues",
          "wednesday|wednesdays|wed|weds", "thursday|thursdays|thu|thur|thurs",
          "friday|fridays|fri", "saturday|saturdays|sat");
constexpr auto kMonths =
    Names("january|jan", "february|feb", "march|mar", "april|apr", "may", "june|jun", "july|jul",
          "august|aug", "september|sep|sept", "october|oct", "november|nov", "december|dec");
constexpr auto kDayParts =
    Names("", "morning|mornings|#morning", "lunchtime|lunchtimes",
          "afternoon|afternoons|#afternoon", "evening|evenings|#evening", "night|nights|#night");

class DateGrammar {
 public:
  DateGrammar(Tokens words, Date today, bool writes_month_first)
      : words_(words), today_(today), writes_month_first_(writes_month_first) {}

  std::vector<Token> Read() {
    for (std::size_t at = 0; at < words_.size();) {
      std::size_t end = at;
      const auto add = [&](std::string mark) -> Token& {
        return read_.emplace_back(Merged(words_.subspan(at, end - at), std::move(mark)));
      };
      if (const auto repeat = RepeatAt(end = at)) {
        add("#repeat").repeat = *repeat;
      } else if (auto date = DateAt(end = at)) {
        if (date->part == DayPart::kAny) date->part = PartAt(end);
        add(date->last < today_ ? "#past" : "#date").days = *date;
      } else if (const auto length = LengthAt(end = at)) {
        add("#days").value = *length;
      } else {
        read_.push_back(words_[at]);
        end = at + 1;
      }
      at = end;
    }
    return std::move(read_);
  }

 private:
  // Each of these moves `at` past what it has read. After a failure `at` means nothing.
  bool Take(std::size_t& at, std::initializer_list<std::string_view> patterns) const {
    const std::size_t length = MatchAt(words_, at, patterns);
    at += length;
    return length > 0;
  }
  bool Is(std::size_t at, std::string_view pattern) const {
    return MatchAt(words_, at, pattern) > 0;
  }
  int NumberAt(std::size_t at) const { return at < words_.size() ? Whole(words_[at].word) : -1; }

  // This one leaves `at` alone when it fails.
  std::optional<unsigned> IndexAt(std::size_t& at, std::span<const std::string_view> names) const {
    for (unsigned index = 0; index < names.size() && at < words_.size(); ++index) {
      if (!IsOneOf(words_[at].word, names[index])) continue;
      ++at;
      return index;
    }
    return std::nullopt;
  }

  DayPart PartAt(std::size_t& at) const {
    return static_cast<DayPart>(IndexAt(at, kDayParts).value_or(0));
  }

  std::optional<calendar::weekday> WeekdayAt(std::size_t& at) const {
    const bool is_another_word =
        (Is(at, "sat") && (Is(at - 1, "am|are|still|been|i|we|he|she|they|all") ||
                           Is(at + 1, "down|in|on|here|there|nav|eating|having|outside"))) ||
        (Is(at, "sun") && (Is(at - 1, "the|a") || Is(at + 1, "cream|screen|hat|hats|block")));
    const auto index = is_another_word ? std::nullopt : IndexAt(at, kWeekdays);
    return index ? std::optional(calendar::weekday(*index)) : std::nullopt;
  }

  // "18th" or "twenty first".
  std::optional<unsigned> OrdinalAt(std::size_t& at) const {
    const int number = NumberAt(at);
    if (number >= 1 && number <= 31 && Is(at + 1, "st|nd|rd|th")) return at += 2, number;
    const bool has_tens = number == 20 || number == 30;
    const std::size_t word = at + static_cast<std::size_t>(has_tens);
    const auto& ordinals = TheLexicon().ordinals;
    const auto found = word < words_.size() ? ordinals.find(words_[word].word) : ordinals.end();
    if (found == ordinals.end()) return std::nullopt;
    at = word + 1;
    return found->second + (has_tens ? number : 0);
  }

  std::optional<unsigned> DayNumberAt(std::size_t& at) const {
    if (const auto ordinal = OrdinalAt(at)) return ordinal;
    const int number = NumberAt(at);
    if (number < 1 || number > 31 || Is(at + 1, "#pm|am|oclock|minutes|hours|days|weeks"))
      return std::nullopt;
    return ++at, number;
  }

  std::optional<int> LengthAt(std::size_t& at) const {
    if (Take(at, {"a|the? fortnight"})) return 14;
    if (Is(at - 1, "for") && Take(at, {"the day"})) return 1;
    const int count = Is(at, "a") ? 1 : NumberAt(at);
    if (count < 1 || count > 366) return std::nullopt;
    if (Take(++at, {"more|whole|full? week|weeks"})) return 7 * count;
    // Whoever is away for two nights is back on the third day.
    if (Take(at, {"more? nights"})) return count + 1;
    const bool is_days = !Is(at - 1, "a") && Take(at, {"more? day|days"});
    return is_days ? std::optional(count) : std::nullopt;
  }

  Days One(Date date, Fixes fixes = Fixes::kDate) const { return {date, date, fixes}; }
  Date Coming(calendar::weekday weekday) const {
    return today_ + (weekday - calendar::weekday(today_));
  }
  Date NextMonday() const { return Coming(calendar::Sunday) + days(1); }
  calendar::year_month ThisMonth() const {
    return calendar::year_month_day(today_).year() / calendar::year_month_day(today_).month();
  }

  std::optional<Days> DateAt(std::size_t& at) const {
    for (const auto rule :
         {&DateGrammar::CountedDay, &DateGrammar::RelativeDay, &DateGrammar::NumberedWeekday,
          &DateGrammar::NamedWeekday, &DateGrammar::CalendarDay, &DateGrammar::WrittenDay,
          &DateGrammar::Stretch}) {
      std::size_t end = at;
      if (const auto found = (this->*rule)(end)) return at = end, found;
    }
    return std::nullopt;
  }

  // "In three weeks", "a week on Friday", "two Sundays from now".
  std::optional<Days> CountedDay(std::size_t& at) const {
    if (std::size_t end = at + 1; NumberAt(at) > 0 && NumberAt(at) < 10) {
      if (const auto weekday = WeekdayAt(end); weekday && Take(end, {"from now"}))
        return One(Coming(*weekday) + days(7 * (NumberAt(std::exchange(at, end)) - 1)));
    }
    const bool is_within = Take(at, {"in"});
    const auto length = LengthAt(at);
    if (!length) return std::nullopt;
    if (Take(at, {"ago"})) return One(today_ - days(*length));
    if (Take(at, {"from now", "time"}) || is_within) return One(today_ + days(*length));
    // "For a week from Monday" is a stretch.
    if (!read_.empty() && read_.back().word == "for") return std::nullopt;
    if (!Take(at, {"from|on|after"}) && !Is(at, "today|tomorrow")) return std::nullopt;
    std::size_t end = at;
    auto base = RelativeDay(end);
    if (!base) base = NamedWeekday(end = at);
    at = end;
    return base ? std::optional(One(base->first + days(*length))) : std::nullopt;
  }

  std::optional<Days> RelativeDay(std::size_t& at) const {
    const auto day = [this](int ahead, DayPart part = DayPart::kAny) {
      return Days{today_ + days(ahead), today_ + days(ahead), Fixes::kDate, part};
    };
    if (Take(at, {"today|todays", "the? rest of the day"})) return day(0);
    if (Take(at, {"tonight|tonights"})) return day(0, DayPart::kEvening);
    if (Take(at, {"the? day after tomorrow"})) return day(2);
    if (Take(at, {"the? day before yesterday"})) return day(-2);
    if (Take(at, {"tomorrow|tomorrows"})) return day(1);
    if (Take(at, {"yesterday|yesterdays"})) return day(-1);
    if (Take(at, {"last night|nights"})) return day(-1, DayPart::kNight);
    if (!Take(at, {"this"})) return std::nullopt;
    const DayPart part = PartAt(at);
    return part == DayPart::kAny ? std::nullopt : std::optional(day(0, part));
  }

  std::optional<calendar::year_month> MonthAt(std::size_t& at) const {
    if (Take(at, {"next month"})) return ThisMonth() + calendar::months(1);
    if (Take(at, {"this|the month"})) return ThisMonth();
    const auto index = IndexAt(at, kMonths);
    if (!index) return std::nullopt;
    return ThisMonth() + (calendar::month(*index + 1) - ThisMonth().month());
  }

  // "The first Friday of July".
  std::optional<Days> NumberedWeekday(std::size_t& at) const {
    Take(at, {"the"});
    const auto place = Take(at, {"last"}) ? std::optional(0U) : OrdinalAt(at);
    const auto weekday = place ? WeekdayAt(at) : std::nullopt;
    const auto month = weekday && Take(at, {"of|in"}) ? MonthAt(at) : std::nullopt;
    if (!month || *place > 4) return std::nullopt;
    return One(*place == 0 ? Date(*month / (*weekday)[calendar::last])
                           : Date(*month / (*weekday)[*place]));
  }

  // "Next Friday" is next week's, and on a Sunday next week begins tomorrow.
  std::optional<Days> NamedWeekday(std::size_t& at) const {
    const bool is_last = Take(at, {"last"});
    bool is_next = Take(at, {"next week on?", "next"});
    const bool is_this = Take(at, {"this|the? coming", "this"});
    const auto weekday = WeekdayAt(at);
    if (!weekday) return std::nullopt;
    if (is_last) return One(Coming(*weekday) - days(7));
    std::size_t end = at;
    if (const auto date = DateAfterWeekday(end, *weekday)) return at = end, date;
    const DayPart part = PartAt(at);
    is_next |= Take(at, {"of? next week"});
    const bool is_of_this_week = Take(at, {"of? this week"});
    Days day = One(is_next ? NextMonday() + (*weekday - calendar::Monday) : Coming(*weekday),
                   is_next || is_this || is_of_this_week ? Fixes::kDate : Fixes::kWeekday);
    if (Take(at, {"week", "after next"})) day = One(Coming(*weekday) + days(7));
    day.part = part;
    return day;
  }

  // "Friday the 15th". One that falls on another weekday is left to stand as a second date.
  std::optional<Days> DateAfterWeekday(std::size_t& at, calendar::weekday weekday) const {
    std::size_t end = at;
    auto date = CalendarDay(end);
    if (!date) date = WrittenDay(end = at);
    if (!date) {
      const auto ordinal = OrdinalAt(end = at + MatchAt(words_, at, "the"));
      if (ordinal) date = DayOfMonth(*ordinal);
    }
    if (!date || calendar::weekday(date->first) != weekday) return std::nullopt;
    at = end;
    return One(date->first);
  }

  std::optional<Days> DayOfMonth(unsigned day) const {
    const calendar::year_month_day any = calendar::January / calendar::day(day) / 2000;
    return any.ok() ? std::optional(One(Date(any), Fixes::kDayOfMonth).From(today_)) : std::nullopt;
  }

  std::optional<Days> DayOfYear(unsigned month, unsigned day, int year) const {
    const auto date =
        calendar::year(year > 0 ? year : 2000) / static_cast<int>(month) / static_cast<int>(day);
    if (month > 12 || day > 31 || !date.ok()) return std::nullopt;
    return year > 0 ? One(Date(date)) : One(Date(date), Fixes::kDayOfYear).From(today_);
  }

  int YearAt(std::size_t& at) const {
    const int year = NumberAt(at);
    const bool is_near = std::abs(year - static_cast<int>(ThisMonth().year())) <= 20;
    return is_near && year % 100 != 30 && year % 100 != 45 ? (++at, year) : 0;
  }

  std::optional<Days> CalendarDay(std::size_t& at) const {
    const std::size_t first = at;
    const bool has_article = Take(at, {"the"});
    if (const auto month = IndexAt(at, kMonths)) {
      Take(at, {"the"});
      const auto day = DayNumberAt(at);
      return day ? DayOfYear(*month + 1, *day, YearAt(at)) : std::nullopt;
    }
    std::size_t after_ordinal = at;
    const bool is_ordinal = OrdinalAt(after_ordinal).has_value();
    const auto day = DayNumberAt(at);
    if (!day) return std::nullopt;
    std::size_t end = at + MatchAt(words_, at, "of");
    if (const auto month = Is(end, "may be|have|not|need") ? std::nullopt : IndexAt(end, kMonths))
      return DayOfYear(*month + 1, *day, YearAt(at = end));
    if (const auto month = is_ordinal ? MonthAt(end) : std::nullopt) {
      const calendar::year_month_day date = *month / calendar::day(*day);
      return date.ok() ? (at = end, std::optional(One(Date(date)))) : std::nullopt;
    }
    return StandsAsADay(first, at, has_article, is_ordinal) ? DayOfMonth(*day) : std::nullopt;
  }

  // "On the 25th", or either end of "Feb 9-11". Not "the second one".
  bool StandsAsADay(std::size_t first, std::size_t end, bool has_article, bool is_ordinal) const {
    constexpr std::string_view kLinks = "to|until|through|#dash|and";
    const bool ends_range = read_.size() > 1 && IsOneOf(read_.back(), kLinks) &&
                            read_[read_.size() - 2].word == "#date" &&
                            read_[read_.size() - 2].days.fixes > Fixes::kWeekday;
    std::size_t other = end + 1 + MatchAt(words_, end + 1, "the");
    const bool begins_range = Is(end, kLinks) && DayNumberAt(other) &&
                              IndexAt(other += MatchAt(words_, other, "of"), kMonths);
    // "18 to 21st".
    const bool is_before_an_ordinal = Is(end, "to|until|through|#dash") && !Is(first - 1, "at") &&
                                      NumberAt(end + 1) > NumberAt(first) &&
                                      Is(end + 2, "st|nd|rd|th");
    if (ends_range || begins_range || (!is_ordinal && is_before_an_ordinal)) return true;
    const bool is_cued = Is(first - 1, "on|from|until|through|to|for");
    if (is_ordinal && Is(end - 1, "st|nd|rd|th"))
      return (has_article || is_cued || Is(end, kLinks) || Is(end, "at")) &&
             !Is(end, "grade|birthday|floor|street|avenue|ave|one|time|class|period");
    if (!has_article || (!is_ordinal && !Is(first - 1, "on"))) return false;
    return (end == words_.size() && first > 0) ||
           (end < words_.size() && words_[end].follows_pause) ||
           Is(end, "at|to|until|through|and|for|from|in|is|i|we|so|#fix|because|instead") ||
           (is_cued && !Is(end, "one|day|time|half|floor|train|bus|flight|try|thing|week|bit"));
  }

  // "4/22", "22/4/27" or "2027-04-22".
  std::optional<Days> WrittenDay(std::size_t& at) const {
    const auto number = [&](std::size_t offset) { return NumberAt(at + offset); };
    if (number(0) > 1900 && Is(at + 1, "#dash") && Is(at + 3, "#dash") && number(2) > 0 &&
        number(4) > 0) {
      const auto date = DayOfYear(number(2), number(4), number(0));
      return at += 5, date;
    }
    if (!Is(at + 1, "#slash") || number(0) < 1 || number(2) < 1) return std::nullopt;
    const bool has_year = Is(at + 3, "#slash") && number(4) > 0;
    const int year = has_year ? number(4) % 2000 + 2000 : 0;
    const bool is_month_first = number(0) <= 12 && (writes_month_first_ || number(2) > 12);
    const auto date =
        DayOfYear(number(is_month_first ? 0 : 2), number(is_month_first ? 2 : 0), year);
    return at += has_year ? 5 : 3, date;
  }

  std::optional<Days> Stretch(std::size_t& at) const {
    const Date monday = NextMonday();
    const Date sunday = monday - days(1);
    const auto week = [](Date first) { return Days{first, first + days(6), Fixes::kWeek}; };
    if (Take(at, {"the? week after next"})) return week(monday + days(7));
    if (Take(at, {"all? of? next week|weeks", "this|the coming week", "the week ahead"}))
      return week(monday);
    if (Take(at, {"last week|weeks"})) return week(monday - days(14));
    if (Take(at, {"the? rest|end of the|this week", "all? this|the week|weeks", "all week"}))
      return Days{today_, sunday == today_ ? today_ + days(7) : sunday, Fixes::kWeek};
    if (Take(at, {"next weekend"})) return Days{sunday + days(6), sunday + days(7)};
    if (Take(at, {"last weekend"})) return Days{sunday - days(8), sunday - days(7)};
    if (Take(at, {"this|the|all? coming? weekend|weekends"}))
      return Days{std::max(today_, sunday - days(1)), sunday};
    if (Take(at, {"the? next few days"})) return Days{today_, today_ + days(3)};
    if (std::size_t end = at; Take(end, {"the? next"})) {
      if (const auto length = LengthAt(end))
        return at = end, Days{today_, today_ + days(*length - 1)};
    }
    if (std::size_t end = at; Take(end, {"the? week of|beginning|starting|commencing"})) {
      if (const auto day = DateAt(end))
        return at = end, week(day->first - (calendar::weekday(day->first) - calendar::Monday));
    }
    const auto month = Take(at, {"in"}) || Is(at, "this|next month") ? MonthAt(at) : std::nullopt;
    if (std::size_t end = at; !month || DayNumberAt(end)) return std::nullopt;
    return Days{std::max(today_, Date(*month / 1)), Date(*month / calendar::last)};
  }

  // "Mondays and Thursdays", "Monday to Friday".
  void TakeWeekdays(std::size_t& at, Repeat& repeat) const {
    std::optional<calendar::weekday> previous;
    for (std::size_t end = at; true; end = at) {
      const bool is_range = previous && Take(end, {"to|through|#dash"});
      if (previous) Take(end, {"and? every|on?"});
      const auto weekday = WeekdayAt(end);
      if (!weekday) return;
      for (auto day = is_range ? *previous : *weekday; day != *weekday; ++day)
        repeat.weekdays.set(day.c_encoding());
      repeat.weekdays.set(weekday->c_encoding());
      if (const DayPart part = PartAt(end); part != DayPart::kAny) repeat.part = part;
      previous = weekday;
      at = end;
    }
  }

  std::optional<Repeat> RepeatAt(std::size_t& at) const {
    constexpr unsigned kAll = 0b1111111;
    // "The nightly backup" names a thing.
    if (Is(at - 1, "the|my|our|that|your") && !Is(at, "every|each")) return std::nullopt;
    if (Take(at,
             {"hourly|monthly|yearly|fortnightly", "every|each hour|month|year|fortnight",
              "once|twice a month|year|hours", "twice a day|week", "every other day|week|night?"}))
      return Repeat{.is_irregular = true};
    if (Is(at, "every") && NumberAt(at + 1) > 1 && Is(at + 2, "minutes|hours|days|weeks|months")) {
      at += 3;
      return Repeat{.is_irregular = true};
    }
    if (Take(at, {"nightly|regularly|automatically", "once a night"}))
      return Repeat{kAll, DayPart::kNight};
    if (Take(at, {"daily", "every|each single? day", "once a day"}))
      return Repeat{kAll, PartAt(at)};
    if (Take(at, {"every|each|on? weekday|weekdays"})) return Repeat{0b0111110, PartAt(at)};
    if (Take(at, {"every|each|on? weeknight|weeknights"}))
      return Repeat{0b0111110, DayPart::kNight};
    if (Take(at, {"every|each weekend", "on|at weekends"})) return Repeat{0b1000001};
    Repeat repeat;
    if (Take(at, {"weekly", "every|each week", "once a week"})) {
      std::size_t end = at + MatchAt(words_, at, "on a?");
      TakeWeekdays(end, repeat);
      return at = repeat.weekdays.any() ? end : at, repeat;
    }
    const bool is_every = Take(at, {"every|each single?"});
    if (const DayPart part = is_every ? PartAt(at) : DayPart::kAny; part != DayPart::kAny)
      return Repeat{kAll, part};
    // "Fridays game" has only lost its apostrophe.
    const bool is_cued = Take(at, {"on"}) || Is(at + 1, "at|and|#dash");
    const bool is_plural = is_cued && at < words_.size() && words_[at].word.ends_with("days") &&
                           words_[at].to - words_[at].from == words_[at].word.size();
    if (is_every || is_plural) TakeWeekdays(at, repeat);
    return repeat.weekdays.any() ? std::optional(repeat) : std::nullopt;
  }

  const Tokens words_;
  const Date today_;
  const bool writes_month_first_;
  std::vector<Token> read_;
};

}  // namespace

std::vector<Token> ReadDates(Tokens words, Date today, bool writes_month_first) {
  return DateGrammar(words, today, writes_month_first).Read();
}

Date ParseDay(std::string_view text, Date today, const std::string& place) {
  // In figures, only the one order is beyond doubt.
  if (text.find_first_not_of("0123456789-/. ") == text.npos) return ParseDate(text, place);
  const std::vector<Token> tokens = ReadDates(Normalised(PlainWords(text)), today, true);
  const std::size_t at = MatchAt(tokens, 0, "on");
  if (tokens.size() == at + 1 && IsOneOf(tokens[at], "#date|#past") && tokens[at].days.IsOne() &&
      text.find('/') == text.npos)
    return tokens[at].days.first;
  return ParseDate(text, place);
}

}  // namespace kept::language
