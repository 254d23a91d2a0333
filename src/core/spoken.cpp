#include "core/spoken.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "core/text.h"

namespace kept {
namespace {

constexpr std::array<std::string_view, 20> kSmallNumbers = {
    "zero",     "one",     "two",     "three",     "four",     "five",    "six",
    "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",  "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
constexpr std::array<std::string_view, 8> kTens = {"twenty", "thirty",  "forty",  "fifty",
                                                   "sixty",  "seventy", "eighty", "ninety"};

bool IsDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool IsLetter(char letter) { return letter >= 'a' && letter <= 'z'; }

double NumberOf(const std::string& word) {
  if (IsDigit(word.front())) return std::min(std::strtod(word.c_str(), nullptr), 1e6);
  if (const auto* small = std::ranges::find(kSmallNumbers, word); small != kSmallNumbers.end()) {
    return static_cast<double>(small - kSmallNumbers.begin());
  }
  const auto* tens = std::ranges::find(kTens, word);
  return tens == kTens.end() ? -1 : static_cast<double>(tens - kTens.begin() + 2) * 10;
}

// Runs of letters, numbers with their decimal point, and the signs that matter here.
std::vector<std::string> Pieces(std::string_view text) {
  std::vector<std::string> pieces;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t length = 0;
    if (IsLetter(rest.front())) {
      while (length < rest.size() && IsLetter(rest[length])) ++length;
    } else if (IsDigit(rest.front())) {
      length = std::min(rest.find_first_not_of("0123456789."), rest.size());
      while (rest[length - 1] == '.') --length;
    } else if (rest.starts_with('$') || rest.starts_with("£") || rest.starts_with("€")) {
      pieces.emplace_back("$");
    } else if (rest.starts_with(':')) {
      length = 1;
    }
    if (length > 0) pieces.emplace_back(rest.substr(0, length));
    at += std::max<std::size_t>(length, 1);
  }
  return pieces;
}

}  // namespace

SpokenText::SpokenText(std::string_view text) {
  for (std::string& word : Pieces(FoldCase(text))) {
    if (Contains({"um", "uh", "er", "erm"}, word)) continue;
    const double number = NumberOf(word);
    const Token& last = At(tokens_.size() - 1);
    const bool spelt = IsLetter(word.front());
    const bool after_tens = std::ranges::count(kTens, last.word) > 0 && spelt && number < 10;
    if (word == "hundred") {
      const double hundreds = std::max(last.number, 1.0) * 100;
      if (last.number > 0) tokens_.pop_back();
      tokens_.push_back({word, hundreds});
    } else if (word == "and" && last.word == "hundred") {
      continue;
    } else if (number > 0 && (after_tens || last.word == "hundred")) {
      tokens_.back() = {word, last.number + number};
    } else if (word == "m" && (last.word == "a" || last.word == "p")) {
      tokens_.back().word += word;
    } else {
      tokens_.push_back({std::move(word), number});
    }
  }
}

const SpokenText::Token& SpokenText::At(std::size_t position) const {
  static const Token kNone;
  return position < tokens_.size() ? tokens_[position] : kNone;
}

bool SpokenText::Is(std::size_t position, std::initializer_list<std::string_view> words) const {
  return std::ranges::count(words, At(position).word) > 0;
}

bool SpokenText::IsWhole(std::size_t position, int least, int most) const {
  const double number = At(position).number;
  return number >= least && number <= most && number == std::floor(number);
}

std::optional<SpokenText::Found> SpokenText::HoursAt(std::size_t position) const {
  std::size_t at = position;
  double hours = At(at).number;
  if (Is(at + 1, {"quarters"}) && hours > 0) {
    hours /= 4;
    ++at;
  } else if (hours < 0) {
    if (!Is(at, {"half", "quarter", "couple", "an", "a", "another", "extra"})) return std::nullopt;
    hours = Is(at, {"half"}) ? 0.5 : Is(at, {"quarter"}) ? 0.25 : Is(at, {"couple"}) ? 2 : 1;
  }
  const auto take_fraction = [&] {
    if (!Is(at + 1, {"and"}) || !Is(at + 2, {"a"}) || !Is(at + 3, {"half", "quarter"})) return;
    hours += Is(at + 3, {"half"}) ? 0.5 : 0.25;
    at += 3;
  };
  take_fraction();
  while (Is(at + 1, {"of", "an", "a", "more", "extra", "good", "whole", "full"})) ++at;
  if (!Is(++at, {"hour", "hours", "hr", "hrs", "h"})) return std::nullopt;
  take_fraction();
  return Found{hours * 60, at + 1};
}

std::optional<SpokenText::Found> SpokenText::LengthAt(std::size_t position) const {
  const std::initializer_list<std::string_view> units = {"minute", "minutes", "min", "mins", "m"};
  if (auto hours = HoursAt(position)) {
    const std::size_t more = hours->end + (Is(hours->end, {"and"}) ? 1 : 0);
    if (IsWhole(more, 1, 59) && !HoursAt(more)) *hours = {hours->value + At(more).number, more + 1};
    return hours;
  }
  const bool couple = Is(position, {"couple"});
  if (At(position).number < 0 && !couple) return std::nullopt;
  std::size_t unit = position + 1;
  while (Is(unit, {"more", "extra", "odd", "or", "so", "of", "ish"})) ++unit;
  // "Running twenty late" leaves the unit out.
  const bool implied = unit == position + 1 && Is(unit, {"late", "behind"}) && !couple;
  if (!Is(unit, units) && !implied) return std::nullopt;
  return Found{couple ? 2 : At(position).number, unit + 1};
}

std::optional<int> SpokenText::Minutes() const {
  std::optional<int> last;
  for (std::size_t at = 0; at < tokens_.size();) {
    const auto time = RelativeTimeAt(at);
    const auto length = time ? std::nullopt : LengthAt(at);
    if (length) last = static_cast<int>(std::lround(length->value));
    at = time ? time->end : length ? length->end : at + 1;
  }
  return last;
}

std::optional<SpokenText::Found> SpokenText::RelativeTimeAt(std::size_t position) const {
  const bool half = Is(position, {"half"});
  if (half && IsWhole(position + 1, 1, 12)) {
    return Found{At(position + 1).number * 60 + 30, position + 2};
  }
  if (!half && !Is(position, {"quarter"}) && !IsWhole(position, 1, 35)) return std::nullopt;
  const double minutes = half ? 30 : Is(position, {"quarter"}) ? 15 : At(position).number;
  const std::size_t link = position + (Is(position + 1, {"minute", "minutes", "mins"}) ? 2 : 1);
  if (!Is(link, {"past", "after", "to", "till", "til", "before"}) || !IsWhole(link + 1, 1, 12) ||
      LengthAt(link + 1)) {
    return std::nullopt;
  }
  // In "from eight to eight fifteen" the second time stands alone.
  if (IsWhole(link + 2, 10, 59) || Is(link + 2, {":", "oh"})) return std::nullopt;
  const double sign = Is(link, {"past", "after"}) ? 1 : -1;
  return Found{At(link + 1).number * 60 + sign * minutes, link + 2};
}

std::optional<SpokenText::Found> SpokenText::PlainTimeAt(std::size_t position) const {
  if (Is(position, {"noon", "midday"})) return Found{12 * 60, position + 1};
  const Token& token = At(position);
  if (token.number < 0 || LengthAt(position) || Is(position - 1, {"$", "flight"})) return {};
  const bool led = Is(position - 1, {"at", "by", "until", "till", "til", "to", "before", "is", "s",
                                     "for", "about", "around", "it", "sorry", "no", "actually"});
  const std::size_t point = token.word.find('.');
  if (point != std::string::npos || (token.word.size() > 2 && IsDigit(token.word.front()) && led)) {
    const bool dotted = point != std::string::npos;
    const auto digits = std::lround(token.number * (dotted ? 100 : 1));
    if (digits >= 2400 || digits % 100 > 59 || (dotted && point + 3 != token.word.size()))
      return {};
    const auto hour = digits / 100;
    return Found{static_cast<double>(hour * 60 + digits % 100), position + 1};
  }
  if (!IsWhole(position, 0, 23)) return std::nullopt;
  const double hour = token.number * 60;
  if (Is(position + 1, {":", "oh", "o", "zero"}) && IsWhole(position + 2, 0, 59)) {
    return Found{hour + At(position + 2).number, position + 3};
  }
  const bool has_minutes = IsWhole(position + 1, 10, 59) || At(position + 1).word.starts_with('0');
  if (has_minutes && !LengthAt(position + 1))
    return Found{hour + At(position + 1).number, position + 2};
  const bool marked = Is(position + 1, {"o", "oclock", "am", "pm"});
  if (!marked && (!led || Is(position + 1, {"dollars", "pounds", "euros"}))) return std::nullopt;
  return Found{hour, position + 1};
}

std::vector<SpokenText::ClockTime> SpokenText::Times() const {
  constexpr int kHalfDay = 12 * 60;
  std::vector<ClockTime> times;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    auto found = RelativeTimeAt(at);
    if (!found) found = PlainTimeAt(at);
    if (!found) continue;
    ClockTime time{static_cast<int>(found->value), false,
                   At(at - (Is(at - 1, {"a"}) ? 2 : 1)).word};
    const bool has_half = Is(found->end, {"am", "pm"}) && time.minutes < kHalfDay + 60;
    if (has_half) time.minutes = time.minutes % kHalfDay + (Is(found->end, {"pm"}) ? kHalfDay : 0);
    time.is_exact = has_half || time.minutes >= kHalfDay || At(at).word.starts_with('0');
    times.push_back(std::move(time));
    at = found->end - 1;
  }
  return times;
}

std::optional<double> SpokenText::Money() const {
  std::optional<double> last;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    const bool is_money =
        Is(at - 1, {"$"}) || Is(at + 1, {"dollars", "bucks", "pounds", "quid", "euros"});
    if (is_money && At(at).number >= 0) last = At(at).number;
  }
  return last;
}

}  // namespace kept
