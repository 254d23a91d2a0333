#pragma once

#include <optional>
#include <span>

#include "core/time_zone.h"
#include "language/tokeniser.h"

namespace kept::language {

// The grammar of dates, and of how often something comes round.

// Which "Friday" or "18 October" is meant: the next, or the latest. Today counts as either.
enum class Tense { kComing, kPast };

struct Days {
  Date first;
  Date last;
  std::size_t words = 0;  // how many said it
};

// What the words begin with: "tomorrow", "last Sunday", "the 18th of October", "next week",
// "2026-10-18".
std::optional<Days> DaysAt(std::span<const Word> words, Date today, Tense tense);
// The last that a text names.
std::optional<Days> DaysIn(std::string_view text, Date today, Tense tense);

enum class Period { kNightly, kWeekly, kOther };

struct Repeat {
  Period period = Period::kNightly;
  std::optional<std::chrono::weekday> weekday;
  std::size_t words = 0;
};

// What the words begin with: "every night", "weekly", "on Fridays".
std::optional<Repeat> RepeatAt(std::span<const Word> words);

}  // namespace kept::language
