#include "recovery/proposals.h"

#include "core/text.h"
#include "recovery/actions/message_action.h"
#include "recovery/drafts.h"

namespace kept::recovery {
namespace {

constexpr std::size_t kMaxPlans = 20;

// A plan that nobody touched says nothing about what has been tried.
std::vector<std::string> WorthKeeping(const std::vector<Plan>& plans, bool withdrawn) {
  std::vector<std::string> ids;
  for (const Plan& plan : plans) {
    const bool touched = std::ranges::any_of(plan.actions, [withdrawn](const Action& action) {
      return action.approval || (action.state == State::kProposed && !withdrawn);
    });
    if (touched) ids.push_back(plan.id);
  }
  if (ids.size() >= kMaxPlans) ids.erase(ids.begin());
  return ids;
}

}  // namespace

std::string ProposeOption(Desk& desk, const Caller& caller, const Assessment& assessed,
                          const Option& option, Motive motive) {
  if (!option.IsEligible())
    throw Error(Fault::kConflict, "That option cannot be chosen. {}", option.reason)
        .Spoken("That one won't work. " + option.reason);
  const std::string& household = caller.household;
  std::vector<Draft> drafts = DraftsFor(assessed, option);
  const bool only_asks = motive != Motive::kChosen && option.kind == OptionKind::kHandOver;
  if (only_asks) drafts.resize(1);
  if (only_asks && motive == Motive::kFallback)
    drafts.front().rule =
        FallbackRule(*FindContact(assessed.scene.contacts, option.steps.front().way));
  const std::string task = fmt::format("{} {}.", assessed.situation.Summary(), option.label);
  std::string plan_id = desk.spine.ledger.Propose(caller, task, std::move(drafts)).plan_id;

  Situation situation = assessed.situation;
  for (const std::string& earlier : situation.plan_ids) {
    if (!only_asks && earlier != plan_id)
      desk.spine.ledger.Withdraw(household, earlier, "Another option was chosen.");
  }
  if (!Contains(situation.plan_ids, plan_id)) {
    situation.plan_ids = WorthKeeping(assessed.plans, !only_asks);
    situation.plan_ids.push_back(plan_id);
    desk.records.PutSituation(household, situation, false);
  }
  for (const Cover& cover : desk.records.Covers(household)) {
    if (cover.situation != situation.key || !cover.covered_by.empty()) continue;
    if (!cover.backup_plan.empty() && cover.backup_plan != plan_id)
      desk.spine.ledger.Withdraw(household, cover.backup_plan, "Another option was chosen.");
    desk.records.UpdateCover(household, cover.event_id, [&](Cover& stored) {
      stored.followed_up = static_cast<int>(std::ranges::count_if(
          stored.asks, [&](const Ask& ask) { return ask.plan_id != plan_id; }));
      stored.backup_plan = plan_id;
      return true;
    });
  }
  return plan_id;
}

}  // namespace kept::recovery
