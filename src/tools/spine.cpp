#include "tools/spine.h"

#include "core/binding.h"

namespace kept {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds kProgressInterval = 100ms;

// A step's count starts afresh, and a client's must only rise, so each step carries on from the
// last.
class RisingProgress {
 public:
  void Report(mcp::Call& call, const Receipt& receipt) {
    const Progress now = receipt.progress->value_or(Progress{.message = "Starting"});
    if (*now.done < last_done_) base_ += last_done_;
    last_done_ = *now.done;
    call.ReportProgress(base_ + *now.done, *now.total > 0 ? base_ + *now.total : 0, *now.message);
  }

 private:
  std::int64_t base_ = 0;
  std::int64_t last_done_ = 0;
};

std::string SpeechForWaiting(const Plan& plan, const Caller& caller) {
  std::vector<const Action*> waiting;
  for (const Action& action : plan.actions) {
    if (action.state == State::kProposed && action.waits_for.empty()) waiting.push_back(&action);
  }
  if (waiting.empty()) return {};
  const std::string offer = waiting.size() == 1
                                ? fmt::format("I can {}.", waiting.front()->draft.speech)
                                : fmt::format("I have {} things ready to do.", waiting.size());
  const bool may_pick = waiting.size() > 1 && caller.scopes.Has(Scope::kApprove);
  return offer + " " + (may_pick ? "Which shall I do?" : WhoDecides(caller));
}

}  // namespace

std::string WhoDecides(const Caller& caller) {
  if (caller.role != Role::kAdult) return "I've asked a grown-up.";
  const bool is_asked = caller.scopes.Has(Scope::kApprove) || caller.channel == Channel::kPhone;
  return is_asked ? "Shall I?" : "That needs an adult's approval in Kept.";
}

Receipt Spine::Follow(mcp::Call& call, const std::string& receipt_id,
                      const std::optional<int>& wait_ms, OnCancel on_cancel) const {
  using SteadyClock = std::chrono::steady_clock;
  const std::string& household = call.caller.household;
  const bool patient = call.caller.channel == Channel::kShell && !wait_ms;
  const auto deadline =
      patient ? SteadyClock::time_point::max()
              : SteadyClock::now() + (wait_ms ? std::chrono::milliseconds(*wait_ms) : kDefaultWait);
  RisingProgress progress;
  while (const auto running = ledger.runner().Peek(household, receipt_id)) {
    if (*running->verdict != Verdict::kRunning) break;
    progress.Report(call, *running);
    if (call.cancelled.stop_requested()) {
      if (on_cancel == OnCancel::kStopWork) {
        ledger.runner().Stop(receipt_id);
        ledger.runner().Wait(receipt_id, patient ? 1h : kDefaultWait, {});
      }
      break;
    }
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - SteadyClock::now());
    if (left <= 0ms) break;
    ledger.runner().Wait(receipt_id, std::min(left, kProgressInterval), call.cancelled);
  }
  return ledger.receipts().GetWithEvidence(household, receipt_id);
}

TaskResult Spine::Propose(mcp::Call& call, const std::string& task, std::vector<Draft> drafts,
                          const std::optional<int>& wait_ms) const {
  const Proposal proposal = ledger.Propose(call.caller, task, std::move(drafts));
  TaskResult result;
  if (proposal.receipt_id) {
    result = ResultOf(Follow(call, *proposal.receipt_id, wait_ms, OnCancel::kStopWork));
  }
  const Plan plan = ledger.GetPlan(call.caller.household, proposal.plan_id);
  const std::string question = SpeechForWaiting(plan, call.caller);
  if (question.empty() && result.receipt) return result;
  result.plan = View(plan);
  if (!result.receipt) {
    result.speech = question.empty() ? "That has just been decided." : question;
  } else if (*result.receipt->verdict == Verdict::kDoneAndProven) {
    result.speech = "Part of that is done and proven. The rest needs an adult's approval.";
  } else {
    result.speech = *result.receipt->verdict == Verdict::kRunning
                        ? "I've started on part of that. The rest needs an adult's approval."
                        : "Part of that isn't proven; see the receipt. The rest needs approval.";
  }
  return result;
}

TaskResult Spine::ProposeAlone(mcp::Call& call, const std::string& task, Draft draft,
                               const std::optional<int>& wait_ms) const {
  std::vector<Draft> drafts;
  drafts.push_back(std::move(draft));
  return Propose(call, task, std::move(drafts), wait_ms);
}

Receipt Spine::CheckAgain(mcp::Call& call, const std::string& receipt_id,
                          const std::optional<int>& wait_ms) const {
  const bool checking = ledger.Check(call.caller.household, receipt_id);
  Receipt receipt = Follow(call, receipt_id, wait_ms, OnCancel::kStopWaiting);
  if (!checking && !receipt.tampered->has_value()) {
    throw Error(Fault::kConflict, "Receipt {} is {}: it claims nothing that could be checked.",
                receipt_id, NameOf(*receipt.verdict));
  }
  return receipt;
}

PlanView Spine::View(const Plan& plan) const {
  PlanView view{.plan_id = plan.id,
                .review_url = households.settings.ReviewUrl(plan.id),
                .task = plan.task,
                .proposed_by = plan.proposed_by,
                .proposed_at = FormatInstant(plan.proposed_at)};
  for (const Action& action : plan.actions) {
    ActionView shown{.action_id = action.id,
                     .action = action.draft.kind,
                     .summary = action.draft.summary,
                     .status = action.state,
                     .preview = action.draft.preview,
                     .expires_at = FormatInstant(plan.expires_at)};
    if (action.draft.entries) {
      shown.preview->update(ToJson(ledger.manifests().ReadPage(
          plan.household, Manifests::FirstCursor(*action.draft.entries), kFirstPageEntries)));
    }
    if (!action.note.empty()) {
      shown.note = action.note;
    } else if (action.state == State::kProposed && !action.waits_for.empty()) {
      shown.note = "Runs by itself once the step before it is approved.";
    }
    if (action.draft.rule) shown.rule = action.draft.rule->summary;
    if (!action.receipt_id.empty()) shown.receipt_id = action.receipt_id;
    view.actions->push_back(std::move(shown));
  }
  return view;
}

TaskResult ResultOf(Receipt receipt) {
  TaskResult result{.speech = *receipt.speech};
  result.receipt = std::move(receipt);
  return result;
}

std::string UriOf(Topic topic) { return fmt::format("kept://{}", NameOf(topic)); }

void AddTopicResource(mcp::Catalog& catalog, Topic topic, const std::string& description,
                      const std::string& tool_name) {
  catalog.resources.push_back({.uri = UriOf(topic),
                               .name = std::string(NameOf(topic)),
                               .description = description,
                               .mime_type = "application/json",
                               .read = [&catalog, tool_name](mcp::Call& call, const std::string&) {
                                 const mcp::Tool& tool = *catalog.FindTool(tool_name);
                                 catalog.RequireAllowed(tool.info, call.caller);
                                 return mcp::ResourceContent{
                                     "application/json",
                                     DumpJson(tool.run(call, Json::object()).structured)};
                               }});
}

}  // namespace kept
