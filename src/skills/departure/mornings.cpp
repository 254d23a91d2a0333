#include "departure/mornings.h"

#include "core/binding.h"
#include "core/caller.h"
#include "core/error.h"
#include "core/log.h"
#include "departure/engine/day/casting.h"
#include "departure/engine/day/changes.h"
#include "language/dates.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;

// A morning closes itself this long after everyone should have left.
constexpr int kLingerMinutes = 30;

constexpr int kStayInLeadMinutes = 60;

std::vector<Whereabouts> WhereaboutsOn(const week::Picture& picture, const People& people,
                                       Date date) {
  std::vector<Whereabouts> all;
  for (const Person& person : people) {
    if (!person.LivesHere()) continue;
    const week::PersonDay& day = picture.DayOf(person.id, date);
    all.push_back({person.name, person.role == Role::kChild, day.gone_from, day.gone_until,
                   day.state == week::DayState::kSick, day.state == week::DayState::kNoSchool,
                   day.state == week::DayState::kLateStart, day.time, day.minutes});
  }
  return all;
}

bool HasSameRoutine(const Day& a, const Day& b) {
  return *a.state.absent == *b.state.absent && a.zone.name() == b.zone.name() &&
         ToJson(a.routine) == ToJson(b.routine) &&
         Players(a.routine, a.cast) == Players(b.routine, b.cast);
}

// Carries what has happened today over to a changed routine, or to changed people.
Revision Rebased(const Household& household, const Revision& old, Day fresh) {
  if (old.day.zone.name() != fresh.zone.name()) return {.day = std::move(fresh)};
  const auto carry_over = [&](Day& day, Minute) {
    Recasting(day.cast, household.people).Apply(day);
    const DayState usual = Day::Fresh(day.routine, day.date, day.zone).state;
    if (usual.deadline != fresh.state.deadline) day.state.moved->clear();
    const Morning unedited = MorningOn(day.routine, day.date, day.zone);
    for (TaskToday& task : day.state.tasks) {
      // Whoever is back has their jobs again.
      const std::string doer = unedited.DoerOf(unedited.Task(*task.edit.task));
      if (Contains(*day.state.absent, doer) && !fresh.IsOut(doer)) task.edit.person->reset();
      if (task.IsAssumed() && !task.began_was_reported && fresh.state.start > usual.start)
        task.ClearProgress();
    }
    fresh.Replay(usual, day.state);
    day = fresh;
  };
  return Mornings::WithChange(household, old, carry_over, std::nullopt);
}

// A late start that is split off a morning keeps what was ticked there.
void KeepTicks(const Day& whole, Day& part) {
  if (!part.routine.name->starts_with(*whole.routine.name + ", ")) return;
  for (const RoutineTask& task : *part.routine.tasks) {
    if (const TaskToday today = whole.state.Get(*task.id); today.standing == Standing::kDone)
      part.state.Of(*task.id) = {{*task.id}, Standing::kDone, today.began, false, today.ended};
  }
}

}  // namespace

bool IsOver(const Revision& revision, Minute now) {
  const DayState& state = revision.day.state;
  const Minute finish = state.planned_from + LengthOf(revision.outlook.Followed());
  // Reports keep a late morning open, but not for ever.
  const Minute end = std::clamp(finish, revision.day.LastLeaving(), state.deadline + kHorizon);
  return state.left || now >= end + kLingerMinutes;
}

Occasion OccasionOf(const Household& household, const std::optional<std::string>& date,
                    const std::optional<std::string>& routine, const std::string& place) {
  Occasion occasion{.routine = routine.value_or("")};
  if (!date) return occasion;
  occasion.date = language::ParseDay(*date, household.Today(), place);
  if (*occasion.date < household.Today() || *occasion.date >= household.Today() + kLookAhead)
    throw Error::In(place, "out_of_range", "is {}, which has passed or is over a year off.", *date)
        .Worded("That day has passed, or is over a year off.")
        .Plain();
  return occasion;
}

Mornings::Mornings(Database& database, Households& households, const Weeks& weeks,
                   const week::Pictures& pictures,
                   std::function<void(const std::string&)> on_change)
    : database_(database),
      households_(households),
      weeks_(weeks),
      pictures_(pictures),
      on_change_(std::move(on_change)) {}

Mornings::~Mornings() { closing_.request_stop(); }

std::optional<Revision> Mornings::Current(const Household& household, const Occasion& occasion) {
  bool made = false;
  std::optional<Revision> revision;
  std::unique_lock lock(mutex_);
  Search(household, occasion, [&](const Day& day, std::span<const Day> all) {
    revision = Reconcile(household, day, all, made);
    return revision.has_value();
  });
  lock.unlock();
  if (made) on_change_(household.id);
  if (revision) RefineLater(household.id, *revision);
  return revision;
}

Revision Mornings::Required(const Household& household, const Occasion& occasion) {
  if (auto revision = Current(household, occasion)) return std::move(*revision);
  if (occasion.date || !occasion.routine.empty())
    throw Error(Fault::kNotFound, "No such routine is still to come then.")
        .Coded("no_morning")
        .Hint("get_routines lists them, with their days.");
  throw Error(Fault::kNotFound, "No morning is planned yet. Save a routine on the Routine page.")
      .Hint("So does draft_routine.")
      .Coded("no_morning");
}

