#pragma once

#include "departure/engine/day/changes.h"
#include "departure/mornings.h"
#include "ledger/action_kind.h"
#include "ledger/rules.h"

namespace kept::departure {

inline constexpr const char* kDepartureUpdate = "departure_update";

// The standing rule under which a report of how things stand applies at once.
RuleTerms ReportRule();

// A revision's plan, with the morning that it was made for.
Json PlanAndMorning(const Revision& revision);

// A change to one day's morning, as an action on the spine.
class DayAction final : public ActionKind {
 public:
  DayAction(Mornings& mornings, const Rules& rules) : mornings_(mornings), rules_(rules) {}

  struct Previewed {
    Draft draft;
    departure::Revision after;
    bool changes_nothing = false;
    bool at_once = false;  // the standing rule covers it
  };
  // Changes nothing. Throws Error for changes that cannot be made.
  Previewed Preview(const std::string& household, const departure::Revision& from,
                    const Changes& changes) const;

  std::string Revision(const Action& action) override;
  Outcome Execute(const Action& action, const Work& work) override;
  std::optional<Outcome> Recall(const Action& action) override;
  Outcome Survey(const Action& action) override;
  Finding Verify(const Action& action, Look look, const Work& work) override;
  std::optional<Draft> Undo(const Action& action) override;

 private:
  struct Terms;
  Previewed DraftOf(const std::string& household, const departure::Revision& from, Terms terms,
                    bool is_report) const;
  // When the change is made, `said` is set to its sentences.
  DayChange ChangeOf(const std::string& household, const Terms& terms, Texts& said) const;
  Outcome OutcomeOf(const Action& action, const departure::Revision& made) const;

  Mornings& mornings_;
  const Rules& rules_;
};

}  // namespace kept::departure
