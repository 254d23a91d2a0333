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

// All that a child or a screen learns of a chore.
constexpr const char* kOutlineDeed = "do what you asked";
constexpr const char* kOutline = "A chore. The grown-ups can see what it is.";

Error AdultsOnly() {
  return Error(Fault::kForbidden, "That one is somebody else's. Ask a grown-up about it.")
      .Coded("adults_only");
}

const char* StandingOf(Verdict verdict) {
  if (verdict == Verdict::kDoneAndProven) return "done and proven";
  return verdict == Verdict::kRunning ? "started" : "not proven, and the receipt says why";
}

const char* OutlineOf(Verdict verdict) {
  switch (verdict) {
    case Verdict::kDoneAndProven:
      return "That's done, and I've checked it.";
    case Verdict::kDoneUnverified:
      return "That's done, but it isn't proven.";
    case Verdict::kDeclined:
      return "That was declined, so nothing was changed.";
    case Verdict::kRunning:
      return "I'm working on it.";
    default:
      return "That didn't work. A grown-up can see why.";
  }
}

}  // namespace

mcp::Speech Offering(const Caller& caller, const std::string& offer) {
  const bool asks =
      caller.IsAdult() && (caller.scopes.Has(Scope::kApprove) || caller.channel == Channel::kPhone);
  auto speech =
      mcp::Speech::OfClauses(offer, asks               ? "shall I?"
                                    : caller.IsAdult() ? "that needs an adult's approval in Kept."
                                                       : "I've asked a grown-up.");
  speech.asks = asks;
  return speech;
}

mcp::Speech Spine::SpeechForWaiting(const Caller& caller, const Plan& plan) const {
  Texts deeds;
  for (const Action& action : plan.actions) {
    if (action.state == State::kProposed && action.waits_for.empty())
      deeds.push_back(DeedOf(caller, action));
  }
  if (deeds.empty()) return {};
  if (deeds.size() == 1) return Offering(caller, fmt::format("I can {}", deeds.front()));
  const std::string offer = fmt::format("I have {} things ready to do", deeds.size());
  return caller.scopes.Has(Scope::kApprove) ? mcp::Speech::Asking(offer + ".", "Which shall I do?")
                                            : Offering(caller, offer);
}

bool Spine::IsOutlined(const Caller& caller, std::string_view kind) const {
  return !caller.IsAdult() && ledger.AudienceOf(kind) == Audience::kRequesterInOutline;
}

std::string Spine::DeedOf(const Caller& caller, const Action& action) const {
  return IsOutlined(caller, action.draft.kind) ? kOutlineDeed : action.draft.speech;
}

bool Spine::MayRead(const Caller& caller, const Plan& plan) const {
  return caller.IsAdult() || plan.person_id == caller.member_id ||
         std::ranges::all_of(plan.actions, [this](const Action& action) {
           return ledger.AudienceOf(action.draft.kind) == Audience::kEveryone;
         });
}

std::vector<Plan> Spine::Pending(const Caller& caller) const {
  std::vector<Plan> plans = ledger.PendingPlans(caller.household);
  std::erase_if(plans, [&](const Plan& plan) { return !MayRead(caller, plan); });
  return plans;
}

Plan Spine::GetPlan(const Caller& caller, const std::string& plan_id) const {
  Plan plan = ledger.GetPlan(caller.household, plan_id);
  if (!MayRead(caller, plan)) throw AdultsOnly();
  return plan;
}

std::optional<Receipt> Spine::Shown(const Caller& caller, Receipt receipt) const {
  if (caller.IsAdult()) return receipt;
  if (!*receipt.plan_id) return std::nullopt;
  const Plan plan = ledger.GetPlan(caller.household, **receipt.plan_id);
  if (!MayRead(caller, plan)) return std::nullopt;
  // What Kept asked for itself may say why, in an event's words.
  if (plan.person_id.empty()) receipt.task = plan.actions.front().draft.summary;
  for (Step& step : *receipt.steps) {
    if (step.evidence->is_object()) step.evidence->erase("path");
    if (!IsOutlined(caller, *step.action)) continue;
    step = {step.step, step.action, step.action_id, step.status, step.ok, step.verified, kOutline};
    receipt.task = plan.task;
    receipt.speech = OutlineOf(*receipt.verdict);
    receipt.progress->reset();
  }
  return receipt;
}

Receipt Spine::GetReceipt(const Caller& caller, const std::string& receipt_id) const {
  auto receipt = Shown(caller, ledger.receipts().GetWithEvidence(caller.household, receipt_id));
  if (!receipt) throw AdultsOnly();
  return std::move(*receipt);
}

