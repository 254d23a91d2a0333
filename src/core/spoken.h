#pragma once

// Lengths, times and amounts in a sentence, as people type them and recognisers write them. Where a
// sentence holds several, the last counts, since that is how people correct themselves.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kept {

class SpokenText {
 public:
  explicit SpokenText(std::string_view text);

  // "25 minutes", "an hour and a half", "three quarters of an hour", "1h30".
  std::optional<int> Minutes() const;

  struct ClockTime {
    int minutes = 0;        // after midnight
    bool is_exact = false;  // otherwise it may as well be twelve hours later
    std::string after;      // the word before it: "by", "until"
  };
  // "7:45", "half seven", "ten to eight", "eight oh five", "at 8", "6 pm".
  std::vector<ClockTime> Times() const;

  // "$25", "20 pounds".
  std::optional<double> Money() const;

 private:
  struct Token {
    std::string word;
    double number = -1;  // negative for a word that is none
  };
  // A value, and the position after its last token.
  struct Found {
    double value = 0;
    std::size_t end = 0;
  };

  const Token& At(std::size_t position) const;
  bool Is(std::size_t position, std::initializer_list<std::string_view> words) const;
  bool IsWhole(std::size_t position, int least, int most) const;
  std::optional<Found> HoursAt(std::size_t position) const;
  std::optional<Found> LengthAt(std::size_t position) const;
  std::optional<Found> RelativeTimeAt(std::size_t position) const;
  std::optional<Found> PlainTimeAt(std::size_t position) const;

  std::vector<Token> tokens_;
};

}  // namespace kept
