#pragma once

#include "core/caller.h"
#include "ledger/action.h"

// Who may say yes or no. Each throws Error(kForbidden), saying what to do instead.
namespace kept {

Approval ApprovalBy(const Caller& caller, const Draft& draft, std::string_view review_url);

// Anyone may withdraw what their own credential proposed.
Approval DeclineBy(const Caller& caller, const Plan& plan);

}  // namespace kept
