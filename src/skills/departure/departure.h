#pragma once

#include "departure/actions/day_action.h"
#include "departure/actions/week_action.h"
#include "departure/tools/routine_tools.h"
#include "notify/notifier.h"
#include "tools/skill.h"

namespace kept::departure {

// The skill that gets the household out of the door. Safe to share between threads.
class Departure {
 public:
  Departure(Database& database, Households& households, const week::Pictures& pictures,
            Spine& spine, Notifier& notifier, const OnChange& on_change);

  static Schema Tables() { return departure_store::Tables(); }
  Skill Describe();

  Weeks& weeks() { return weeks_; }
  Mornings& mornings() { return mornings_; }

  struct Updated {
    Revision from;
    DayAction::Previewed previewed;
    std::optional<TaskResult> proposed;  // nothing for a what-if, or what Kept already has
  };

  // Previews a change to the current morning and, unless `is_what_if`, proposes it.
  Updated Update(mcp::Call& call, const Changes& changes, bool is_what_if,
                 std::optional<int> wait_ms);
  // Kept's own doing, which needs nobody's approval.
  void MoveDeadline(const Household& household, const Day& day, Minute deadline,
                    const std::string& why);
  // Gives the plan's id.
  std::string ProposeDaysOff(const Household& household, Date first, Date last,
                             const std::string& question);

 private:
  // Once for each routine that someone will miss.
  void OfferJobs(const Household& household);

  Spine& spine_;
  Notifier& notifier_;
  Shelf memory_;  // what has been offered, so that it is offered once
  Weeks weeks_;
  Mornings mornings_;
  // Held from a report's preview to its receipt, so that twenty taps make one change.
  std::mutex reporting_;
  const std::shared_ptr<DayAction> day_action_;
  const std::shared_ptr<WeekAction> week_action_;

  const Routines routines_{weeks_, mornings_, *week_action_, spine_};
};

}  // namespace kept::departure
