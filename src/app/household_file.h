#pragma once

// The file that `kept household load` reads. See docs/household.md.

#include "connectors/account.h"
#include "core/binding.h"
#include "core/error.h"
#include "departure/engine/day/routine.h"
#include "household/household.h"

namespace kept {

// What a file describes, checked as far as it can be without a data folder.
struct HouseholdFile {
  std::optional<TimeZone> zone;
  std::optional<Locale> locale;
  std::optional<int> cars;
  std::vector<Person> people;  // the owner first, and with no ids
  departure::Week week;
  std::vector<connectors::Account> calendars;  // whose people are names
  Texts folders;
};

// Its paths are taken from `folder`. Throws Error(kInvalid), naming the place.
HouseholdFile ReadHouseholdFile(std::string_view text, const std::filesystem::path& folder);

// Whatever `work` throws becomes a fault of that place in the file.
template <class Work>
decltype(auto) InFile(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error::In(place, error.IsBadRequest() ? error.code() : "invalid", "cannot be used. {}",
                    error.words());
  }
}

}  // namespace kept
