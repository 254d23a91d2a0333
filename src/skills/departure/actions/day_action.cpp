#include "departure/actions/day_action.h"

#include "core/binding.h"
#include "core/text.h"
#include "departure/engine/day/board.h"
#include "departure/engine/morning/checker.h"
#include "departure/engine/morning/morning_file.h"

namespace kept::departure {

struct DayAction::Terms {
  std::string date;
  Changes changes;
  std::optional<std::string> undoes;  // an action's id, instead of changes
  // Left out for a report that applies at once, so that two taps at one moment both count.
  std::optional<std::int64_t> revision;
  Minute previewed_from = 0;

  BOOST_DESCRIBE_CLASS(Terms, (), (date, changes, undoes, revision, previewed_from), (), ())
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

std::string Joined(const Texts& sentences) { return fmt::format("{}", fmt::join(sentences, " ")); }

}  // namespace

RuleTerms ReportRule() {
  return {"departure report",
          "Apply reports of the morning's progress, and of who or what is busy, at once."};
}

Json PlanAndMorning(const departure::Revision& revision) {
  Json shown = ToJson(revision.outlook);
  // It differs from run to run, and asking twice must give the same draft.
  shown.erase("solve_ms");
  shown["routine"] = EncodeMorning(revision.day.ToMorning());
  shown["headline"] = Headline(revision.day, revision.outlook);
  return shown;
}

DayChange DayAction::ChangeOf(const std::string& household, const Terms& terms, Texts& said) const {
  if (!terms.undoes) {
    return [&](Day& day, Minute now) { said = ChangeDay(day, terms.changes, now); };
  }
  const auto undone = mornings_.MadeBy(household, *terms.undoes);
  if (!undone) throw Error(Fault::kConflict, "That change was cleared when the demo was reset.");
  return [undone = *undone](Day& day, Minute) { day.Replay(undone.day.state, undone.before); };
}

DayAction::Previewed DayAction::DraftOf(const std::string& household,
                                        const departure::Revision& from, Terms terms,
                                        bool is_report) const {
  Texts said;
  const auto given_now = GivenNow(from.day, *terms.changes.now, "changes.now");
  Previewed previewed{
      .after = mornings_.Changed(household, from, ChangeOf(household, terms, said), given_now)};
  departure::Revision& after = previewed.after;
  const bool moves_clock =
      household == kDemoHousehold && after.day.state.planned_from != after.before.planned_from;
  previewed.changes_nothing = IsSameDay(after.before, after.day.state) && !moves_clock;
  Mornings::AddPlan(after, from);

  const bool at_once = is_report && rules_.Has(household, ReportRule());
  previewed.at_once = at_once;
  terms.date = FormatDate(from.day.date);
  if (!at_once) terms.revision = from.number;
  terms.previewed_from = after.day.state.planned_from;
  previewed.draft = {.kind = kDepartureUpdate,
                     .summary = Joined(said),
                     .speech = said.empty() ? "change the morning"
                                            : "note: " + Uncapitalized(said.back().substr(
                                                             0, said.back().size() - 1)),
                     .args = ToJson(terms),
                     .preview = {{"date", terms.date}, {"changes", said}},
                     .revision = RevisionText(terms.date, terms.revision),
                     .claims = {"departure"},
                     .is_report = is_report};
  if (is_report) previewed.draft.rule = ReportRule();
  if (!at_once)
    previewed.draft.preview.update(
        {{"before", PlanAndMorning(from)}, {"after", PlanAndMorning(after)}});
  return previewed;
}

DayAction::Previewed DayAction::Preview(const std::string& household,
                                        const departure::Revision& from,
                                        const Changes& changes) const {
  return DraftOf(household, from, {.changes = changes}, changes.IsReport());
}

std::optional<Draft> DayAction::Undo(const Action& action) {
  const Date date = ParseDate(FromJson<Terms>(action.draft.args).date, "date");
  const auto from = mornings_.NewestOn(action.household, date);
  const auto current = mornings_.Current(action.household);
  const bool is_open = current && current->day.date == date;
  if (!from || !(is_open || (from->day.state.left && from->action_id == action.id))) {
    throw Error(Fault::kConflict, "That morning is over, so there is nothing to undo.");
  }
  Previewed previewed =
      DraftOf(action.household, *from, {.undoes = action.id}, action.draft.is_report);
  if (previewed.changes_nothing)
    throw Error(Fault::kConflict,
                "That has been changed again since, so there is nothing to undo.");
  previewed.draft.summary = "Undo: " + action.draft.summary;
  previewed.draft.speech = "undo that change to the morning";
  previewed.draft.preview["changes"] = {previewed.draft.summary};
  return std::move(previewed.draft);
}

std::string DayAction::Revision(const Action& action) {
  const auto terms = FromJson<Terms>(action.draft.args);
  auto now = mornings_.Current(action.household);
  if (terms.undoes) now = mornings_.NewestOn(action.household, ParseDate(terms.date, "date"));
  if (!now) return "no morning";
  const Minute waited = mornings_.Now(action.household, now->day) - terms.previewed_from;
  if (action.household != kDemoHousehold && waited > kPreviewLifeMinutes) return "too late";
  return RevisionText(FormatDate(now->day.date),
                      terms.revision ? std::optional(now->number) : std::nullopt);
}

Outcome DayAction::Execute(const Action& action, const Work& /*work*/) {
  const auto terms = FromJson<Terms>(action.draft.args);
  Texts said;  // the draft already has them
  return OutcomeOf(
      action,
      mornings_.Commit(action.household, ParseDate(terms.date, "date"), terms.revision, action.id,
                       ChangeOf(action.household, terms, said), *terms.changes.now));
}

Outcome DayAction::OutcomeOf(const Action& action, const departure::Revision& made) const {
  const Outlook& outlook = made.outlook;
  const std::string headline = Headline(made.day, outlook);
  Outcome outcome{.summary = action.draft.summary + (made.day.state.left ? "" : " " + headline),
                  .speech = Announced(action.household,
                                      SpeechAt(made.day, outlook, made.day.state.planned_from)),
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