std::vector<Day> Mornings::DaysOn(const Household& household, const WeekVersion& version,
                                  Date date) const {
  const std::vector<Routine> routines = version.week.RoutinesOn(date);
  if (routines.empty()) return {};
  std::vector<Day> days = departure::DaysOn(
      routines, date, household.zone,
      WhereaboutsOn(pictures_.DaysOf(household, date, date), household.people, date));
  for (Day& day : days) day.cast = version.cast;
  return days;
}

void Mornings::Search(const Household& household, const Occasion& occasion,
                      const std::function<bool(const Day&, std::span<const Day>)>& take) const {
  using std::chrono::days;
  const WeekVersion version = weeks_.Get(household);
  if (version.week.routines.empty()) return;
  const bool any_leaves = !std::ranges::all_of(version.week.routines, &Routine::StaysIn);
  const auto is_meant = [&](const Day& day) {
    if (!occasion.routine.empty())
      return FoldCase(*day.routine.name).find(FoldCase(Trim(occasion.routine))) !=
             std::string::npos;
    return !day.routine.StaysIn() ||
           (!occasion.must_leave && (!any_leaves || occasion.date ||
                                     household.Now() >= day.state.start - kStayInLeadMinutes));
  };
  // Last night's may still be under way.
  const Date first = occasion.date.value_or(household.zone.DateOf(household.Now() - 2 * kHorizon));
  for (Date date = first; date <= occasion.date.value_or(first + kLookAhead); date += days(1)) {
    std::vector<Day> all = DaysOn(household, version, date);
    // Its very name rules out one that holds it.
    const auto named =
        std::ranges::find(all, occasion.routine, [](const Day& day) { return *day.routine.name; });
    const std::span<const Day> meant = named == all.end() ? std::span(all) : std::span(named, 1);
    if (std::ranges::any_of(meant, [&](const Day& day) { return is_meant(day) && take(day, all); }))
      return;
  }
}

std::optional<Day> Mornings::Coming(const Household& household, const Occasion& occasion) const {
  std::optional<Day> coming;
  Search(household, occasion, [&](const Day& day, std::span<const Day> /*all*/) {
    const Revision stored =
        NewestOn(household.id, day.date, *day.routine.name).value_or(Revision{.day = day});
    const bool is_current = ToJson(stored.day.routine) == ToJson(day.routine) &&
                            *stored.day.state.absent == *day.state.absent;
    if (!IsOver(stored, household.Now())) coming = is_current ? stored.day : day;
    return coming.has_value();
  });
  return coming;
}

std::optional<Revision> Mornings::Reconcile(const Household& household, const Day& fresh,
                                            std::span<const Day> all, bool& made) {
  const Minute now = household.Now();
  auto stored = NewestOn(household.id, fresh.date, *fresh.routine.name);
  if (!stored) {
    // It may have had another name until now.
    stored = NewestOn(household.id, fresh.date);
    const auto is_its = [&](const Day& day) {
      return *day.routine.name == *stored->day.routine.name;
    };
    if (stored &&
        (std::ranges::any_of(all, is_its) || !Overlap(stored->day.routine, fresh.routine)))
      stored.reset();
  }
  if (stored && HasSameRoutine(stored->day, fresh))
    return IsOver(*stored, now) ? std::nullopt : stored;
  Revision next{.day = fresh};
  if (const auto other = stored ? std::nullopt : NewestOn(household.id, fresh.date))
    KeepTicks(other->day, next.day);
  const bool has_passed = IsOver(next, now) && (!stored || IsOver(*stored, now));
  if (has_passed || (stored && stored->day.state.left)) return std::nullopt;
  if (stored && !IsOver(*stored, now)) next = Rebased(household, *stored, fresh);
  AddPlan(next, stored.value_or(Revision{}));
  Insert(household.id, next);
  made = true;
  return IsOver(next, now) ? std::nullopt : std::optional(next);
}

std::optional<Revision> Mornings::NewestOn(const std::string& household, Date date,
                                           std::string_view routine) const {
  return departure_store::FindNewest(*database_.Read(), household, date, routine);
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

Revision Mornings::Commit(const std::string& household, Date date, std::string_view routine,
                          std::optional<std::int64_t> expected, const std::string& action_id,
                          const DayChange& change, const std::optional<std::string>& given_now) {
  std::unique_lock lock(mutex_);
  const auto from = NewestOn(household, date, routine);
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
  refiner_.Post([this, household, date = revision.day.date, routine = *revision.day.routine.name,
                 number = revision.number] {
    try {
      Refine(household, date, routine, number);
    } catch (const std::exception& error) {
      Log(Severity::kError, "A morning's plan could not be refined. {}", error.what());
    }
    const std::scoped_lock done(refining_mutex_);
    refining_.erase({household, number});
    refined_.notify_all();
  });
}

void Mornings::Refine(const std::string& household, Date date, const std::string& routine,
                      std::int64_t number) {
  auto revision = NewestOn(household, date, routine);
  if (!revision || revision->number != number || !*revision->outlook.refining) return;
  const auto previous =
      departure_store::FindNewest(*database_.Read(), household, date, routine, number - 1);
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
  return NewestOn(household, revision.day.date, *revision.day.routine.name).value_or(revision);
}

void Mornings::Restart(const std::string& household_id, Date date) {
  {
    const std::scoped_lock lock(mutex_);
    const Household household = HouseholdOf(household_id);
    const WeekVersion version = weeks_.Get(household);
    Revision fresh{.day = Day::Fresh(version.week.RoutinesOn(date).front(), date, household.zone)};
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
