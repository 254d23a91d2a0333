#include "departure/actions/day_action.h"

#include "core/binding.h"
#include "core/text.h"
#include "departure/engine/day/casting.h"
#include "departure/engine/morning/checker.h"
#include "departure/wording/wording.h"
#include "language/summaries.h"

namespace kept::departure {

struct DayAction::Terms {
  std::string date;
  Changes changes;
  std::optional<std::string> undoes;  // an action's id, instead of changes
  // Left out for a report that applies at once, so that two taps at one moment both count.
  std::optional<std::int64_t> revision;
  Minute previewed_from = 0;
  std::optional<std::string> routine;

  Occasion When() const { return {ParseDate(date, "date"), routine.value_or("")}; }

  BOOST_DESCRIBE_CLASS(Terms, (), (date, changes, undoes, revision, previewed_from, routine), (),
                       ())
};

namespace {

// A plan that was previewed longer ago than this is no longer the one that would apply.
constexpr int kPreviewLifeMinutes = 10;

std::string RevisionText(const std::string& date, std::optional<std::int64_t> number) {
  return number ? fmt::format("{} #{}", date, *number) : date;
}

bool IsSameDay(DayState a, const DayState& b) {
  a.planned_from = b.planned_from;
  a.last_report = b.last_report;
  return ToJson(a) == ToJson(b);
}

}  // namespace

RuleTerms ReportRule() {
  return {"departure report",
          "Apply reports of the morning's progress, and of who or what is busy, at once."};
}

PlanAndMorning ShownPlan(const Locale& locale, const departure::Revision& revision) {
  const Morning morning = revision.day.ToMorning();
  PlanAndMorning shown{revision.outlook, EncodeMorning(morning),
                       Capitalized(Headline(locale, revision.day, revision.outlook)) + "."};
  AddWords(locale, morning, static_cast<Outlook&>(shown));
  // It differs from run to run, and asking twice must give the same draft.
  shown.solve_ms = 0;
  return shown;
}

DayChange DayAction::ChangeOf(const Household& household, const Terms& terms,
                              std::vector<Changed>& changed) const {
  if (!terms.undoes)
    return [&](Day& day, Minute now) { changed = ChangeDay(day, terms.changes, now); };
  const auto undone = mornings_.MadeBy(household.id, *terms.undoes);
  if (!undone) throw Error(Fault::kConflict, "That change was cleared when the demo was reset.");
  Day after = undone->day;
  Day before = undone->day;
  before.state = undone->before;
  for (Day* day : {&after, &before}) Recasting(day->cast, household.people).Apply(*day);
  return [after, before](Day& day, Minute) { day.Replay(after.state, before.state); };
}

DayAction::Previewed DayAction::DraftOf(const Household& household, const departure::Revision& from,
                                        Terms terms, bool is_report) const {
  const auto given_now = GivenNow(from.day, *terms.changes.now, "changes.now");
  Previewed previewed;
  previewed.after = Mornings::WithChange(household, from,
                                         ChangeOf(household, terms, previewed.changed), given_now);
  departure::Revision& after = previewed.after;
  const bool moves_clock =
      household.clock_stands_still && after.day.state.planned_from != after.before.planned_from;
  previewed.changes_nothing = IsSameDay(after.before, after.day.state) && !moves_clock;
  Mornings::AddPlan(after, from);

  const bool at_once = is_report && rules_.Has(household.id, ReportRule());
  previewed.at_once = at_once;
  terms.date = FormatDate(from.day.date);
  terms.routine = *from.day.routine.name;
  if (!at_once) terms.revision = from.number;
  terms.previewed_from = after.day.state.planned_from;
  const Morning morning = from.day.ToMorning();
  const std::string day = from.day.date == household.Today()
                              ? "today"
                              : "on " + household.locale.Weekday(from.day.date);
  Texts said;
  std::string deed = "change the morning";
  for (const Changed& change : previewed.changed) {
    const std::string clause = ClauseFor(household.locale, morning, change, day);
    said.push_back(Capitalized(clause) + ".");
    deed = "note: " + clause;
  }
  previewed.draft = {.kind = kDepartureUpdate,
                     .summary = fmt::format("{}", fmt::join(said, " ")),
                     .speech = deed,
                     .args = ToJson(terms),
                     .preview = {{"date", terms.date}, {"changes", said}},
                     .revision = RevisionText(terms.date, terms.revision),
                     .claims = {"departure"},
                     .is_report = is_report};
  if (is_report) previewed.draft.rule = ReportRule();
  if (!at_once)
    previewed.draft.preview.update({{"before", ToJson(ShownPlan(household.locale, from))},
                                    {"after", ToJson(ShownPlan(household.locale, after))}});
  return previewed;
}

DayAction::Previewed DayAction::Preview(const Household& household, const departure::Revision& from,
                                        const Changes& changes) const {
  return DraftOf(household, from, {.changes = changes}, changes.IsReport());
}

std::optional<Draft> DayAction::Undo(const Action& action) {
  const Occasion occasion = FromJson<Terms>(action.draft.args).When();
  const Household household = mornings_.HouseholdOf(action.household);
  const bool is_open = mornings_.Current(household, occasion).has_value();
  const auto from = mornings_.NewestOn(action.household, *occasion.date, occasion.routine);
  if (!from || !(is_open || (from->day.state.left && from->action_id == action.id))) {
    throw Error(Fault::kConflict, "That morning is over, so there is nothing to undo.");
  }
  Previewed previewed = DraftOf(household, *from, {.undoes = action.id}, action.draft.is_report);
  if (previewed.changes_nothing)
    throw Error(Fault::kConflict,
                "That has been changed again since, so there is nothing to undo.");
  previewed.draft.summary = "Undo: " + action.draft.summary;
  previewed.draft.speech = "undo this: " + InOneSentence(action.draft.summary);
  previewed.draft.preview["changes"] = {previewed.draft.summary};
  return std::move(previewed.draft);
}

std::string DayAction::Revision(const Action& action) {
  const auto terms = FromJson<Terms>(action.draft.args);
  const Household household = mornings_.HouseholdOf(action.household);
  const Occasion occasion = terms.When();
  auto now = mornings_.Current(household, occasion);
  if (terms.undoes) now = mornings_.NewestOn(action.household, *occasion.date, occasion.routine);
  if (!now) return "no morning";
  if (!household.clock_stands_still && household.Now() - terms.previewed_from > kPreviewLifeMinutes)
    return "too late";
  return RevisionText(FormatDate(now->day.date),
                      terms.revision ? std::optional(now->number) : std::nullopt);
}

Outcome DayAction::Execute(const Action& action, const Work& /*work*/) {
  const auto terms = FromJson<Terms>(action.draft.args);
  std::vector<Changed> changed;  // the draft already has them
  return OutcomeOf(
      action,
      mornings_.Commit(action.household, *terms.When().date, terms.When().routine, terms.revision,
                       action.id, ChangeOf(mornings_.HouseholdOf(action.household), terms, changed),
                       *terms.changes.now));
}

Outcome DayAction::OutcomeOf(const Action& action, const departure::Revision& made) const {
  const Outlook& outlook = made.outlook;
  const Locale locale = mornings_.HouseholdOf(action.household).locale;
  const std::string headline = Capitalized(Headline(locale, made.day, outlook)) + ".";
  mcp::Speech speech = SpeechAt(locale, made.day, outlook, made.day.state.planned_from);
  if (!action.draft.is_report && !action.draft.follows)
    speech = speech.After(InOneSentence(action.draft.summary) + "; ");
  Outcome outcome{.summary = action.draft.summary + (made.day.state.left ? "" : " " + headline),
                  .speech = speech.asks ? Capitalized(speech.gist())
                                        : *speech,  // nobody is there to answer a receipt

                  .evidence = {{"date", FormatDate(made.day.date)},
                               {"revision", made.number},
                               {"status", NameOf(*outlook.status)},
                               {"deadline", made.day.zone.Format(made.day.state.deadline)}},
                  .can_undo = !action.draft.follows};
  if (*outlook.finish) outcome.evidence["finish"] = **outlook.finish;
  if (*outlook.earliest_departure)
    outcome.evidence["earliest_departure"] = **outlook.earliest_departure;
  return outcome;
}

std::optional<Outcome> DayAction::Recall(const Action& action) {
  const auto made = mornings_.MadeBy(action.household, action.id);
  return made ? std::optional(OutcomeOf(action, *made)) : std::nullopt;
}

Outcome DayAction::Survey(const Action& /*action*/) {
  return {.summary = "Interrupted before it was saved. The morning is unchanged.",
          .speech = "That was interrupted, and the morning is unchanged."};
}

Finding DayAction::Verify(const Action& action, Look /*look*/, const Work& /*work*/) {
  const auto made = mornings_.MadeBy(action.household, action.id);
  if (!made || action.outcome->evidence.at("revision") != made->number) {
    throw Error(Fault::kFailed, "The morning that it made is no longer stored.");
  }
  if (const auto fault =
          made->outlook.HasPlan() ? FaultIn(made->day.ToMorning(), made->outlook) : std::nullopt) {
    throw Error(Fault::kFailed, "The stored plan fails its check: {}.", *fault);
  }
  return {.proof = Proof::kProven,
          .not_proven = {"That anything was really done: a person said so, and Kept checked only "
                         "that it is saved.",
                         "That the tasks will take as long as their estimates."}};
}

}  // namespace kept::departure
