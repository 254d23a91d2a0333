#include "ledger/action.h"

#include <algorithm>

namespace kept {

bool IsDone(State state) {
  return state == State::kVerified || state == State::kUnverified || state == State::kWaiting;
}

Outcome FailureOf(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  const bool speakable = ours != nullptr && !ours->speech().empty();
  return {.ending = Ending::kFailed,
          .summary = ours != nullptr && ours->place().empty() ? ours->words() : error.what(),
          .speech = speakable ? ours->speech() : "That didn't work. The receipt says why."};
}

const Action& Plan::Find(const std::string& action_id) const {
  const auto found = std::ranges::find(actions, action_id, &Action::id);
  if (found == actions.end()) {
    throw Error(Fault::kNotFound, "The plan has no action {}.", action_id)
        .Hint("list_plans shows its actions.");
  }
  return *found;
}

bool ClaimsOverlap(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  return std::ranges::any_of(a, [&](const std::string& one) {
    return std::ranges::any_of(
        b, [&](const std::string& other) { return IsWithin(one, other) || IsWithin(other, one); });
  });
}

}  // namespace kept