Receipt Spine::Follow(mcp::Call& call, const std::string& receipt_id,
                      const std::optional<int>& wait_ms, OnCancel on_cancel) const {
  using SteadyClock = std::chrono::steady_clock;
  const std::string& household = call.caller.household;
  const bool patient = call.caller.channel == Channel::kShell && !wait_ms;
  // Planning counts towards the usual wait, but quick work still has time to end.
  const auto usual = std::max(call.began + kDefaultWait, SteadyClock::now() + kDefaultWait / 2);
  const auto deadline = patient   ? SteadyClock::time_point::max()
                        : wait_ms ? SteadyClock::now() + std::chrono::milliseconds(*wait_ms)
                                  : usual;
  RisingProgress progress;
  while (const auto running = ledger.runner().Peek(household, receipt_id)) {
    if (*running->verdict != Verdict::kRunning) break;
    if (call.caller.IsAdult()) progress.Report(call, *running);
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
  return GetReceipt(call.caller, receipt_id);
}

TaskResult Spine::Propose(mcp::Call& call, const std::string& task, std::vector<Draft> drafts,
                          const std::optional<int>& wait_ms) const {
  const Proposal proposal = ledger.Propose(call.caller, task, std::move(drafts));
  TaskResult result;
  if (proposal.receipt_id) {
    result = ResultOf(Follow(call, *proposal.receipt_id, wait_ms, OnCancel::kStopWork));
  }
  const Plan plan = ledger.GetPlan(call.caller.household, proposal.plan_id);
  const mcp::Speech question = SpeechForWaiting(call.caller, plan);
  if (question->empty() && result.receipt) {
    const std::string deed = Capitalized(DeedOf(call.caller, plan.actions.back()));
    result.speech = mcp::Speech::Summed(
        *result.speech, fmt::format("{}: {}.", deed, StandingOf(*result.receipt->verdict)));
    return result;
  }
  result.plan = View(call.caller, plan);
  if (!result.receipt) {
    result.speech = question->empty() ? mcp::Speech("That has just been decided.") : question;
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
  if (!call.caller.IsAdult()) GetReceipt(call.caller, receipt_id);
  const bool checking = ledger.Check(call.caller.household, receipt_id);
  Receipt receipt = Follow(call, receipt_id, wait_ms, OnCancel::kStopWaiting);
  if (!checking && !receipt.tampered->has_value()) {
    throw Error(Fault::kConflict, "Receipt {} is {}: it claims nothing that could be checked.",
                receipt_id, NameOf(*receipt.verdict))
        .Worded("That receipt claims nothing that could be checked.")
        .Plain();
  }
  return receipt;
}

PlanView Spine::View(const Caller& caller, const Plan& plan) const {
  if (!MayRead(caller, plan)) throw AdultsOnly();
  PlanView view{.plan_id = plan.id,
                .review_url = settings_.ReviewUrl(plan.id),
                .task = caller.IsAdult() || !plan.person_id.empty()
                            ? plan.task
                            : plan.actions.front().draft.summary,
                .proposed_by = plan.proposed_by,
                .proposed_at = FormatInstant(plan.proposed_at)};
  for (const Action& action : plan.actions) {
    ActionView shown{.action_id = action.id,
                     .action = action.draft.kind,
                     .summary = action.draft.summary,
                     .status = action.state,
                     .preview = action.draft.preview,
                     .expires_at = FormatInstant(plan.expires_at)};
    if (!action.receipt_id.empty()) shown.receipt_id = action.receipt_id;
    if (ledger.IsUndone(action)) shown.undone = true;
    if (IsOutlined(caller, action.draft.kind)) {
      shown.summary = kOutline;
      shown.preview = Json::object();
      view.actions->push_back(std::move(shown));
      continue;
    }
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
    view.actions->push_back(std::move(shown));
  }
  return view;
}

TaskResult ResultOf(Receipt receipt) {
  TaskResult result{.speech = *receipt.speech};
  result.receipt = std::move(receipt);
  return result;
}

std::string UriOf(Topic topic) { return fmt::format("kept://{}", topic); }

void AddTopicResource(mcp::Catalog& catalog, Topic name, const std::string& description,
                      const std::string& tool_name, std::vector<Topic> also) {
  also.push_back(name);
  catalog.resources.push_back(
      {.uri = UriOf(name),
       .name = std::string(name),
       .description = description,
       .mime_type = "application/json",
       .read =
           [run = catalog.FindTool(tool_name)->run](mcp::Call& call, const std::string&) {
             return mcp::ResourceContent{"application/json",
                                         DumpJson(run(call, Json::object()).structured)};
           },
       .follows = std::move(also),
       .tool = tool_name});
}

}  // namespace kept
