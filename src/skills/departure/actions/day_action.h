#pragma once

#include "departure/engine/day/changes.h"
#include "departure/engine/morning/morning_file.h"
#include "departure/mornings.h"
#include "ledger/action_kind.h"
#include "ledger/rules.h"

namespace kept::departure {

inline constexpr const char* kDepartureUpdate = "departure_update";

// The standing rule under which a report of how things stand applies at once.
RuleTerms ReportRule();

// A revision's plan, with the morning that it was made for.
struct PlanAndMorning : Outlook {
  Field<MorningText, "The morning."> routine;
  Field<std::string, "One sentence: whether it works."> headline;
};
BOOST_DESCRIBE_STRUCT(PlanAndMorning, (Outlook), (routine, headline))

PlanAndMorning ShownPlan(const Locale& locale, const Revision& revision);

// A change to one day's morning, as an action on the spine.
class DayAction final : public ActionKind {
 public:
  DayAction(Mornings& mornings, const Rules& rules) : mornings_(mornings), rules_(rules) {}

  struct Previewed {
    Draft draft;
    departure::Revision after;
    std::vector<Changed> changed;
    bool changes_nothing = false;
    bool at_once = false;  // the standing rule covers it
  };
  // Changes nothing. Throws Error for changes that cannot be made.
  Previewed Preview(const Household& household, const departure::Revision& from,
                    const Changes& changes) const;

  Audience audience() const override { return Audience::kEveryone; }
  std::string Revision(const Action& action) override;
  Outcome Execute(const Action& action, const Work& work) override;
  std::optional<Outcome> Recall(const Action& action) override;
  Outcome Survey(const Action& action) override;
  Finding Verify(const Action& action, Look look, const Work& work) override;
  std::optional<Draft> Undo(const Action& action) override;

 private:
  struct Terms;
  Previewed DraftOf(const Household& household, const departure::Revision& from, Terms terms,
                    bool is_report) const;
  // When the change is made, `changed` is set to what it did.
  DayChange ChangeOf(const Household& household, const Terms& terms,
                     std::vector<Changed>& changed) const;
  Outcome OutcomeOf(const Action& action, const departure::Revision& made) const;

  Mornings& mornings_;
  const Rules& rules_;
};

}  // namespace kept::departure
