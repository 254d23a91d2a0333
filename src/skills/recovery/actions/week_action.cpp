#include "recovery/actions/week_action.h"

#include "language/summaries.h"

namespace kept::recovery {
namespace {

class WeekAction final : public ActionKind {
 public:
  WeekAction(const Scenes& scenes, week::Facts& facts) : scenes_(scenes), facts_(facts) {}

  std::string Revision(const Action& action) override {
    const auto terms = FromJson<WeekTerms>(action.draft.args);
    const Household household = scenes_.HouseholdOf(action.household);
    RequireInTime(household, terms.lapses_at);
    for (const week::SaidDays& said : *terms.additions.days) household.people.Get(said.person);
    for (const week::CoverFact& fact : *terms.additions.covers) {
      if (fact.what == week::Happened::kAssigned) RequireAsPreviewed(household, fact);
    }
    return {};
  }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    week::Additions additions = FromJson<WeekTerms>(action.draft.args).additions;
    for (week::Reminder& reminder : *additions.reminders) reminder.id = action.id;
    for (week::CoverFact& fact : *additions.covers) {
      fact.at = scenes_.HouseholdOf(action.household).Now();
      if (!fact.asking) continue;
      fact.action_id = action.id;
      fact.asking->plan_id = action.plan_id;
    }
    facts_.Add(action.household, action.id, additions);
    return OutcomeOf(action);
  }

  std::optional<Outcome> Recall(const Action& action) override {
    return facts_.HasFrom(action.household, action.id) ? std::optional(OutcomeOf(action))
                                                       : std::nullopt;
  }

  Outcome Survey(const Action& /*action*/) override {
    return {.ending = Ending::kInterrupted,
            .summary = "Interrupted before it was saved. The week is unchanged.",
            .speech = "That was interrupted, and the week is unchanged."};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    if (!facts_.HasFrom(action.household, action.id))
      throw Error(Fault::kFailed, "It is no longer stored, as its dates are long past.");
    return {
        .proof = Proof::kProven,
        .not_proven = {"That it is so: a person said it, and Kept checked only that it is saved."}};
  }

  std::optional<Draft> Undo(const Action& action) override {
    Draft draft = DraftWeekChange({.additions = {.undoes = Texts{action.id}}},
                                  "undo this: " + Gist(action), {"Undo: " + action.draft.summary});
    draft.needs_approval = action.draft.needs_approval;
    draft.is_report = action.draft.is_report;
    return draft;
  }

 private:
  void RequireAsPreviewed(const Household& household, const week::CoverFact& fact) const {
    const week::Followed followed = scenes_.pictures.Follow(household, fact.run);
    if (followed.run == nullptr || followed.cover.terms != fact.terms)
      throw Error(Fault::kConflict, "That run has moved, or is off.");
    const std::string name = household.people.NameOf(fact.person);
    if (followed.cover.on == fact.person && followed.picture->ProblemOf(*followed.run) == nullptr)
      throw Error(Fault::kConflict, "{} is already on it.", name).Plain();
    const week::Chance* chance = followed.run->ChanceOf(fact.person);
    if (chance == nullptr ||
        (chance->hindrance != week::Hindrance::kNone && !Contains(*fact.despite, chance->Key())))
      throw Error(Fault::kConflict, "{} is no longer free then.", name).Plain();
  }

  static std::string Gist(const Action& action) {
    constexpr std::string_view kUndo = "Undo: ";
    const std::string& summary = action.draft.summary;
    return InOneSentence(summary.substr(summary.starts_with(kUndo) ? kUndo.size() : 0));
  }

  static Outcome OutcomeOf(const Action& action) {
    return {.summary = "Saved. " + action.draft.summary,
            .speech = fmt::format("That's {}: {}.", action.draft.follows ? "undone" : "saved",
                                  Gist(action)),
            .can_undo = !action.draft.follows};
  }

  const Scenes& scenes_;
  week::Facts& facts_;
};

}  // namespace

Draft DraftWeekChange(const WeekTerms& terms, const std::string& deed, const Texts& sentences) {
  return {.kind = kWeekChange,
          .summary = fmt::format("{}", fmt::join(sentences, " ")),
          .speech = deed,
          .args = ToJson(terms),
          .preview = {{"changes", sentences}},
          .claims = {"week"}};
}

std::shared_ptr<ActionKind> MakeWeekAction(const Scenes& scenes, week::Facts& facts) {
  return std::make_shared<WeekAction>(scenes, facts);
}

}  // namespace kept::recovery
