#include "app/loader.h"

#include "departure/engine/day/casting.h"
#include "language/times.h"

namespace kept {

void Loader::RequireEmpty(const Household& household) const {
  const bool has_people =
      std::ranges::distance(household.people) > 1 || household.people.Owner().name != kUnnamedOwner;
  if (!has_people && services_.Accounts(household.id).empty() &&
      weeks_.Get(household).week.routines.empty())
    return;
  throw Error(Fault::kInvalid, "This household is already set up, so nothing was loaded.")
      .Coded("in_use")
      .Hint("Load into a new data folder, with --data.");
}

void Loader::Load(const std::string& household_id, const HouseholdFile& file,
                  const std::optional<std::string>& now) {
  auto db = database_.Write();
  const Household empty = households_.Get(household_id);
  RequireEmpty(empty);
  std::vector<Person> people = file.people;
  people.front().id = empty.people.Owner().id;
  people.front().addresses = empty.people.Owner().addresses;
  InFile("people", [&] { members_.Save(household_id, people); });
  LoadSettings(household_id, file);

  const Household household = AsOf(households_.Get(household_id), now);
  for (std::size_t i = 0; i < file.folders.size(); ++i)
    InFile(fmt::format("folders[{}]", i),
           [&] { folders_.Grant(household_id, file.folders[i], {}, {}); });
  for (std::size_t i = 0; i < file.calendars.size(); ++i) {
    connectors::Account account = file.calendars[i];
    for (std::string& who : *account.people) who = household.people.Get(who).id;
    InFile(fmt::format("calendars[{}].file", i), [&] {
      account.id = services_.Save(household_id, account);
      agenda_.Sync(household, account, {});
    });
  }
  db.Commit();
}

void Loader::LoadSettings(const std::string& household_id, const HouseholdFile& file) {
  if (file.zone) households_.SetZone(household_id, *file.zone);
  if (file.locale) households_.SetLocale(household_id, *file.locale);
  if (file.cars) households_.SetCars(household_id, *file.cars);
  const Household household = households_.Get(household_id);
  const departure::WeekVersion saved = weeks_.Get(household);
  if (!saved.week.routines.empty() || file.week.routines.empty()) return;
  weeks_.Save(household_id, "",
              {saved.number + 1,
               {file.week.routines, saved.week.days_off},
               household.zone.name(),
               departure::CastOf(household.people)});
}

Household AsOf(Household household, const std::optional<std::string>& now) {
  if (!now) return household;
  const std::size_t split = now->find_first_of("T ");
  if (split == std::string::npos)
    throw Error::In("--now", "bad_time", "must be a date and a time, such as 2027-01-12T07:22.");
  household.clock = InstantOf(household.zone.At(ParseDate(now->substr(0, split), "--now"),
                                                ParseTimeOfDay(now->substr(split + 1), "--now")));
  return household;
}

}  // namespace kept
