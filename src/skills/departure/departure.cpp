#include "departure/departure.h"

#include "departure/engine/day/casting.h"
#include "departure/reminders.h"
#include "departure/talk.h"
#include "departure/tools/morning_tools.h"
#include "departure/tools/routine_tools.h"
#include "departure/wording/wording.h"

namespace kept::departure {
namespace {

void AddToToday(const Weeks& weeks, Mornings& mornings, Glance& glance) {
  const Household& household = glance.household;
  const Texts left_out =
      glance.caller.IsAdult() ? LeftOut(household, weeks.Get(household)) : Texts();
  if (!left_out.empty()) {
    glance.view.attention->push_back(
        {Concern::kNotice,
         fmt::format("{} {} no part in the morning yet.", JoinWords(left_out, 4),
                     left_out.size() == 1 ? "has" : "have"),
         "routine"});
  }
  glance.view.setup->morning = !weeks.Get(household).week.routines.empty();
  const bool is_today = glance.day == household.Today();
  const auto morning = mornings.Current(
      household, {.date = is_today ? std::nullopt : std::optional(glance.day), .must_leave = true});
  if (!morning) return;
  const Day& next = morning->day;
  glance.view.departure = NextDeparture{
      FormatDate(next.date), next.zone.Format(next.LastLeaving()),
      Capitalized(HeadlineAt(household.locale, next, morning->outlook, household.Now())) + ".",
      morning->outlook.HasPlan()};
  if (next.date == glance.day && next.LastLeaving() >= household.Now()) {
    const auto early = next.NextEarlyDeparture(household.Now());
    if (early && early->at < next.LastLeaving())
      glance.clauses.push_back(fmt::format("{} is at {}", early->name, household.Time(early->at)));
    glance.clauses.push_back("you leave at " + household.Time(next.LastLeaving()));
  }
  if (!morning->outlook.HasPlan() && !next.state.left)
    glance.view.attention->push_back(
        {Concern::kAtRisk, Capitalized(Headline(household.locale, next, morning->outlook)) + ".",
         "morning"});
}

// The times that someone chose for a departure, by date.
std::map<Date, int> MovesOf(const Leaving& usual, const std::vector<Day>& days) {
  std::map<Date, int> moves;
  const auto is_it = [&](const Leaving& leaving) {
    return *leaving.name == *usual.name && *leaving.at == *usual.at;
  };
  for (const Day& day : days) {
    if (std::ranges::none_of(day.routine.departures->value_or(Leavings()), is_it)) continue;
    for (const Exit& exit : day.Departures()) {
      if (exit.name == *usual.name) moves[day.date] = day.zone.TimeOfDay(exit.at);
    }
  }
  return moves;
}

void AddToWeek(const Weeks& weeks, const Household& household, week::Givens& givens) {
  const std::vector<Day> changed = weeks.ChangedDays(household);
  const Week usual = weeks.Get(household).week;
  for (const DaysOff& off : usual.days_off) givens.days_off.push_back(RangeOf(off, ""));
  for (const Routine& routine : usual.routines) {
    for (const Leaving& leaving : routine.departures->value_or(Leavings())) {
      week::Outing& outing =
          givens.outings.emplace_back(week::Outing{.name = *leaving.name,
                                                   .time = ParseTimeOfDay(*leaving.at, ""),
                                                   .moved = MovesOf(leaving, changed)});
      for (const Weekday day : *routine.days)
        outing.days.emplace_back(static_cast<unsigned>(day) + 1);
      for (const std::string& name : *leaving.who) {
        if (const Person* person = household.people.Find(name)) outing.who.push_back(person->id);
      }
    }
  }
}

// From the afternoon before.
constexpr int kOfferJobsMinutes = 15 * 60;

Texts WhatGoes(const Weeks& weeks, const Household& household, const Person& person) {
  const WeekVersion version = weeks.Get(household);
  Person removed = person;
  removed.is_removed = true;
  Texts goes;
  for (const Routine& routine : version.week.routines) {
    if (!HasPart(routine, person.name)) continue;
    Routine left = routine;
    Recasting(version.cast, People({removed})).Apply(left);
    Texts titles;
    for (const RoutineTask& task : *routine.tasks) {
      if (std::ranges::none_of(*left.tasks,
                               [&](const RoutineTask& kept) { return *kept.id == *task.id; }))
        titles.push_back(task.Title());
    }
    if (left.people->empty() || left.tasks->empty()) {
      goes.push_back(fmt::format("“{}” goes, as it is theirs alone.", *routine.name));
    } else {
      goes.push_back(fmt::format(
          "Their part in “{}” goes{}.", *routine.name,
          titles.empty() ? ""
                         : fmt::format(", with {}: {}", Count(std::ssize(titles), "task"),
                                       JoinWords(titles, 12))));
    }
  }
  return goes;
}

}  // namespace

Departure::Departure(Database& database, Households& households, const week::Pictures& pictures,
                     Spine& spine, Notifier& notifier, const OnChange& on_change)
    : spine_(spine),
      notifier_(notifier),
      memory_(database, "today"),
      weeks_(database, households, on_change),
      mornings_(database, households, weeks_, pictures,
                [&spine, on_change](const std::string& household) {
                  on_change(household, kSkill);
                  spine.ledger.LapseStale(household, {kDepartureUpdate, kRoutineChange});
                }),
      day_action_(std::make_shared<DayAction>(mornings_, spine.ledger.rules())),
      week_action_(std::make_shared<WeekAction>(weeks_, mornings_)) {}

Skill Departure::Describe() {
  Skill skill{.name = kSkill,
              .title = "Departure",
              .kinds = {{kDepartureUpdate, day_action_}, {kRoutineChange, week_action_}},
              .deeds = {{kDepartureUpdate, "morning update", "morning updates"}},
              .planner_tools = {DraftUpdate, DraftRoutine, ReadDeparture},
              .jobs = {Reminders(mornings_, notifier_, memory_),
                       {.name = "Offering jobs",
                        .run = [this](const Household& household,
                                      const std::stop_token&) { OfferJobs(household); },
                        .period = std::chrono::minutes(1),
                        .woken_by = {topic::kCalendar, week::kTopic}}},
              .add_to_today = [this](Glance& glance) { AddToToday(weeks_, mornings_, glance); },
              .add_to_week = std::bind_front(AddToWeek, std::cref(weeks_)),
              .found =
                  [this](const std::string& household) {
                    spine_.ledger.rules().ProvideOnce(household, ReportRule());
                  },
              .what_goes = std::bind_front(WhatGoes, std::cref(weeks_)),
              .follow_people =
                  [this](const Household& household) {
                    weeks_.FollowPeople(household.id);
                    mornings_.Current(mornings_.HouseholdOf(household.id));
                    spine_.ledger.LapseStale(household.id, {kDepartureUpdate, kRoutineChange});
                  },
              .things =
                  [this](const Household& household) {
                    Texts things;
                    for (const Routine& routine : weeks_.Get(household).week.routines)
                      things.insert(things.end(), routine.things->begin(), routine.things->end());
                    return things;
                  }};
  AddMorningTools(skill.offers, *this);
  AddRoutineTools(skill.offers, routines_);
  AddTalk(skill, mornings_, spine_.ledger);
  return skill;
}

Departure::Updated Departure::Update(mcp::Call& call, const Changes& changes, bool is_what_if,
                                     std::optional<int> wait_ms) {
  const std::scoped_lock lock(reporting_);
  const Household household = mornings_.HouseholdOf(call.caller.household);
  Updated updated{mornings_.Required(
      household, OccasionOf(household, *changes.date, *changes.routine, "changes.date"))};
  updated.previewed = day_action_->Preview(household, updated.from, changes);
  if (is_what_if || (updated.previewed.changes_nothing && updated.previewed.at_once))
    return updated;
  const Draft& draft = updated.previewed.draft;
  updated.proposed = spine_.ProposeAlone(call, Shorten(draft.summary, 160), draft, wait_ms);
  if (const auto& receipt = updated.proposed->receipt)
    updated.proposed->plan =
        spine_.View(call.caller, spine_.GetPlan(call.caller, receipt->plan_id->value()));
  return updated;
}

void Departure::OfferJobs(const Household& household) {
  const auto morning = mornings_.Current(household);
  if (!morning || morning->day.state.start - household.Now() > kOfferJobsMinutes) return;
  const Day& day = morning->day;
  Changes changes;
  Texts absent;
  std::map<std::string, Texts> labels;
  for (const LeftJob& job : JobsLeft(day, AdultsOf(household))) {
    if (!Contains(*day.state.absent, *job.was) || job.offer_to->empty()) continue;
    changes.edits->push_back({.task = *job.task, .person = *job.offer_to});
    week::AddOnce(absent, *job.was);
    labels[*job.offer_to].push_back(fmt::format("“{}”", *job.label));
  }
  const std::string key = fmt::format("jobs {} {} {}", FormatDate(day.date), *day.routine.name,
                                      fmt::join(*day.state.absent, " "));
  if (!memory_.PutIfNew(household.id, "offered_jobs", key) || absent.empty()) return;
  Texts clauses;
  for (const auto& [person, jobs] : labels)
    clauses.push_back(fmt::format("{} does {}", person, JoinWords(jobs, 6)));
  const std::string offer =
      fmt::format("{} will miss {} on {}. Shall I plan it so that {}?", JoinWords(absent, 4),
                  *day.routine.name, household.locale.Weekday(day.date), JoinWords(clauses, 4));
  const Draft draft = day_action_->Preview(household, *morning, changes).draft;
  notifier_.Note(
      household,
      {.key = fmt::format("{} {}", key, morning->number),
       .subject = "Jobs to hand over",
       .text = offer,
       .kind = NoticeKind::kWeek,
       .until = day.state.deadline,
       .page = "review",
       .plan_id = spine_.ledger.Propose(KeptItself(household.id), offer, {draft}).plan_id});
}

void Departure::MoveDeadline(const Household& household, const Day& day, Minute deadline,
                             const std::string& why) {
  const std::scoped_lock lock(reporting_);
  Draft draft =
      day_action_
          ->Preview(household, mornings_.Required(household, {day.date, *day.routine.name}),
                    {.deadline = household.zone.Format(deadline)})
          .draft;
  draft.needs_approval = false;
  spine_.ledger.Propose(KeptItself(household.id), why, {draft});
}

std::string Departure::ProposeDaysOff(const Household& household, Date first, Date last,
                                      const std::string& question) {
  WeekChanges changes;
  changes.add_days_off->push_back({FormatDate(first), FormatDate(last)});
  return spine_.ledger
      .Propose(KeptItself(household.id), question,
               {week_action_->Preview(household, changes).draft})
      .plan_id;
}

}  // namespace kept::departure
