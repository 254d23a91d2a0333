#include "week/pictures.h"

namespace kept::week {
namespace {

// How far to either side the other flight of a trip is looked for.
constexpr int kFlightReach = 28 * kMinutesPerDay;

}  // namespace

Materials Pictures::Gathered(const Household& household, Date first, Date last) const {
  const Minute from = household.zone.At(first, 0);
  const Minute to = household.zone.At(last + std::chrono::days(1), 0);
  std::vector<Source> sources;
  const Roster roster(household.people);
  for (const connectors::Account& account : services_.Accounts(household.id)) {
    if (!services_.ConnectorOf(account).IsCalendar()) continue;
    const Title name(*account.name, {});
    const bool sounds_like_school = name.Has(Tag::kSchool) && !name.Has(Tag::kFetch) &&
                                    Among(*account.people, roster.adults).empty() &&
                                    !account.people->empty();
    sources.push_back({*account.id, *account.name, *account.people,
                       account.school->value_or(sounds_like_school)});
  }
  Givens givens;
  gather_(household, givens);
  std::vector<const Person*> backups;
  for (const Person& person : household.people) {
    if (person.help.backup && !person.addresses.empty()) backups.push_back(&person);
  }
  std::ranges::stable_sort(backups, {}, [](const Person* person) {
    return std::pair(person->help.cost, person->help.minutes_away);
  });
  Materials materials{
      .reader = std::make_unique<Reader>(household, std::move(sources), std::move(givens),
                                         facts_.Lessons(household.id)),
      .now = household.Now(),
      .first = first,
      .last = last,
      .cars = household.cars,
      .events = agenda_.Between(household, from, to),
      .flights = agenda_.LikeFlights(household, from - kFlightReach, to + kFlightReach),
      .said = facts_.Days(household.id, from)};
  for (const Person* person : backups) materials.backups.push_back(person->id);
  return materials;
}

Picture Pictures::Of(const Household& household, Date first, Date last) const {
  Materials materials = Gathered(household, first, last);
  const Minute from = household.zone.At(first, 0);
  materials.covers = facts_.Covers(household.id, std::min(from, household.Now()));
  for (const auto& [run_id, facts] : materials.covers) {
    const auto date = DateOfEvent(household, run_id);
    if (date && (*date < first || *date > last)) materials.moved_away.push_back(run_id);
  }
  materials.dismissed = facts_.Dismissed(household.id, from);
  return Draw(std::move(materials));
}

std::optional<Date> Pictures::DateOfEvent(const Household& household,
                                          const std::string& run_id) const {
  const auto event = agenda_.Find(household, EventOfRun(run_id));
  if (!event) return std::nullopt;
  return household.zone.DateOf(run_id.ends_with("-fetch") ? event->end : event->start);
}

Picture Pictures::DaysOf(const Household& household, Date first, Date last) const {
  Materials materials = Gathered(household, first, last);
  return DrawDays(materials);
}

Followed Pictures::Follow(const Household& household, const std::string& run_id,
                          const std::vector<CoverFact>& facts, Drawn& drawn) const {
  Followed followed{CoverOf(facts)};
  followed.cover.run = run_id;
  if (services_.IsOffline(household.id, connectors::Service::kCalendar)) return followed;
  std::optional<Date> date = DateOfRun(run_id);
  if (!date) date = DateOfEvent(household, run_id);
  // With its event gone, another run of that day may have succeeded it.
  if (!date && !followed.cover.asks.empty())
    date = household.zone.DateOf(followed.cover.LastTerms().due);
  if (date) {
    std::shared_ptr<const Picture>& picture = drawn[*date];
    if (!picture) picture = std::make_shared<Picture>(Of(household, *date, *date));
    followed.picture = picture;
    followed.run = picture->FindRun(run_id);
  }
  const auto present =
      followed.run != nullptr ? std::optional(followed.run->terms()) : std::nullopt;
  followed.has_moved = !facts.empty() && followed.cover.terms != present;
  if (followed.has_moved) followed.cover = CoverOf(facts, present);
  followed.cover.terms = present;
  return followed;
}

Followed Pictures::Follow(const Household& household, const std::string& run_id) const {
  Drawn drawn;
  return Follow(household, run_id, facts_.OfRun(household.id, run_id), drawn);
}

std::vector<Followed> Pictures::FollowAll(const Household& household, Minute since) const {
  std::vector<std::pair<std::int64_t, Followed>> numbered;
  Drawn drawn;
  for (const auto& [run_id, facts] : facts_.Covers(household.id, since))
    numbered.emplace_back(facts.front().number, Follow(household, run_id, facts, drawn));
  std::ranges::sort(numbered, {}, [](const auto& each) { return each.first; });
  std::vector<Followed> all;
  all.reserve(numbered.size());
  for (auto& [number, followed] : numbered) all.push_back(std::move(followed));
  return all;
}

}  // namespace kept::week
