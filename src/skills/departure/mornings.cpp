#include "departure/mornings.h"

#include "core/binding.h"
#include "core/caller.h"
#include "core/error.h"
#include "core/log.h"
#include "departure/engine/day/casting.h"
#include "departure/engine/day/changes.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;

// A morning closes itself this long after everyone should have left.
constexpr int kLingerMinutes = 30;

bool HasSameRoutine(const Day& a, const Day& b) {
  return a.zone.name() == b.zone.name() && ToJson(a.routine) == ToJson(b.routine) &&
         Players(a.routine, a.cast) == Players(b.routine, b.cast);
}

// Carries what has happened today over to a changed routine, or to changed people.
Revision Rebased(const Household& household, const Revision& old, Day fresh) {
  if (old.day.zone.name() != fresh.zone.name()) return {.day = std::move(fresh)};
  const auto carry_over = [&](Day& day, Minute) {
    Recasting(day.cast, household.people).Apply(day);
    fresh.Replay(Day::Fresh(day.routine, day.date, day.zone).state, day.state);
    day = fresh;
  };
  return Mornings::WithChange(household, old, carry_over, std::nullopt);
}

}  // namespace

bool IsOver(const Revision& revision, Minute now) {
  const DayState& state = revision.day.state;
  const Minute finish = state.planned_from + LengthOf(revision.outlook.Followed());
  // Reports keep a late morning open, but not for ever.
  const Minute end = std::clamp(finish, state.deadline, state.deadline + kHorizon);
  return state.left || now >= end + kLingerMinutes;
}

Mornings::Mornings(Database& database, Households& households, const Weeks& weeks,
                   std::function<void(const std::string&)> on_change)
    : database_(database),
      households_(households),
      weeks_(weeks),
      on_change_(std::move(on_change)) {}

Mornings::~Mornings() { closing_.request_stop(); }

std::optional<Revision> Mornings::Current(const Household& household) {
  bool made = false;
  std::unique_lock lock(mutex_);
  auto revision = Reconcile(household, made);
  lock.unlock();
  if (made) on_change_(household.id);
  if (revision) RefineLater(household.id, *revision);
  return revision;
}

Revision Mornings::Required(const Household& household) {
  if (auto revision = Current(household)) return std::move(*revision);
  throw Error(Fault::kNotFound, "No morning is planned yet. Save a routine on the Routine page.")
      .Hint("So does draft_routine.")
      .Coded("no_morning");
}

std::optional<Revision> Mornings::Reconcile(const Household& household, bool& made) {
  const WeekVersion version = weeks_.Get(household);
  const Week& week = version.week;
  if (week.routines.empty()) return std::nullopt;
  const TimeZone& zone = household.zone;
  const Minute now = household.Now();
  const Date today = household.Today();
  for (Date date = today - std::chrono::days(1); date < today + kLookAhead;
       date += std::chrono::days(1)) {
    const Routine* routine = week.RoutineOn(date);
    if (routine == nullptr) continue;
    Revision next{.day = Day::Fresh(*routine, date, zone)};
    next.day.cast = version.cast;
    auto stored = NewestOn(household.id, date);
    if (stored && HasSameRoutine(stored->day, next.day)) {
      if (IsOver(*stored, now)) continue;
      return stored;
    }
    const bool has_passed = IsOver(next, now) && (!stored || IsOver(*stored, now));
    if (has_passed || (stored && stored->day.state.left)) continue;
    if (stored && !IsOver(*stored, now)) next = Rebased(household, *stored, std::move(next.day));
    AddPlan(next, stored.value_or(Revision{}));
    Insert(household.id, next);
    made = true;
    if (!IsOver(next, now)) return next;
  }
  return std::nullopt;
}

std::optional<Revision> Mornings::NewestOn(const std::string& household, Date date) const {
  return departure_store::FindNewest(*database_.Read(), household, date);
}

std::optional<Revision> Mornings::MadeBy(const std::string& household,
                                         const std::string& action_id) const {
  return departure_store::FindMadeBy(*database_.Read(), household, action_id);
}

Revision Mornings::WithChange(const Household& household, const Revision& from,
                              const DayChange& change, std::optional<Minute> given_now) {
  Revision next{.day = from.day};
  DayState& state = next.day.state;
  const Minute clock = household.Now();
  const Minute now = given_now.value_or(clock);
  next.day.AssumeUntil(std::min(now, clock), from.outlook.Followed());
  next.before = state;
  if (given_now) state.planned_from = *given_now;
  change(next.day, now);
  if (!given_now && !household.clock_stands_still) {
    next.day.PlanFrom(now);
  } else if (!given_now && state.start != next.before.start) {
    state.planned_from = state.start;
  }
  state.planned_from = std::max(state.planned_from, state.deadline - kHorizon);
  return next;
}

