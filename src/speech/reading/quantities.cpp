// The grammar of lengths and times of day.

#include <cmath>
#include <optional>

#include "core/text.h"
#include "reading/tokens.h"

namespace kept::speech {
namespace {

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
    int minutes = 0;
  };
  using Found = std::optional<Quantity>;

  explicit Grammar(const Texts& words) : words_(words) {}

  Found Length(std::size_t at) const {
    const bool is_number =
        At(at).find_first_not_of("0123456789.") == std::string::npos && At(at) != ".";
    double count = is_number ? std::strtod(At(at).c_str(), nullptr) : 1;
    if ((!is_number && At(at) != "a") || count > 9999) return {};
    std::size_t next = at + 1;
    if (Take(next, "andahalf")) count += 0.5;
    if (!Take(next, "more")) Take(next, "extra");
    if (is_number && Take(next, "minutes"))
      return Quantity{next, static_cast<int>(std::lround(count))};
    if (!Take(next, "hours")) return {};
    const Quantity hours{next, static_cast<int>(std::lround(count * 60))};
    if (Take(next, "andahalf")) return Quantity{next, hours.minutes + 30};
    Take(next, "and");
    const int extra = Whole(At(next++));
    if (extra < 1 || extra > 59 || At(next) == "hours") return hours;
    Take(next, "minutes");
    return Quantity{next, hours.minutes + extra};
  }

  Found Time(std::size_t at) const {
    Found time = RelativeTime(at);
    if (!time) time = PlainTime(at);
    if (!time) return {};
    Take(time->end, "oclock");
    if (Take(time->end, "#pm")) {
      if (time->minutes < 720) time->minutes += 720;
    } else if ((Take(time->end, "#am") || Take(time->end, "am")) && time->minutes / 60 == 12) {
      time->minutes -= 720;
    }
    return time;
  }

 private:
  const std::string& At(std::size_t at) const {
    static const std::string kNothing;
    return at < words_.size() ? words_[at] : kNothing;
  }
  bool Take(std::size_t& at, std::string_view word) const {
    if (At(at) != word) return false;
    ++at;
    return true;
  }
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
    const std::size_t colon = At(at).find_first_of(":.");
    const int hour = Whole(At(at).substr(0, colon));
    if (hour < 0 || IsUnit(at + 1)) return {};
    if (colon != std::string::npos) {
      const std::string minute = At(at).substr(colon + 1);
      return hour < 24 && IsMinuteOfHour(minute) ? Found({at + 1, hour * 60 + Whole(minute)})
                                                 : Found();
    }
    if (hour <= 12 && StartsMinuteOfHour(at + 1) && !RelativeTime(at + 1))
      return Quantity{at + 2, hour * 60 + Whole(At(at + 1))};
    const bool is_marked =
        Contains({"oclock", "#am", "#pm"}, At(at + 1)) || (At(at + 1) == "am" && At(at + 2) != "i");
    return is_marked && BareClock(hour) >= 0 ? Found({at + 1, BareClock(hour)}) : Found();
  }

  const Texts& words_;
};

}  // namespace

std::vector<Token> ReadQuantities(const Texts& words) {
  const Grammar grammar(words);
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    const auto time = grammar.Time(at);
    if (const auto found = time ? time : grammar.Length(at)) {
      tokens.push_back({time ? "#time" : "#minutes", found->minutes});
      at = found->end - 1;
    } else if (word.front() >= '0' && word.front() <= '9') {
      tokens.push_back({word == "1" ? "one" : "#num", Whole(word)});
    } else if (word != "#fix" || tokens.empty() || tokens.back().word != "#fix") {
      tokens.push_back({word});
    }
  }
  return tokens;
}

int BareClock(int number) {
  if (IsHour(number)) return number * 60;
  return number >= 100 && number < 2400 && number % 100 < 60 ? number / 100 * 60 + number % 100
                                                             : -1;
}

}  // namespace kept::speech
