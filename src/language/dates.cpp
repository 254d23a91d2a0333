#include "language/dates.h"

#include <algorithm>

#include "core/error.h"
#include "language/patterns.h"

namespace kept::language {
namespace {

using std::chrono::days;

constexpr auto kWeekdays =
    Names("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday");
constexpr auto kMonths = Names("january", "february", "march", "april", "may", "june", "july",
                               "august", "september", "october", "november", "december");

// How many words the first of the patterns takes that the words begin with; 0 if none does.
std::size_t Begins(Phrase words, std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    const auto count = static_cast<std::size_t>(std::ranges::count(pattern, ' ')) + 1;
    if (count <= words.size() && Match(pattern, words.first(count))) return count;
  }
  return 0;
}

// Its place in `names`, with or without an "s".
std::optional<unsigned> IndexAt(Phrase words, std::size_t at,
                                std::span<const std::string_view> names) {
  for (unsigned i = 0; i < names.size() && at < words.size() && !words[at].quoted; ++i) {
    if (words[at].folded == names[i] || words[at].folded == fmt::format("{}s", names[i])) return i;
  }
  return std::nullopt;
}

// "18" or "18th".
std::optional<unsigned> DayOfMonthAt(Phrase words, std::size_t at) {
  const auto parts = PartsOf(at < words.size() ? std::string_view(words[at].folded) : "");
  const bool is_ordinal = parts.size() == 2 && Contains({"st", "nd", "rd", "th"}, parts[1]);
  if ((parts.size() != 1 && !is_ordinal) || parts[0].size() > 2 ||
      std::isdigit(parts[0][0] & 0xFF) == 0)
    return std::nullopt;
  return std::stoul(std::string(parts[0]));
}

std::optional<Days> Nearest(Date today, Tense tense, std::size_t words,
                            const std::function<bool(Date)>& fits) {
  for (int distance = 0; distance <= 366; ++distance) {
    const Date date = today + days(tense == Tense::kComing ? distance : -distance);
    if (fits(date)) return Days{date, date, words};
  }
  return std::nullopt;
}

std::optional<Days> NamedDay(Phrase words, Date today, Tense tense) {
  const std::size_t last = Begins(words, {"last"});
  if (const auto weekday = IndexAt(words, last, kWeekdays)) {
    return Nearest(last > 0 ? today - days(1) : today, last > 0 ? Tense::kPast : tense, last + 1,
                   [&](Date date) { return std::chrono::weekday(date).c_encoding() == *weekday; });
  }
  std::size_t at = Begins(words, {"the"});
  auto day = DayOfMonthAt(words, at);
  if (day) at += 1 + Begins(words.subspan(at + 1), {"of"});
  const auto month = IndexAt(words, at++, kMonths);
  if (month && !day) {
    at += Begins(words.subspan(at), {"the"});
    day = DayOfMonthAt(words, at++);
  }
  if (!month || !day) return std::nullopt;
  return Nearest(today, tense, at, [&](Date date) {
    const std::chrono::year_month_day named(date);
    return named.month() == std::chrono::month(*month + 1) && named.day() == std::chrono::day(*day);
  });
}

std::optional<Days> WrittenDate(const Word& word) {
  const std::string& text = word.text;
  if (text.size() != 10 || text[4] != '-' || text[7] != '-' ||
      text.find_first_not_of("0123456789-") != text.npos)
    return std::nullopt;
  const Date date = ParseDate(text, "date");
  return Days{date, date, 1};
}

}  // namespace

std::optional<Days> DaysAt(Phrase words, Date today, Tense tense) {
  if (words.empty()) return std::nullopt;
  const Date sunday = today + (std::chrono::Sunday - std::chrono::weekday(today));
  const auto day = [&](int ahead) { return Days{today + days(ahead), today + days(ahead)}; };
  for (auto [count, meant] :
       {std::pair{
            Begins(words, {"today|todays|tonight|tonights", "this morning|afternoon|evening"}),
            day(0)},
        {Begins(words, {"the day after tomorrow"}), day(2)},
        {Begins(words, {"tomorrow|tomorrows"}), day(1)},
        {Begins(words, {"yesterday|yesterdays", "last night"}), day(-1)},
        {Begins(words, {"next week|weeks"}), {sunday + days(1), sunday + days(7)}},
        {Begins(words, {"week"}), {today, sunday == today ? today + days(7) : sunday}},
        {Begins(words, {"weekend"}), {std::max(today, sunday - days(1)), sunday}}}) {
    meant.words = count;
    if (count > 0) return meant;
  }
  const auto written = WrittenDate(words.front());
  return written ? written : NamedDay(words, today, tense);
}

std::optional<Days> DaysIn(std::string_view text, Date today, Tense tense) {
  const std::vector<Word> words = Tokenise(text);
  std::optional<Days> last;
  for (std::size_t at = 0; at < words.size();) {
    const auto found = DaysAt(Phrase(words).subspan(at), today, tense);
    if (found) last = found;
    at += found ? found->words : 1;
  }
  return last;
}

std::optional<Repeat> RepeatAt(Phrase words) {
  if (const std::size_t count =
          Begins(words, {"nightly|daily|regularly|automatically", "every|each night|day|evening",
                         "once a day|night", "every single night|day"}))
    return Repeat{Period::kNightly, {}, count};
  if (const std::size_t count = Begins(words, {"weekly", "every|each week", "once a week"}))
    return Repeat{Period::kWeekly, {}, count};
  if (const auto weekday = IndexAt(words, 1, kWeekdays)) {
    const bool repeats = Begins(words, {"every|each"}) > 0 ||
                         (Begins(words, {"on"}) > 0 && words[1].folded.ends_with('s'));
    if (repeats)
      return Repeat{Period::kWeekly, std::chrono::weekday(*weekday),
                    2 + Begins(words.subspan(2), {"night|morning|evening"})};
  }
  const std::size_t count =
      Begins(words, {"hourly|monthly", "every|each hour|month|year|morning|other"});
  return count > 0 ? std::optional(Repeat{Period::kOther, {}, count}) : std::nullopt;
}

}  // namespace kept::language
