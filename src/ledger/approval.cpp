#include "ledger/approval.h"

namespace kept {
namespace {

bool MayDecide(const Caller& caller) {
  return caller.role == Role::kAdult && caller.scopes.Has(Scope::kApprove) && caller.model.empty();
}

Approval By(const Caller& caller) {
  const Route route = caller.channel == Channel::kShell     ? Route::kShell
                      : caller.channel == Channel::kBrowser ? Route::kWeb
                      : caller.channel == Channel::kPhone   ? Route::kPhone
                                                            : Route::kAssistant;
  return {.route = route, .by = caller.Describe()};
}

}  // namespace

Approval ApprovalBy(const Caller& caller, const Draft& draft, std::string_view review_url) {
  if (!MayDecide(caller)) {
    throw Error(Fault::kForbidden,
                "This needs a grown-up: approving takes the approve scope. It stays proposed until "
                "an adult approves it at {}",
                review_url)
        .Worded("This needs a grown-up. It waits until one of them says yes.")
        .Coded("needs_adult")
        .Spoken(caller.role == Role::kAdult
                    ? "I can't take a yes from here. Please approve it in Kept."
                    : "I've asked a grown-up.");
  }
  if (caller.channel == Channel::kAssistant && draft.cost_cents > caller.cost_cap_cents) {
    throw Error(Fault::kForbidden,
                "This costs more than this assistant may approve. An adult can approve it at {}",
                review_url)
        .Spoken("That costs more than I may approve here. Please approve it in Kept.");
  }
  return By(caller);
}

Approval DeclineBy(const Caller& caller, const Plan& plan) {
  if (!MayDecide(caller) && plan.credential_id != caller.credential_id) {
    throw Error(Fault::kForbidden, "Only an adult can decline someone else's proposal.")
        .Hint("It takes the approve scope.")
        .Coded("needs_adult");
  }
  return By(caller);
}

}  // namespace kept
