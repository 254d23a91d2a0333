#include "tools/plan_tools.h"

#include "core/text.h"
#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept {
namespace {

using mcp::Call;

ActionResult ResultWith(Spine& spine, Call& call, const std::string& plan_id,
                        const Receipt& receipt) {
  return {spine.View(call.caller, spine.GetPlan(call.caller, plan_id)), *receipt.receipt_id,
          *receipt.verdict, *receipt.speech};
}

Answer AskPerson(Call& call, const std::string& question) {
  const Json approve = {{"type", "boolean"}, {"title", "Approve"}, {"description", question}};
  const Json form = {
      {"message", "Kept asks for your approval. " + question},
      {"requestedSchema",
       {{"type", "object"}, {"properties", {{"approve", approve}}}, {"required", {"approve"}}}}};
  const Json answers = call.Ask(
      {{"approval", {{"method", "elicitation/create"}, {"params", form}}}}, mcp::Stakes::kApproval);
  const Json& answer = Member(answers, "approval");
  const Json& ticked = Member(Member(answer, "content"), "approve");
  if (TextMember(answer, "action") == "decline") return Answer::kNo;
  if (TextMember(answer, "action") != "accept" || !ticked.is_boolean()) return Answer::kNone;
  return ticked.get<bool>() ? Answer::kYes : Answer::kNo;
}

ActionResult VerifyActionStatus(Spine& spine, Call& call, const ActionArgs& args) {
  const Plan plan = spine.GetPlan(call.caller, *args.plan_id);
  const Action& action = plan.Find(*args.action_id);
  if (action.receipt_id.empty()) {
    return {spine.View(call.caller, plan),
            {},
            {},
            action.state == State::kStale ? "That lapsed, and was never run."
                                          : "That is still waiting for approval."};
  }
  // A look that is under way began before this call, so it may have missed what has just happened.
  if (*spine.ledger.receipts().Get(plan.household, action.receipt_id).entry == Occasion::kCheck)
    spine.Follow(call, action.receipt_id, *args.wait_ms, OnCancel::kStopWaiting);
  spine.ledger.Check(plan.household, action.receipt_id, action.id);
  return ResultWith(spine, call, plan.id,
                    spine.Follow(call, action.receipt_id, *args.wait_ms, OnCancel::kStopWaiting));
}

struct ListPlansArgs {
  Field<std::optional<std::string>, "Only this plan, in whatever state.", 1, 100> plan_id;
};
BOOST_DESCRIBE_STRUCT(ListPlansArgs, (), (plan_id))

struct PlanList {
  Field<std::vector<PlanView>, "Newest first."> plans;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(PlanList, (), (plans, speech))

PlanList ListPlans(Spine& spine, Call& call, const ListPlansArgs& args) {
  PlanList list;
  std::int64_t waiting = 0;
  for (const Plan& plan : *args.plan_id ? std::vector{spine.GetPlan(call.caller, **args.plan_id)}
                                        : spine.Pending(call.caller)) {
    waiting += std::ranges::count(plan.actions, State::kProposed, &Action::state);
    list.plans->push_back(spine.View(call.caller, plan));
  }
  list.speech = waiting == 0
                    ? "Nothing is waiting for approval."
                    : fmt::format("{} waiting for approval.",
                                  Count(waiting, "thing") + (waiting == 1 ? " is" : " are"));
  return list;
}

TaskResult ProposeSequel(Spine& spine, Call& call, std::vector<Draft> drafts,
                         const std::optional<int>& wait_ms) {
  const std::string task = call.caller.IsAdult() ? Capitalized(drafts.front().speech) + "."
                                                 : "Undo or finish something.";
  return spine.Propose(call, task, std::move(drafts), wait_ms);
}

}  // namespace

ActionResult ExecuteApprovedAction(Spine& spine, Call& call, const ExecuteArgs& args) {
  Decision decision{*args.plan_id, *args.action_id, *args.approved, *args.pin};
  if (call.CanAsk("elicitation/create")) {
    decision.ask_person = [&call](const std::string& question) {
      return AskPerson(call, question);
    };
  }
  const std::string receipt_id = spine.ledger.Decide(call.caller, decision);
  return ResultWith(spine, call, *args.plan_id,
                    spine.Follow(call, receipt_id, *args.wait_ms, OnCancel::kStopWork));
}

TaskResult FinishAction(Spine& spine, Call& call, const ActionArgs& args) {
  const Plan plan = spine.GetPlan(call.caller, *args.plan_id);
  return ProposeSequel(spine, call, {spine.ledger.DraftFinish(plan.Find(*args.action_id))},
                       *args.wait_ms);
}

TaskResult UndoAction(Spine& spine, Call& call, const UndoArgs& args) {
  if (args.plan_id->has_value() != args.action_id->has_value()) {
    throw Error(Fault::kInvalid, "Give both plan_id and action_id, or neither.")
        .Worded("Choose what to undo.");
  }
  std::optional<Action> chosen;
  if (*args.plan_id) {
    chosen = spine.GetPlan(call.caller, **args.plan_id).Find(**args.action_id);
  }
  if (!chosen) {
    chosen = spine.ledger.NewestUndoable(call.caller.household, *args.kind);
    spine.GetPlan(call.caller, chosen->plan_id);
  }
  return ProposeSequel(spine, call, spine.ledger.DraftUndo(*chosen), {});
}

void AddPlanTools(mcp::Catalog& catalog, Spine& spine) {
  AddTool(catalog,
          {.name = "execute_approved_action",
           .title = "Approve or decline",
           .description = "Pass on a person's yes or no to one proposed action. A yes runs it, "
                          "once. Never approve on your own. Without the approve scope you can "
                          "only withdraw your own proposal.",
           .any_of = {Scope::kPropose, Scope::kApprove},
           .effect = mcp::Effect::kChanges,
           .card = "receipt"},
          spine, ExecuteApprovedAction);
  AddTool(catalog,
          {.name = "verify_action_status",
           .title = "Verify an action",
           .description = "Say where an action stands, looking at the world again if it has run. "
                          "It is never run again.",
           .any_of = {Scope::kRead},
           .card = "receipt"},
          spine, VerifyActionStatus);
  AddTool(catalog,
          {.name = "list_plans",
           .title = "What awaits approval",
           .description = "List the plans that await approval, with a preview of each action.",
           .any_of = {Scope::kRead},
           .card = "options",
           .spare = "plans/*/actions/*/preview/~ plans/*/actions/*/rule plans/*/proposed_at",
           .long_list = "plans"},
          spine, ListPlans);
  AddTool(catalog,
          {.name = "undo_action",
           .title = "Propose an undo",
           .description =
               "Propose putting back what an action did. It needs approval if the action did.",
           .any_of = {Scope::kReport},
           .effect = mcp::Effect::kAdds},
          spine, UndoAction);
  AddTool(catalog,
          {.name = "finish_action",
           .title = "Finish interrupted work",
           .description = "Propose doing what is left of an action that was interrupted.",
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds},
          spine, FinishAction);
  AddTopicResource(catalog, topic::kPlans, "The plans that await approval.", "list_plans");
}

}  // namespace kept
