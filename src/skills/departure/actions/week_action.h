#pragma once

#include "departure/mornings.h"
#include "ledger/action_kind.h"

namespace kept::departure {

inline constexpr const char* kRoutineChange = "routine_change";

// A change to the household's routines, days off or time zone, as an action on the spine.
class WeekAction final : public ActionKind {
 public:
  WeekAction(Weeks& weeks, Mornings& mornings) : weeks_(weeks), mornings_(mornings) {}

  struct Previewed {
    Draft draft;
    std::string title;
  };

  // Changes nothing. Throws Error(kInvalid), naming the place.
  Previewed Preview(const Household& household, const WeekChanges& changes) const;

  std::string Revision(const Action& action) override;
  Outcome Execute(const Action& action, const Work& work) override;
  std::optional<Outcome> Recall(const Action& action) override;
  Finding Verify(const Action& action, Look look, const Work& work) override;
  std::optional<Draft> Undo(const Action& action) override;

 private:
  void RequireUnchanged(const Household& household, const Week& now,
                        const WeekChanges& changes) const;

  Weeks& weeks_;
  Mornings& mornings_;
};

}  // namespace kept::departure
