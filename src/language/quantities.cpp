#include "language/quantities.h"

#include <cmath>
#include <optional>

namespace kept::language {
namespace {

constexpr int kNoon = 12 * 60;

// -1 unless it is one to four digits.
int Whole(const std::string& word) {
  const bool is_whole =
      !word.empty() && word.size() <= 4 && word.find_first_not_of("0123456789") == word.npos;
  return is_whole ? std::stoi(word) : -1;
}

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
    if (is_number && (Take(next, "minutes") || Take(next, "m")))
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
    if (time->value >= kNoon + 60) return time;
    const bool is_pm = Take(time->end, "#pm");
    if (is_pm || Take(time->end, "#am") || Take(time->end, "am"))
      *time = {time->end, time->value % kNoon + (is_pm ? kNoon : 0), true};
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

  bool IsNumber(std::size_t at) const {
    return !At(at).empty() && At(at) != "." &&
           At(at).find_first_not_of("0123456789.") == std::string::npos;
  }
  double NumberAt(std::size_t at) const { return std::strtod(At(at).c_str(), nullptr); }
  bool IsUnit(std::size_t at) const { return At(at) == "minutes" || At(at) == "hours"; }
  bool StartsMinuteOfHour(std::size_t at) const {
    return IsMinuteOfHour(At(at)) && !IsUnit(at + 1);
  }

  Found RelativeTime(std::size_t at) const {
    if (At(at) == "half" && IsHour(Whole(At(at + 1))))
      return Quantity{at + 2, Whole(At(at + 1)) * 60 + 30};
    const int offset = At(at) == "quarter" ? 15 : At(at) == "half" ? 30 : Whole(At(at));
    std::size_t link = at + 1;
    const bool has_unit = Take(link, "minutes");
    const int hour = Whole(At(link + 1));
    if (offset < 1 || offset > 40 || !IsHour(hour) || IsUnit(link + 2) ||
        StartsMinuteOfHour(link + 2))
      return {};
    if (At(link) == "past" || At(link) == "after") return Quantity{link + 2, hour * 60 + offset};
    // "From seven to eight" is two times.
    const bool is_range = At(at - 1) == "from" && !has_unit && At(at) != "quarter" &&
                          At(link + 2) != At(link) && At(link + 2) != "to";
    const bool is_before = At(link) == "to" || At(link) == "before" ||
                           (!has_unit && (At(link) == "until" || At(link) == "of"));
    if (is_range || !is_before) return {};
    return Quantity{link + 2, (hour == 1 ? 13 : hour) * 60 - offset};
  }

  Found PlainTime(std::size_t at) const {
    const std::string& word = At(at);
    const std::size_t colon = word.find_first_of(":.");
    const int hour = Whole(word.substr(0, colon));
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
    const bool is_marked =
        Contains({"oclock", "#am", "#pm"}, At(at + 1)) || (At(at + 1) == "am" && At(at + 2) != "i");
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
      at = found->end - 1;
      token = {
          time ? "#time" : "#minutes", found->value, "", token.from, words[at].to, found->is_exact};
    } else if (token.word.front() >= '0' && token.word.front() <= '9') {
      token.value = Whole(token.word);
      token.word = token.word == "1" ? "one" : "#num";
    }
    const bool repeats_fix =
        token.word == "#fix" && !tokens.empty() && tokens.back().word == "#fix";
    if (token.word != kMoneySign && !repeats_fix) tokens.push_back(std::move(token));
  }
  return tokens;
}

int BareClock(int number) {
  if (IsHour(number)) return number * 60;
  return number >= 100 && number < 2400 && number % 100 < 60 ? number / 100 * 60 + number % 100
                                                             : -1;
}

}  // namespace kept::language
