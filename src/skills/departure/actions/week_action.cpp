#include "departure/actions/week_action.h"

#include "core/binding.h"
#include "core/text.h"
#include "departure/actions/day_action.h"
#include "departure/engine/day/casting.h"
#include "departure/wording/wording.h"
#include "language/summaries.h"

namespace kept::departure {
namespace {

struct WeekTerms {
  std::int64_t replaces = 0;
  Week week;
  std::string time_zone;
  Week old_week;
  std::string old_time_zone;
  std::optional<Cast> cast;  // whom the names in both stood for
};
BOOST_DESCRIBE_STRUCT(WeekTerms, (), (replaces, week, time_zone, old_week, old_time_zone, cast))

Draft DraftOf(const WeekTerms& terms, const Texts& said) {
  return {.kind = kRoutineChange,
          .summary = fmt::format("{}", fmt::join(said, " ")),
          .speech = said.size() == 1 ? "save this: " + InOneSentence(said.front())
                                     : "save those changes to your routines",
          .args = ToJson(terms),
          .preview = {{"changes", said}},
          .revision = std::to_string(terms.replaces),
          .claims = {"departure"}};
}

Outcome OutcomeOf(const Action& action, const WeekVersion& saved) {
  return {.summary = "Saved. " + action.draft.summary,
          .speech = fmt::format("That's saved: {}.", InOneSentence(action.draft.summary)),
          .evidence = {{"version", saved.number},
                       {"routines", saved.week.routines.size()},
                       {"time_zone", saved.time_zone}},
          .can_undo = !action.draft.follows};
}

}  // namespace

void WeekAction::RequireUnchanged(const Household& household, const Week& now,
                                  const WeekChanges& changes) const {
  const Week then = weeks_.AsOf(household.id, **changes.version).week;
  const auto shown = [](const Routine* routine) {
    return routine != nullptr ? ToJson(*routine) : Json();
  };
  for (const std::string& name :
       {*changes.routine ? *changes.routine->value().name : "", changes.remove->value_or("")}) {
    if (shown(then.Named(name)) == shown(now.Named(name))) continue;
    throw Error(Fault::kConflict, "“{}” was changed after you opened it, so nothing was saved.",
                name)
        .Coded("routine_changed")
        .Plain()
        .Hint("Read it again with get_routines.");
  }
}

WeekAction::Previewed WeekAction::Preview(const Household& household,
                                          const WeekChanges& changes) const {
  const WeekVersion old = weeks_.Get(household);
  if (*changes.version) RequireUnchanged(household, old.week, changes);
  const std::string zone = household.zone.name();
  const TimeZone new_zone =
      AtPlace("time_zone", [&] { return TimeZone::Named(changes.time_zone->value_or(zone)); });
  // Whoever saves a routine has seen who is in it, so nobody is any longer left out unawares.
  WeekTerms terms{old.number, old.week, new_zone.name(),
                  old.week,   zone,     *changes.routine ? CastOf(household.people) : old.cast};
  if (household.clock_stands_still && terms.time_zone != zone)
    throw Error(Fault::kForbidden, "The demo's simulated clock has no other time zone.")
        .At("time_zone");
  ChangeWeek(terms.week, changes, household.Today());
  const WeekWords words = WordsFor(household.locale, old.week, changes, terms.week);
  Draft draft = DraftOf(terms, words.sentences);
  for (const Routine& routine : terms.week.routines) {
    if (!*changes.routine || *routine.name != Trim(*changes.routine->value().name)) continue;
    departure::Revision sample{.day = Day::Fresh(routine, kAnyDate, {})};
    Mornings::AddPlan(sample, {});
    draft.preview["after"] = ToJson(ShownPlan(household.locale, sample));
  }
  return {draft, words.title};
}

std::string WeekAction::Revision(const Action& action) {
  return std::to_string(weeks_.Get(mornings_.HouseholdOf(action.household)).number);
}

Outcome WeekAction::Execute(const Action& action, const Work& /*work*/) {
  const auto terms = FromJson<WeekTerms>(action.draft.args);
  const WeekVersion version{
      terms.replaces + 1, terms.week, terms.time_zone,
      terms.cast.value_or(CastOf(mornings_.HouseholdOf(action.household).people))};
  weeks_.Save(action.household, action.id, version);
  weeks_.FollowPeople(action.household);
  mornings_.Current(mornings_.HouseholdOf(action.household));
  return OutcomeOf(action, version);
}

std::optional<Outcome> WeekAction::Recall(const Action& action) {
  const auto saved = weeks_.MadeBy(action.household, action.id);
  return saved ? std::optional(OutcomeOf(action, *saved)) : std::nullopt;
}

Finding WeekAction::Verify(const Action& action, Look /*look*/, const Work& /*work*/) {
  const auto saved = weeks_.MadeBy(action.household, action.id);
  if (!saved || ToJson(saved->week) != action.draft.args.at("week")) {
    throw Error(Fault::kFailed, "The stored routines are not those that were approved.");
  }
  return {.proof = Proof::kProven, .not_proven = {"That the estimates are right."}};
}

std::optional<Draft> WeekAction::Undo(const Action& action) {
  const auto done = FromJson<WeekTerms>(action.draft.args);
  if (weeks_.Get(mornings_.HouseholdOf(action.household)).number != done.replaces + 1) {
    throw Error(Fault::kConflict,
                "The routines have been changed again since, so that cannot be undone.");
  }
  Draft draft = DraftOf(
      {done.replaces + 1, done.old_week, done.old_time_zone, done.week, done.time_zone, done.cast},
      {"Undo: " + action.draft.summary});
  draft.speech = "undo that change to your routines";
  return draft;
}

}  // namespace kept::departure
