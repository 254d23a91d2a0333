#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>

#include "ledger/action.h"

namespace kept {

struct Progress {
  Field<std::int64_t, "How much is done."> done;
  Field<std::int64_t, "Of how much; 0 when unknown."> total;
  Field<std::string, "What is going on."> message;
};
BOOST_DESCRIBE_STRUCT(Progress, (), (done, total, message))

// Thrown to leave work that was asked to stop. It is no Error, so a catch for a file's own
// trouble lets it pass.
class Stopped : public std::exception {};

// Thrown by an execution that finds, before any effect, that the world is not as previewed.
class Outdated : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A running action's line back to the ledger. Safe to use from any thread.
struct Work {
  std::stop_token stop;
  std::function<void(Progress)> report = [](const Progress&) {};

  void ThrowIfStopped() const {
    if (stop.stop_requested()) throw Stopped();
  }
};

enum class Look {
  kFirst,  // straight after the execution
  kAgain,  // any later time, so nothing remembered is to be trusted
};

// Who, besides the adults, may read an action's plan and receipt.
enum class Audience {
  kEveryone,
  kRequester,
  kRequesterInOutline,  // it names the household's files, so they learn only how it stands
};

// One kind of action. The skill makes its Draft, which is the preview; the ledger owns approval,
// the order of these calls, the verdict and the receipt. Calls come from several threads at once,
// though never for actions whose claims overlap.
class ActionKind {
 public:
  virtual ~ActionKind() = default;

  virtual Audience audience() const { return Audience::kRequester; }

  // The world's revision now, to compare with the draft's.
  virtual std::string Revision(const Action& /*action*/) { return {}; }

  // Called at most once for an action. Throwing fails it.
  virtual Outcome Execute(const Action& action, const Work& work) = 0;

  // Looks at the world, and changes nothing in it. Throwing leaves the action unverified.
  virtual Finding Verify(const Action& action, Look look, const Work& work) = 0;

  // For a kind that acts outside Kept: a decline is followed by a look, to see that the world shows
  // nothing of the action.
  virtual bool ChecksDeclines() const { return false; }
  virtual bool LeftNoTrace(const Action& /*action*/, const Work& /*work*/) { return true; }

  // After a crash: the outcome, if the world shows that the execution ran to its end.
  virtual std::optional<Outcome> Recall(const Action& /*action*/) { return std::nullopt; }

  // How far an execution got that was stopped, or cut short by a crash. It must not carry on.
  virtual Outcome Survey(const Action& /*action*/) {
    return {.ending = Ending::kInterrupted,
            .summary = "Interrupted before it finished. It may have been done in part.",
            .speech = "That was interrupted before it finished."};
  }

  // Called only when the outcome offers it.
  virtual std::optional<Draft> Undo(const Action& /*action*/) { return std::nullopt; }
  // What an undo calls for besides, such as a correction for those who were told.
  virtual std::vector<Draft> AfterUndo(const Action& /*action*/) { return {}; }
  virtual std::optional<Draft> Finish(const Action& /*action*/) { return std::nullopt; }

  // The files of an outcome whose list of them is derived, in the same order.
  virtual void ListFiles(const Action& /*action*/, const ListedFile& /*list*/) {}

  // Once a run's receipt is stored, with the chain's signed head: for what should outlive this
  // machine, and for what the run calls for next.
  virtual void AfterReceipt(const Action& /*action*/, std::string_view /*head*/,
                            const Work& /*work*/) {}
};

using ActionKinds = std::map<std::string, std::shared_ptr<ActionKind>, std::less<>>;

}  // namespace kept
