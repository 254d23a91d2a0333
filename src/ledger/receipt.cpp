#include "ledger/receipt.h"

#include <algorithm>

#include "core/binding.h"
#include "core/text.h"

namespace kept {
namespace {

Verdict VerdictOf(State state) {
  switch (state) {
    case State::kVerified:
      return Verdict::kDoneAndProven;
    case State::kUnverified:
    case State::kWaiting:
      return Verdict::kDoneUnverified;
    case State::kFailed:
    case State::kInterrupted:
    case State::kStale:
      return Verdict::kFailed;
    case State::kDeclined:
      return Verdict::kDeclined;
    default:
      return Verdict::kRunning;
  }
}

std::string SummaryOf(const Action& action) {
  if (action.finding && !action.finding->summary.empty()) return action.finding->summary;
  if (action.outcome) return action.outcome->summary;
  if (action.state == State::kDeclined) return "Declined, so not run: " + action.draft.summary;
  if (action.state == State::kStale) return "Not run. " + action.note;
  return action.draft.summary;
}

std::string SpeechOf(const Action& action) {
  if (action.finding && !action.finding->speech.empty()) return action.finding->speech;
  if (action.outcome) return action.outcome->speech;
  if (action.state == State::kDeclined) return "All right, I won't. Nothing was changed.";
  return "Things changed after the preview, so I did nothing.";
}

Json EvidenceOf(const Action& action) {
  Json evidence = Json::object();
  const auto add = [&](const Json& facts) {
    if (facts.is_object()) evidence.update(facts);
  };
  const auto name = [&](const char* key, const std::optional<Manifest>& manifest) {
    if (manifest) evidence["manifests"][key] = ToJson(*manifest);
  };
  if (action.outcome) {
    add(action.outcome->evidence);
    name("files", action.outcome->files);
    name("entries", action.outcome->entries);
  }
  if (action.finding) {
    add(action.finding->evidence);
    name("problems", action.finding->problems);
  }
  return evidence;
}

Step StepOf(const Action& action, int number) {
  Step step{.step = number,
            .action = action.draft.kind,
            .status = action.state,
            .ok = IsDone(action.state),
            .verified = action.state == State::kVerified,
            .summary = SummaryOf(action),
            .evidence = EvidenceOf(action),
            .can_undo = action.outcome && action.outcome->can_undo,
            .can_finish = action.outcome && action.outcome->can_finish};
  if (!action.id.empty()) step.action_id = action.id;
  if (action.finding) step.not_proven = action.finding->not_proven;
  return step;
}

}  // namespace

void Conclude(Receipt& receipt, std::span<const Action> actions) {
  receipt.steps->clear();
  for (const Action& action : actions) {
    receipt.steps->push_back(StepOf(action, static_cast<int>(receipt.steps->size()) + 1));
  }
  // Verdicts are declared from best to worst, and a receipt is as good as its worst step.
  const Action& worst = *std::ranges::max_element(
      actions, {}, [](const Action& action) { return VerdictOf(action.state); });
  receipt.verdict = VerdictOf(worst.state);
  if (actions.size() > 1 && *receipt.verdict == Verdict::kDoneAndProven) {
    receipt.speech =
        fmt::format("{} steps are done and proven: {}",
                    actions.size() == 2 ? "Both" : fmt::format("All {}", actions.size()),
                    SpeechOf(actions.back()));
  } else {
    receipt.speech = SpeechOf(worst);
  }
}

void MarkRunning(Receipt& receipt) {
  receipt.verdict = Verdict::kRunning;
  receipt.speech = *receipt.entry == Occasion::kRun
                       ? "I'm working on it. Ask me in a moment how it went."
                       : "I'm checking. Ask me in a moment what I found.";
}

std::optional<Manifest> ManifestOf(const Step& step, std::string_view name) {
  const Json& manifest = Member(Member(*step.evidence, "manifests"), name);
  if (manifest.is_null()) return std::nullopt;
  return FromJson<Manifest>(manifest);
}

Json EncodeReceipt(const Receipt& receipt) { return ToJson(receipt); }

Receipt DecodeReceipt(const Json& json) { return FromJson<Receipt>(json); }

}  // namespace kept
