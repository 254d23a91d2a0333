#include "chores/planning/past_dates.h"

#include "core/text.h"

namespace kept::chores {
namespace {

constexpr auto kMonths = Names("january", "february", "march", "april", "may", "june", "july",
                               "august", "september", "october", "november", "december");
constexpr auto kBeforeADate = Names("from|on|of|as|taken");

bool IsIsoDate(const std::string& text) {
  return text.size() == 10 && text[4] == '-' && text[7] == '-' &&
         text.find_first_not_of("0123456789-") == std::string::npos;
}

bool NamesTheDay(Words words, Date date, Date today) {
  const std::chrono::year_month_day day(date);
  const std::string_view month = kMonths.at(static_cast<unsigned>(day.month()) - 1);
  std::vector<std::string> said;
  for (const Word& word : words) {
    const bool is_number = word.folded.find_first_of("0123456789") == 0;
    if (Contains({"the", "of", "last", "st", "nd", "rd", "th"}, word.folded)) continue;
    said.push_back(is_number ? word.folded.substr(0, word.folded.find_first_of("snrt"))
                             : word.folded);
  }
  if (said.size() == 2) {
    return Contains(said, std::string(month)) &&
           Contains(said, std::to_string(static_cast<unsigned>(day.day())));
  }
  const std::string name = date == today                          ? "today"
                           : date == today - std::chrono::days(1) ? "yesterday"
                                                                  : "";
  return said.size() == 1 && (said[0] == name || said[0] == FoldCase(WeekdayName(date)));
}

}  // namespace

std::optional<std::string> TakePastDate(Words& words, Date today) {
  if (!words.empty() && IsIsoDate(words.back().text)) {
    std::string date = words.back().text;
    words = DropTrailing(words.first(words.size() - 1), kBeforeADate);
    return date;
  }
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!Match("from|on", words.subspan(at, 1))) continue;
    for (Date date = today; date > today - std::chrono::days(366); date -= std::chrono::days(1)) {
      if (!NamesTheDay(words.subspan(at + 1), date, today)) continue;
      words = DropTrailing(words.first(at), kBeforeADate);
      return FormatDate(date);
    }
  }
  return std::nullopt;
}

}  // namespace kept::chores
