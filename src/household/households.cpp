#include "household/households.h"

#include <algorithm>

#include "core/crypto.h"
#include "core/error.h"
#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::string_view kZoneSetting = "time_zone";
constexpr std::string_view kLocaleSetting = "locale";
constexpr std::string_view kCarsSetting = "cars";
constexpr std::string_view kStorySetting = "open_story";

}  // namespace

void Households::Create(const Charter& charter) {
  auto db = database_.Write();
  if (!household_store::InsertHousehold(*db, charter)) return;
  household_store::SavePerson(*db, charter.id,
                              {NewId("member"), std::string(kUnnamedOwner), Role::kAdult, true});
  db.Commit();
}

std::vector<Charter> Households::List() const {
  return household_store::ListHouseholds(*database_.Read());
}

Charter Households::CharterOf(const std::string& id) const {
  std::vector<Charter> all = List();
  const auto found = std::ranges::find(all, id, &Charter::id);
  if (found == all.end()) throw Error(Fault::kNotFound, "There is no such household.");
  return std::move(*found);
}

Household Households::Get(const std::string& id, std::string_view story) const {
  Household household{CharterOf(id), clock_.Now()};
  auto db = database_.Read();
  db.HoldSnapshot();
  const auto setting = [&](std::string_view name) {
    return household_store::GetSetting(*db, id, name);
  };
  if (const auto time =
          household_store::GetClock(*db, id, story, setting(kStorySetting).value_or(""))) {
    household.clock = InstantOf(*time);
    household.clock_stands_still = true;
  }
  const auto zone = setting(kZoneSetting);
  household.zone = zone ? TimeZone::Named(*zone) : TimeZone::OfThisMachine();
  household.has_zone = zone.has_value();
  const auto locale = setting(kLocaleSetting);
  household.locale = locale ? Locale(*locale) : Locale::OfThisProcess();
  if (const auto cars = setting(kCarsSetting)) household.cars = std::stoi(*cars);
  household.people = People(household_store::ListPeople(*db, id));
  return household;
}

void Households::RequireReach(const std::string& id, std::string_view what) const {
  if (!CharterOf(id).is_sealed) return;
  throw Error(Fault::kForbidden,
              "The demo household is simulated, and reaches no {}. Sign in to your own.", what)
      .Plain();
}

void Households::Set(const std::string& id, std::string_view name, std::string_view value,
                     Topic changed) {
  if (household_store::GetSetting(*database_.Read(), id, name) == value) return;
  auto db = database_.Write();
  household_store::SetSetting(*db, id, name, value);
  db.Commit();
  on_change_(id, changed);
}

void Households::SetZone(const std::string& id, const TimeZone& zone) {
  Set(id, kZoneSetting, zone.name(), topic::kHousehold);
}

void Households::SetLocale(const std::string& id, const Locale& locale) {
  Set(id, kLocaleSetting, locale.name(), topic::kHousehold);
}

void Households::SetCars(const std::string& id, int cars) {
  Set(id, kCarsSetting, std::to_string(cars), topic::kHousehold);
}

void Households::OpenStory(const std::string& id, std::string_view story) {
  Set(id, kStorySetting, story, topic::kClock);
}

void Households::SetClock(const std::string& id, std::string_view story, Minute time) {
  auto db = database_.Write();
  household_store::SetClock(*db, id, story, time);
  db.Commit();
  on_change_(id, topic::kClock);
}

}  // namespace kept
