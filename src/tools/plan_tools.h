#pragma once

#include "tools/spine.h"

namespace kept {

struct ActionResult : PlanView {
  Field<std::optional<std::string>, "Once the action is decided."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's. While running, call get_receipt."> verdict;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ActionResult, (PlanView), (receipt_id, verdict, speech))

struct ExecuteArgs {
  PlanId plan_id;
  ActionId action_id;
  Field<bool, "True only if the person said yes; false declines or withdraws it."> approved;
  Field<std::optional<std::string>, "An adult's PIN, where one is asked for.", 0, 32> pin;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(ExecuteArgs, (), (plan_id, action_id, approved, pin, wait_ms))

ActionResult ExecuteApprovedAction(Spine& spine, mcp::Call& call, const ExecuteArgs& args);

struct ActionArgs {
  PlanId plan_id;
  ActionId action_id;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(ActionArgs, (), (plan_id, action_id, wait_ms))

TaskResult FinishAction(Spine& spine, mcp::Call& call, const ActionArgs& args);

struct UndoArgs {
  Field<std::optional<std::string>, "Leave both out for the latest action.", 1, 100> plan_id;
  Field<std::optional<std::string>, "The action to undo.", 1, 100> action_id;
  Defaulted<std::string, "Without those: the latest action of this kind.", 0, 100> kind;
};
BOOST_DESCRIBE_STRUCT(UndoArgs, (), (plan_id, action_id, kind))

TaskResult UndoAction(Spine& spine, mcp::Call& call, const UndoArgs& args);

void AddPlanTools(mcp::Catalog& catalog, Spine& spine);

}  // namespace kept
