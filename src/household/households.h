#pragma once

#include "core/changes.h"
#include "household/household.h"
#include "store/database.h"

namespace kept {

// Every household of a data folder, with its clock, zone and locale. Safe to share between threads.
class Households {
 public:
  Households(Database& database, const Clock& clock, OnChange on_change)
      : database_(database), clock_(clock), on_change_(std::move(on_change)) {}

  // With an owner called "Owner". Nothing happens if it exists.
  void Create(const Charter& charter);
  std::vector<Charter> List() const;
  Charter CharterOf(const std::string& id) const;
  // A clock that stands still keeps a time for each story, and shows the open one's unless another
  // is asked for. A skill's story has its name.
  Household Get(const std::string& id, std::string_view story = "") const;
  // Throws Error(kForbidden) for a sealed household. `what` follows "reaches no".
  void RequireReach(const std::string& id, std::string_view what) const;

  void SetZone(const std::string& id, const TimeZone& zone);
  void SetLocale(const std::string& id, const Locale& locale);
  void SetCars(const std::string& id, int cars);
  // From then on its clock stands still.
  void SetClock(const std::string& id, std::string_view story, Minute time);
  void OpenStory(const std::string& id, std::string_view story);

 private:
  void Set(const std::string& id, std::string_view name, std::string_view value, Topic changed);

  Database& database_;
  const Clock& clock_;
  OnChange on_change_;
};

inline constexpr std::string_view kUnnamedOwner = "Owner";

}  // namespace kept
