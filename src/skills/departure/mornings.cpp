#include "departure/mornings.h"

#include "core/binding.h"
#include "core/caller.h"
#include "core/error.h"
#include "core/log.h"
#include "departure/engine/day/changes.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;
using std::chrono::days;

// A morning closes itself this long after everyone should have left.
constexpr int kLingerMinutes = 30;
constexpr days kLookAhead{400};
constexpr Date kDemoDate = 2026y / 10 / 19;

bool IsDemo(const std::string& household) { return household == kDemoHousehold; }

bool IsOver(const Revision& revision, Minute now) {
  const DayState& state = revision.day.state;
  const Minute finish = state.planned_from + LengthOf(revision.outlook.Followed());
  // Reports keep a late morning open, but not for ever.
  const Minute end = std::clamp(finish, state.deadline, state.deadline + kHorizon);
  return state.left || now >= end + kLingerMinutes;
}

bool HasSameRoutine(const Day& a, const Day& b) {
  return a.zone.name() == b.zone.name() && ToJson(a.routine) == ToJson(b.routine);
}

}  // namespace

Mornings::Mornings(Database& database, Settings& settings, const Clock& clock,
                   std::function<void(const std::string&)> on_change)
    : database_(database), settings_(settings), clock_(clock), on_change_(std::move(on_change)) {}

Mornings::~Mornings() { closing_.request_stop(); }

std::optional<Revision> Mornings::Current(const std::string& household) {
  bool made = false;
  std::unique_lock lock(mutex_);
  auto revision = Reconcile(household, made);
  lock.unlock();
  if (made) on_change_(household);
  if (revision) RefineLater(household, *revision);
  return revision;
}

Revision Mornings::Required(const std::string& household) {
  if (auto revision = Current(household)) return std::move(*revision);
  throw Error(Fault::kNotFound,
              "No morning is planned. Save a routine on the Routine page, or with draft_routine.");
}

std::optional<Revision> Mornings::Reconcile(const std::string& household, bool& made) {
  const Week week = GetWeek(household).week;
  if (week.routines.empty()) return std::nullopt;
  const TimeZone zone = settings_.Zone(household);
  const Minute now = IsDemo(household) ? zone.At(kDemoDate, 0) : MinuteOf(clock_.Now());
  const Date today = zone.DateOf(now);
  for (Date date = today - days(1); date < today + kLookAhead; date += days(1)) {
    const Routine* routine = week.RoutineOn(date);
    if (routine == nullptr) continue;
    Revision next{.day = Day::Fresh(*routine, date, zone)};
    auto stored = NewestOn(household, date);
    if (stored && HasSameRoutine(stored->day, next.day)) {
      if (IsOver(*stored, now)) continue;
      return stored;
    }
    const bool has_passed = IsOver(next, now) && (!stored || IsOver(*stored, now));
    if (has_passed || (stored && stored->day.state.left)) continue;
    if (stored && !IsOver(*stored, now)) next = Rebased(household, *stored, std::move(next.day));
    AddPlan(next, stored.value_or(Revision{}));
    Insert(household, next);
    made = true;
    if (!IsOver(next, now)) return next;
  }
  return std::nullopt;
}

// Carries what has happened today over to a changed routine.
Revision Mornings::Rebased(const std::string& household, const Revision& old, Day fresh) const {
  if (old.day.zone.name() != fresh.zone.name()) return {.day = std::move(fresh)};
  return Changed(
      household, old,
      [&](Day& day, Minute) {
        fresh.Replay(Day::Fresh(day.routine, day.date, day.zone).state, day.state);
        day = fresh;
      },
      std::nullopt);
}

std::optional<Revision> Mornings::NewestOn(const std::string& household, Date date) const {
  return departure_store::FindNewest(*database_.Read(), household, date);
}

std::optional<Revision> Mornings::MadeBy(const std::string& household,
                                         const std::string& action_id) const {
  return departure_store::FindMadeBy(*database_.Read(), household, action_id);
}

Minute Mornings::Now(const std::string& household, const Day& day) const {
  return IsDemo(household) ? day.state.planned_from : MinuteOf(clock_.Now());
}

Revision Mornings::Changed(const std::string& household, const Revision& from,
                           const DayChange& change, std::optional<Minute> given_now) const {
  Revision next{.day = from.day};
  DayState& state = next.day.state;
  const Minute clock = Now(household, from.day);
  const Minute now = given_now.value_or(clock);
  next.day.AssumeUntil(std::min(now, clock), from.outlook.Followed());
  next.before = state;
  if (given_now) state.planned_from = *given_now;
  change(next.day, now);
  if (!given_now && !IsDemo(household)) {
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
  Revision next = Changed(household, *from, change, GivenNow(from->day, given_now, "changes.now"));
  next.action_id = action_id;
  AddPlan(next, *from);
  Insert(household, next);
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

WeekVersion Mornings::GetWeek(const std::string& household) const {
  if (auto version = departure_store::FindNewestWeek(*database_.Read(), household))
    return std::move(*version);
  return {.week = IsDemo(household) ? DemoWeek() : Week()};
}

std::optional<WeekVersion> Mornings::WeekMadeBy(const std::string& household,
                                                const std::string& action_id) const {
  return departure_store::FindWeekMadeBy(*database_.Read(), household, action_id);
}

void Mornings::SaveWeek(const std::string& household, const std::string& action_id,
                        const WeekVersion& version) {
  {
    const std::scoped_lock lock(mutex_);
    auto db = database_.Write();
    departure_store::InsertWeek(*db, household, action_id, version);
    Settings::SetZone(*db, household, TimeZone::Named(version.time_zone));
    db.Commit();
  }
  Current(household);
  on_change_(household);
}

std::vector<Suggestion> Mornings::Suggestions(const std::string& household) const {
  const Week week = GetWeek(household).week;
  return SuggestCorrections(week, departure_store::ListPastDays(*database_.Read(), household));
}

void Mornings::ResetDemo() {
  const std::string household(kDemoHousehold);
  {
    const std::scoped_lock lock(mutex_);
    const WeekVersion version{GetWeek(household).number + 1, DemoWeek(),
                              settings_.Zone(household).name()};
    Revision fresh{
        .day = Day::Fresh(version.week.routines.front(), kDemoDate, settings_.Zone(household))};
    AddPlan(fresh, {});
    auto db = database_.Write();
    departure_store::InsertWeek(*db, household, "", version);
    departure_store::DeleteDaysExcept(*db, household,
                                      departure_store::InsertRevision(*db, household, fresh));
    db.Commit();
  }
  on_change_(household);
}

}  // namespace kept::departure
