#include "ledger/execution.h"

namespace kept {
namespace {

Outcome NeverStarted() {
  return {.ending = Ending::kInterrupted,
          .summary = "Interrupted before it began. Nothing was changed.",
          .speech = "That was stopped before it began."};
}

Outcome Surveyed(ActionKind& kind, const Action& action) {
  try {
    if (auto whole = kind.Recall(action)) return *whole;
    Outcome outcome = kind.Survey(action);
    outcome.ending = Ending::kInterrupted;
    return outcome;
  } catch (const std::exception& error) {
    Outcome outcome = kind.ActionKind::Survey(action);
    outcome.summary += fmt::format(" Kept could not see how far it got. {}", error.what());
    return outcome;
  }
}

Outcome Executed(ActionKind& kind, const Action& action, const Work& work) {
  try {
    return kind.Execute(action, work);
  } catch (const Stopped&) {
    return Surveyed(kind, action);
  } catch (const Outdated&) {
    throw;
  } catch (const std::exception& error) {
    return FailureOf(error);
  }
}

void Settle(ActionKind& kind, Action& action, Look look, const Work& work) {
  if (action.outcome->ending != Ending::kCompleted) {
    action.state = action.outcome->ending == Ending::kFailed ? State::kFailed : State::kInterrupted;
    return;
  }
  try {
    VerifyAction(kind, action, look, work);
  } catch (const Stopped&) {
    action.state = State::kUnverified;
    action.finding = {.summary = "Done, but stopped before it was checked. Verify it again.",
                      .speech = "That's done, but I was stopped before I could check it."};
  }
}

}  // namespace

std::optional<std::string> Staleness(ActionKind& kind, const Action& action) {
  try {
    if (kind.Revision(action) == action.draft.revision) return std::nullopt;
    return "Things changed after the preview. Ask again for a fresh one.";
  } catch (const std::exception& error) {
    return fmt::format("The preview no longer holds. {}", error.what());
  }
}

void RunAction(ActionKind& kind, Action& action, const Work& work, const SaveAction& save) {
  if (work.stop.stop_requested()) {
    action.outcome = NeverStarted();
  } else if (auto reason = Staleness(kind, action)) {
    action.state = State::kStale;
    action.note = std::move(*reason);
    return;
  } else {
    action.state = State::kExecuting;
    save(action);
    try {
      action.outcome = Executed(kind, action, work);
    } catch (const Outdated& outdated) {
      action.state = State::kStale;
      action.note = outdated.what();
      return;
    }
    if (action.outcome->ending == Ending::kCompleted) action.state = State::kExecuted;
    save(action);
  }
  Settle(kind, action, Look::kFirst, work);
}

void RecoverAction(ActionKind& kind, Action& action, const Work& work) {
  if (!action.outcome) {
    action.outcome = action.state == State::kApproved ? NeverStarted() : Surveyed(kind, action);
  }
  Settle(kind, action, Look::kAgain, work);
}

void VerifyAction(ActionKind& kind, Action& action, Look look, const Work& work) {
  try {
    action.finding = kind.Verify(action, look, work);
  } catch (const Stopped&) {
    throw;
  } catch (const std::exception& error) {
    action.finding = {.summary = fmt::format("Done, but it could not be checked. {}", error.what()),
                      .speech = "I couldn't check that, so it isn't proven. The receipt says why."};
  }
  const Proof proof = action.finding->proof;
  action.state = proof == Proof::kProven    ? State::kVerified
                 : proof == Proof::kWaiting ? State::kWaiting
                 : proof == Proof::kRefuted ? State::kFailed
                                            : State::kUnverified;
}

void CheckDecline(ActionKind& kind, Action& action, const Work& work) {
  Finding finding{.summary = "Declined, so not run: " + action.draft.summary};
  try {
    const bool unchanged = kind.LeftNoTrace(action, work);
    finding.evidence = {{"unchanged", unchanged}};
    finding.summary +=
        unchanged ? " Checked: nothing changed." : " It has been changed some other way.";
    if (!unchanged)
      finding.speech = "All right, I won't. It has been changed some other way, though.";
  } catch (const std::exception& error) {
    finding.summary += fmt::format(" Kept could not check that nothing changed. {}", error.what());
    finding.speech = "All right, I won't.";
  }
  action.finding = std::move(finding);
}

}  // namespace kept
