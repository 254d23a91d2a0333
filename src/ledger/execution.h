#pragma once

#include "ledger/action_kind.h"

// One action's way through the state machine, with no threads and no SQL.
namespace kept {

// Makes the action durable as it stands. If it throws, nothing further is done.
using SaveAction = std::function<void(const Action&)>;

// Why the action may no longer run as it was previewed, if so.
std::optional<std::string> Staleness(ActionKind& kind, const Action& action);

// Takes an approved action to its end. Its intent is saved before any effect. The last state is
// not saved: the caller stores it with the receipt.
void RunAction(ActionKind& kind, Action& action, const Work& work, const SaveAction& save);

// Settles an action that a crash left in flight, by looking. It never executes.
void RecoverAction(ActionKind& kind, Action& action, const Work& work);

// Looks at the world for an executed action. Throws only Stopped, leaving the action as it was.
void VerifyAction(ActionKind& kind, Action& action, Look look, const Work& work);

// Adds what the world shows of a declined action. It stays declined, whatever that is.
void CheckDecline(ActionKind& kind, Action& action, const Work& work);

}  // namespace kept
