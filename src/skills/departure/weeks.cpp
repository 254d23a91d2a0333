#include "departure/weeks.h"

#include "departure/engine/day/casting.h"
#include "departure/wording/wording.h"

namespace kept::departure {
namespace {

// After this, being in no routine is taken to be meant.
constexpr int kOfferMinutes = 14 * kMinutesPerDay;

}  // namespace

WeekVersion Weeks::Get(const Household& household) const {
  WeekVersion version = AsOf(household.id, std::numeric_limits<std::int64_t>::max());
  Recasting(version.cast, household.people).Apply(version.week);
  version.cast =
      CastOf(household.people, version.number == 0 ? nullptr : &version.cast, household.Now());
  return version;
}

WeekVersion Weeks::AsOf(const std::string& household, std::int64_t number) const {
  return departure_store::FindNewestWeek(*database_.Read(), household, number)
      .value_or(WeekVersion{});
}

std::optional<WeekVersion> Weeks::MadeBy(const std::string& household,
                                         const std::string& action_id) const {
  return departure_store::FindWeekMadeBy(*database_.Read(), household, action_id);
}

void Weeks::Save(const std::string& household, const std::string& action_id,
                 const WeekVersion& version) {
  auto db = database_.Write();
  departure_store::InsertWeek(*db, household, action_id, version);
  households_.SetZone(household, TimeZone::Named(version.time_zone));
  db.Commit();
  on_change_(household, kSkill);
}

void Weeks::FollowPeople(const std::string& household) {
  auto db = database_.Write();
  WeekVersion followed = Get(households_.Get(household, kSkill));
  if (ToJson(followed.week) == ToJson(AsOf(household, followed.number).week)) {
    departure_store::UpdateCast(*db, household, followed);
  } else {
    ++followed.number;
    departure_store::InsertWeek(*db, household, "", followed);
  }
  db.Commit();
  on_change_(household, kSkill);
}

std::vector<Day> Weeks::ChangedDays(const Household& household) const {
  return departure_store::ListDaysFrom(*database_.Read(), household.id, household.Today());
}

std::vector<Suggestion> Weeks::Suggestions(const Household& household) const {
  const Week week = Get(household).week;
  std::vector<Suggestion> all =
      SuggestCorrections(week, departure_store::ListPastDays(*database_.Read(), household.id));
  for (Suggestion& suggestion : all) AddWords(week, suggestion);
  return all;
}

Texts AdultsOf(const Household& household) {
  Texts names;
  for (const Person& person : household.people) {
    if (person.role == Role::kAdult) names.push_back(person.name);
  }
  return names;
}

Texts LeftOut(const Household& household, const WeekVersion& version) {
  const std::vector<Routine>& routines = version.week.routines;
  Texts names;
  for (const Part& part : version.cast) {
    const bool is_new = part.joined_at && household.Now() - *part.joined_at < kOfferMinutes &&
                        household.people.Get(part.person_id).LivesHere();
    const auto has_part = [&](const Routine& routine) { return HasPart(routine, part.name); };
    if (is_new && !routines.empty() && std::ranges::none_of(routines, has_part))
      names.push_back(part.name);
  }
  return names;
}

}  // namespace kept::departure
