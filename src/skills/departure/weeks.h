#pragma once

#include "departure/departure_store.h"
#include "household/households.h"

namespace kept::departure {

inline constexpr const char* kSkill = "departure";

// Each household's routines and days off, in the names that its people have now. Safe to share
// between threads.
class Weeks {
 public:
  Weeks(Database& database, Households& households, OnChange on_change)
      : database_(database), households_(households), on_change_(std::move(on_change)) {}

  WeekVersion Get(const Household& household) const;
  // These two are as they were stored.
  WeekVersion AsOf(const std::string& household, std::int64_t number) const;
  std::optional<WeekVersion> MadeBy(const std::string& household,
                                    const std::string& action_id) const;
  // `version` must be numbered one after the newest. Its zone becomes the household's.
  void Save(const std::string& household, const std::string& action_id, const WeekVersion& version);
  // Stores what Get gives. A routine that has changed makes a new version, so that a form or a
  // draft in the old names is out of date.
  void FollowPeople(const std::string& household);
  // Today's and later ones that someone has changed.
  std::vector<Day> ChangedDays(const Household& household) const;
  std::vector<Suggestion> Suggestions(const Household& household) const;

 private:
  Database& database_;
  Households& households_;
  OnChange on_change_;
};

// Their names.
Texts AdultsOf(const Household& household);

// Adults and children who came lately, after the routines were saved, and are in none.
Texts LeftOut(const Household& household, const WeekVersion& version);

}  // namespace kept::departure