void Mornings::AddPlan(Revision& revision, const Revision& from) {
  revision.outlook = OutlookOf(revision.day.ToMorning(), kQuickEffort, from.outlook.Followed());
  revision.outlook.refining = !revision.outlook.IsFinal();
}

Revision Mornings::Commit(const std::string& household, Date date,
                          std::optional<std::int64_t> expected, const std::string& action_id,
                          const DayChange& change, const std::optional<std::string>& given_now) {
  std::unique_lock lock(mutex_);
  const auto from = NewestOn(household, date);
  if (!from || expected.value_or(from->number) != from->number) {
    throw Error(Fault::kConflict, "The morning changed after the preview, so this is stale.")
        .Spoken("The morning changed in the meantime, so I did nothing.");
  }
  const Household standing = HouseholdOf(household);
  Revision next =
      WithChange(standing, *from, change, GivenNow(from->day, given_now, "changes.now"));
  next.action_id = action_id;
  AddPlan(next, *from);
  auto db = database_.Write();
  Insert(household, next);
  // An undo, a new start or a given time moves the plan's beginning, and a clock that stands with
  // it.
  if (standing.clock_stands_still &&
      (given_now || next.day.state.planned_from != from->day.state.planned_from))
    households_.SetClock(household, kSkill, next.day.state.planned_from);
  db.Commit();
  lock.unlock();
  on_change_(household);
  RefineLater(household, next);
  return next;
}

void Mornings::Insert(const std::string& household, Revision& revision) {
  auto db = database_.Write();
  revision.number = departure_store::InsertRevision(*db, household, revision);
  db.Commit();
}

void Mornings::RefineLater(const std::string& household, const Revision& revision) {
  const std::scoped_lock lock(refining_mutex_);
  if (!*revision.outlook.refining || !refining_.emplace(household, revision.number).second) return;
  refiner_.Post([this, household, date = revision.day.date, number = revision.number] {
    try {
      Refine(household, date, number);
    } catch (const std::exception& error) {
      Log(Severity::kError, "A morning's plan could not be refined. {}", error.what());
    }
    const std::scoped_lock done(refining_mutex_);
    refining_.erase({household, number});
    refined_.notify_all();
  });
}

void Mornings::Refine(const std::string& household, Date date, std::int64_t number) {
  auto revision = NewestOn(household, date);
  if (!revision || revision->number != number || !*revision->outlook.refining) return;
  const auto previous = departure_store::FindNewest(*database_.Read(), household, date, number - 1);
  Outlook refined = OutlookOf(revision->day.ToMorning(), {.stop = closing_.get_token()},
                              previous ? previous->outlook.Followed() : Slots());
  // It stays marked, and is refined when it is next read.
  if (closing_.stop_requested()) return;
  revision->outlook = std::move(refined);
  auto db = database_.Write();
  departure_store::UpdateOutlook(*db, household, *revision);
  db.Commit();
  on_change_(household);
}

Revision Mornings::AwaitRefined(const std::string& household, Revision revision,
                                std::chrono::milliseconds patience, const std::stop_token& stop) {
  if (!*revision.outlook.refining) return revision;
  {
    std::unique_lock lock(refining_mutex_);
    refined_.wait_for(lock, stop, patience, [&] {
      return !refining_.contains({household, revision.number});
    });
  }
  return NewestOn(household, revision.day.date).value_or(revision);
}

void Mornings::Restart(const std::string& household_id, Date date) {
  {
    const std::scoped_lock lock(mutex_);
    const Household household = HouseholdOf(household_id);
    const WeekVersion version = weeks_.Get(household);
    Revision fresh{.day = Day::Fresh(*version.week.RoutineOn(date), date, household.zone)};
    fresh.day.cast = version.cast;
    AddPlan(fresh, {});
    auto db = database_.Write();
    departure_store::DeleteDaysExcept(*db, household_id,
                                      departure_store::InsertRevision(*db, household_id, fresh));
    households_.SetClock(household_id, kSkill, fresh.day.state.start);
    db.Commit();
  }
  on_change_(household_id);
}

}  // namespace kept::departure
