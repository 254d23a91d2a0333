#include "language/quantities.h"

#include <cmath>
#include <optional>

#include "core/enum_names.h"
#include "language/patterns.h"
#include "language/times.h"

namespace kept::language {
namespace {

constexpr int kNoon = 12 * 60;

constexpr auto kHalves = Names("#morning", "lunchtime", "#afternoon", "#evening", "#night");

bool IsHour(int number) { return number >= 1 && number <= 12; }
bool IsMinuteOfHour(const std::string& word) {
  return word.size() == 2 && Whole(word) >= 0 && Whole(word) < 60;
}

class Grammar {
 public:
  struct Quantity {
    std::size_t end = 0;
    int value = 0;
    bool is_exact = false;
  };
  using Found = std::optional<Quantity>;

  explicit Grammar(Tokens words) : words_(words) {}

  // In cents. The currency's name stays a word.
  Found Money(std::size_t at) const {
    const bool is_signed = At(at - 1) == kMoneySign;
    const bool is_named = Contains({"dollars", "bucks", "pounds", "quid", "euros"}, At(at + 1));
    if ((!is_signed && !is_named) || !IsNumber(at)) return {};
    return Quantity{at + 1, static_cast<int>(std::lround(std::min(NumberAt(at), 1e6) * 100))};
  }

  Found Length(std::size_t at) const {
    const bool is_number = IsNumber(at);
    double count = is_number ? NumberAt(at) : 1;
    if ((!is_number && At(at) != "a") || count > 9999) return {};
    std::size_t next = at + 1;
    if (Take(next, "andahalf")) count += 0.5;
    if (!Take(next, "more") && !Take(next, "extra")) Take(next, "odd");
    if (is_number && (Take(next, "minutes") || Take(next, "m") || TakeMisheardMinutes(next)))
      return Quantity{next, static_cast<int>(std::lround(count))};
    if (!Take(next, "hours")) return {};
    const Quantity hours{next, static_cast<int>(std::lround(count * 60))};
    if (Take(next, "andahalf")) return Quantity{next, hours.value + 30};
    Take(next, "and");
    const int extra = Whole(At(next++));
    if (extra < 1 || extra > 59 || At(next) == "hours") return hours;
    if (!Take(next, "minutes")) Take(next, "m");
    return Quantity{next, hours.value + extra};
  }

  Found Time(std::size_t at) const {
    Found time = RelativeTime(at);
    if (!time) time = PlainTime(at);
    if (!time) return {};
    Take(time->end, "oclock");
    // In "13:05 pm" the half of the day is left over.
    if (IsOneOf(At(time->end), "#pm|#am|am") && time->value < kNoon + 60)
      *time = {time->end + 1, time->value % kNoon + (At(time->end) == "#pm" ? kNoon : 0), true};
    for (std::size_t part = 0; part < kHalves.size(); ++part) {
      if (!Take(time->end, kHalves.at(part))) continue;
      const ClockTime said{time->value, time->is_exact};
      *time = {time->end, said.NearTo(MiddleOf(static_cast<DayPart>(part + 1))), true};
    }
    return time;
  }

 private:
  const std::string& At(std::size_t at) const {
    static const std::string kNothing;
    return at < words_.size() ? words_[at].word : kNothing;
  }

  bool Take(std::size_t& at, std::string_view word) const {
    if (At(at) != word) return false;
    ++at;
    return true;
  }

  // A recogniser writes "mins" as "men" or "men's".
  bool TakeMisheardMinutes(std::size_t& at) const {
    return (At(at + 1).empty() || IsOneOf(At(at + 1), "late|early|later|earlier|behind")) &&
           (Take(at, "men") || Take(at, "mens"));
  }

  bool IsNumber(std::size_t at) const {
    return !At(at).empty() && At(at) != "." &&
           At(at).find_first_not_of("0123456789.") == std::string::npos;
  }
  double NumberAt(std::size_t at) const { return std::strtod(At(at).c_str(), nullptr); }
  bool IsUnit(std::size_t at) const { return At(at) == "minutes" || At(at) == "hours"; }
  bool StartsMinuteOfHour(std::size_t at) const {
    return IsMinuteOfHour(At(at)) && !IsUnit(at + 1) && !words_[at].follows_pause;
  }

