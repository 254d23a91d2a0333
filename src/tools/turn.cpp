#include "tools/turn.h"

#include <algorithm>

namespace kept {

std::optional<int> Turn::Patience() const {
  const bool can_wait =
      caller().channel == Channel::kBrowser || caller().channel == Channel::kPhone;
  return can_wait ? std::optional(5000) : std::nullopt;
}

Speech Turn::Ask(std::string question_name, Speech question) {
  context.awaited = std::move(question_name);
  return question;
}

void Turn::Note(const PlanView& plan) {
  if (std::ranges::any_of(*plan.actions, [](const ActionView& action) {
        return *action.status == State::kProposed;
      }))
    reply.plan_id = *plan.plan_id;
}

void Turn::Note(const std::optional<std::string>& receipt_id, std::optional<Verdict> verdict) {
  if (receipt_id) reply.receipt_id = receipt_id;
  if (verdict) reply.verdict = verdict;
}

}  // namespace kept
