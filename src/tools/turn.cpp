#include "tools/turn.h"

#include <algorithm>

namespace kept {

std::optional<int> Turn::Patience() const {
  const bool can_wait =
      caller().channel == Channel::kBrowser || caller().channel == Channel::kPhone;
  return can_wait ? std::optional(5000) : std::nullopt;
}

Speech Turn::Ask(std::string question_name, Speech question, Json about) {
  context.awaited = std::move(question_name);
  context.about = std::move(about);
  return question;
}

std::string Turn::NamesOf(const Texts& ids) const {
  Texts names;
  for (const std::string& id : ids) names.push_back(Capitalized(household.people.NameOf(id)));
  return JoinWords(names, 6);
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
