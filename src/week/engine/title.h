#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/enum_names.h"

namespace kept::week {

// An event's title as words, each with what the vocabulary in words/ says of it.

enum class Tag {
  kClosed,
  kBreak,
  kHoliday,
  kLateStart,
  kEarlyEnd,
  kOpens,
  kEnds,
  kSchoolDay,
  kNotClosure,
  kStillOpen,
  kSchool,
  kUnderFive,
  kFirstYear,
  kTeens,
  kGrade,
  kKids,
  kFamily,
  kFetch,
  kTake,
  kDrive,
  kMinding,
  kLookedAfter,
  kDayCare,
  kNeeded,
  kSitter,
  kErrand,
  kAppointment,
  kActivity,
  kPastime,
  kAtHome,
  kAtSchool,
  kForParents,
  kCouple,
  kAway,
  kStay,
  kCamp,
  kWorkEvent,
  kBusyDay,
  kLongShift,
  kNightShift,
  kLateShift,
  kNotAway,
  kOffWork,
  kWorksAtHome,
  kSick,
  kPlaceholder,
  kContainer,
  kFlight,
  kHomeward,
  kDelivery,
  kCancelled,
  kNo,
  kUnable,
  kDoubt,
  kRelative,
  kParent,
  kCustody,
  kReminder,
  kWith,
  kOnly,
  kSmall,
  kPlain,
  kPlace,
};
constexpr auto NamesOf(Tag) {
  return Names("closed", "break", "holiday", "late_start", "early_end", "opens", "ends",
               "school_day", "not_closure", "still_open", "school", "under_five", "first_year",
               "teens", "grade", "kids", "family", "fetch", "take", "drive", "minding",
               "looked_after", "day_care", "needed", "sitter", "errand", "appointment", "activity",
               "pastime", "at_home", "at_school", "for_parents", "couple", "away", "stay", "camp",
               "work_event", "busy_day", "long_shift", "night_shift", "late_shift", "not_away",
               "off_work", "works_at_home", "sick", "placeholder", "container", "flight",
               "homeward", "delivery", "cancelled", "no", "unable", "doubt", "relative", "parent",
               "custody", "reminder", "with", "only", "small", "plain", "place");
}

static_assert(NamesOf(Tag{}).size() <= 64);

struct Tags {
  template <std::same_as<Tag>... Each>
  constexpr Tags(Tag first, Each... more)
      : bits(((std::uint64_t{1} << static_cast<int>(first)) | ... |
              (std::uint64_t{1} << static_cast<int>(more)))) {}
  constexpr Tags(Tag one, Tags more) : bits(Tags(one).bits | more.bits) {}
  constexpr Tags() = default;

  bool Has(Tags any) const { return (bits & any.bits) != 0; }

  std::uint64_t bits = 0;
};

// A word, a number, or a phrase of the vocabulary.
struct Term {
  std::string text;  // as it was written
  std::string key;   // in lower case, without accents or a final "s"
  std::string gap;   // what stands between it and the term before
  Tags tags;
  int clause = 0;  // brackets, commas and dashes begin a new one
  bool is_possessive = false;
  bool is_doubted = false;  // a question mark follows it
  std::string person;       // whose name it is

  bool Is(Tags any) const { return tags.Has(any); }
  bool IsNumber() const { return key.front() >= '0' && key.front() <= '9'; }
  bool IsCapitalised() const;
  // Neither the vocabulary nor the household knows it.
  bool IsUnknown() const { return tags.bits == 0 && person.empty() && !IsNumber(); }
};

// Someone's name, as the keys of its words.
struct KnownName {
  KnownName(std::string_view name, std::string person_id);

  std::vector<std::string> keys;
  std::string person;
};

struct Title {
  // The first of the names that fits counts.
  Title(std::string_view text, const std::vector<KnownName>& names);

  bool Has(Tags any) const { return tags.Has(any); }
  // Null when there is none.
  const Term* First(Tags any) const;
  // Empty beyond either end.
  const Term& At(std::ptrdiff_t index) const;
  // Whether a word that says what it is about stands in both.
  bool SharesASubject(const Title& other) const;
  // "7a-7p", "9 to 5:30", in minutes after midnight. The end may be on the next day.
  std::optional<std::pair<int, int>> Hours() const;

  std::vector<Term> terms;
  Tags tags;
};

}  // namespace kept::week