  Found RelativeTime(std::size_t at) const {
    if (At(at) == "half" && IsHour(Whole(At(at + 1))))
      return Quantity{at + 2, Whole(At(at + 1)) * 60 + 30};
    const int offset = At(at) == "quarter" ? 15 : At(at) == "half" ? 30 : Whole(At(at));
    std::size_t link = at + 1;
    const bool has_unit = Take(link, "minutes");
    std::string hour_text = At(link + 1);
    if (hour_text.ends_with(":00")) hour_text.resize(hour_text.size() - 3);
    const int hour = Whole(hour_text);
    if (offset < 1 || offset > 40 || !IsHour(hour) || IsUnit(link + 2) ||
        StartsMinuteOfHour(link + 2))
      return {};
    if (At(link) == "past" || At(link) == "after") return Quantity{link + 2, hour * 60 + offset};
    // "From seven to eight" is two times.
    const bool is_round = has_unit || offset % 5 == 0;
    // And so is "Saturday ten to twelve", where "Tuesday ten to five" would be a long one.
    const bool is_short = (hour + 12 - offset) % 12 <= 4;
    const bool is_range =
        !has_unit && At(at) != "quarter" && offset <= 12 && !IsOneOf(At(link + 2), "to|until") &&
        (!is_round || IsOneOf(At(at - 1), "from|between") || (At(at - 1) == "#date" && is_short));
    // A recogniser writes "till twenty to eight" as "till 20-8".
    const bool is_dashed = At(link) == "#dash" && offset > 12 && IsOneOf(At(at - 1), "until|at|by");
    const bool is_before = At(link) == "to" || At(link) == "before" || is_dashed ||
                           (!has_unit && (At(link) == "until" || At(link) == "of"));
    if (is_range || !is_before) return {};
    return Quantity{link + 2, (hour == 1 ? 13 : hour) * 60 - offset};
  }

  // "At 14h30" is a time, where "2h30 late" is a length.
  Found WithAnH(std::size_t at) const {
    const int hour = Whole(At(at));
    if (hour < 5 || hour > 23 || At(at + 1) != "hours" || words_[at + 1].from != words_[at].from ||
        !IsOneOf(At(at - 1), "at|until|to|#date"))
      return {};
    const bool has_minutes = IsMinuteOfHour(At(at + 2)) && words_[at + 2].from == words_[at].from;
    return Quantity{at + (has_minutes ? 3 : 2), hour * 60 + (has_minutes ? Whole(At(at + 2)) : 0),
                    true};
  }

  Found PlainTime(std::size_t at) const {
    const std::string& word = At(at);
    const std::size_t colon = word.find_first_of(":.");
    const int hour = Whole(word.substr(0, colon));
    if (const Found written = WithAnH(at)) return written;
    if (hour < 0 || IsUnit(at + 1)) return {};
    const auto time = [&](std::size_t end, int value) {
      return Quantity{end, value, value >= kNoon + 60 || word.starts_with('0')};
    };
    if (colon != std::string::npos) {
      std::string minute = word.substr(colon + 1);
      if (minute.size() == 5 && minute.ends_with(":00")) minute.resize(2);
      return hour < 24 && IsMinuteOfHour(minute) ? Found(time(at + 1, hour * 60 + Whole(minute)))
                                                 : Found();
    }
    if (hour <= 12 && StartsMinuteOfHour(at + 1) && !RelativeTime(at + 1))
      return time(at + 2, hour * 60 + Whole(At(at + 1)));
    // A recogniser may write 10:05 as "10-05".
    if (hour <= 12 && At(at + 1) == "#dash" && IsMinuteOfHour(At(at + 2)) &&
        At(at + 2).starts_with('0'))
      return time(at + 3, hour * 60 + Whole(At(at + 2)));
    const bool is_marked =
        IsOneOf(At(at + 1), "oclock|#am|#pm|#morning|#afternoon|#evening|#night") ||
        (At(at + 1) == "am" && At(at + 2) != "i");
    return is_marked && BareClock(hour) >= 0 ? Found(time(at + 1, BareClock(hour))) : Found();
  }

  const Tokens words_;
};

}  // namespace

std::vector<Token> ReadQuantities(Tokens words) {
  const Grammar grammar(words);
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < words.size(); ++at) {
    Token token = words[at];
    const auto money = grammar.Money(at);
    const auto time = money ? std::nullopt : grammar.Time(at);
    if (money) {
      token.word = "#num";
      token.cents = money->value;
    } else if (const auto found = time ? time : grammar.Length(at)) {
      token = Merged(words.subspan(at, found->end - at), time ? "#time" : "#minutes");
      token.value = found->value;
      token.is_exact = found->is_exact;
      at = found->end - 1;
    } else if (token.word == "#dash") {
      token.word = "to";
    } else if (token.word.front() >= '0' && token.word.front() <= '9') {
      token.value = Whole(token.word);
      token.word = token.word == "1" ? "one" : "#num";
    }
    if (token.word != kMoneySign) tokens.push_back(std::move(token));
  }
  return tokens;
}

int Whole(const std::string& word) {
  const bool is_whole =
      !word.empty() && word.size() <= 4 && word.find_first_not_of("0123456789") == word.npos;
  return is_whole ? std::stoi(word) : -1;
}

int BareClock(int number) {
  if (IsHour(number)) return number * 60;
  return number >= 100 && number < 2400 && number % 100 < 60 ? number / 100 * 60 + number % 100
                                                             : -1;
}

}  // namespace kept::language
