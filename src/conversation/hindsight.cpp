// What is said of things that were done: "undo that", and "did it work?"

#include "conversation/conversation.h"
#include "language/summaries.h"
#include "tools/plan_tools.h"
#include "tools/receipt_tools.h"

namespace kept::conversation {
namespace {

constexpr const char* kAwaitsUndo = "undo";
// After this, the speaker may have something else in mind.
constexpr std::chrono::minutes kFreshFor{30};
constexpr int kLookedThrough = 50;

struct Undoable {
  Waiting action;
  Instant done_at;
  std::string by;  // empty for the speaker's own
};

std::optional<Undoable> UndoableIn(const Spine& spine, const Turn& turn, const Receipt& receipt,
                                   const std::string& kind) {
  for (const Step& step : *receipt.steps) {
    if (!*step.can_undo || step.undone->value_or(false) || (!kind.empty() && *step.action != kind))
      continue;
    const Plan plan = spine.ledger.GetPlan(turn.household.id, receipt.plan_id->value());
    const Action& action = plan.Find(step.action_id->value());
    const bool is_own = plan.credential_id == turn.caller().credential_id ||
                        *receipt.receipt_id == turn.context.last_receipt;
    // Said twice, it goes further back, and does not undo the undoing.
    if (action.draft.follows && kind.empty()) continue;
    return Undoable{
        {plan.id, action.id,
         spine.IsOutlined(turn.caller(), *step.action) ? *receipt.task : action.draft.summary},
        ParseInstant(*receipt.started_at).value_or(plan.proposed_at),
        is_own ? "" : plan.proposed_by};
  }
  return std::nullopt;
}

Speech UndoNow(Turn& turn, const Waiting& action) {
  const TaskResult result = turn.Use(UndoAction, {action.plan_id, action.action_id});
  if (turn.reply.verdict != Verdict::kDoneAndProven) return result.speech;
  return fmt::format("That's undone, so this no longer stands: {}.", InOneSentence(action.deed));
}

std::optional<Speech> Undo(const Spine& spine, const Clock& clock, Turn& turn, const Heard& heard) {
  // What has only been offered is simply dropped.
  if (heard.kind.empty() && !turn.context.offered.empty()) {
    for (const Waiting& one : turn.context.offered)
      turn.Use(ExecuteApprovedAction, {one.plan_id, one.action_id, false});
    return fmt::format("All right, I won't {}.", turn.context.offered.front().deed);
  }
  std::optional<Undoable> meant;
  const ReceiptList recent = turn.Use(ListReceipts, {kLookedThrough});
  for (const Receipt& receipt : *recent.receipts) {
    auto found = UndoableIn(spine, turn, receipt, heard.kind);
    if (found && (!meant || (found->by.empty() && !meant->by.empty()))) meant = std::move(found);
    if (meant && (meant->by.empty() || !heard.kind.empty())) break;
  }
  if (!meant) return "There's nothing to undo.";
  // Whoever names a kind of action has said which they mean.
  const bool is_plain =
      !heard.kind.empty() || (meant->by.empty() && clock.Now() - meant->done_at <= kFreshFor);
  if (is_plain) return UndoNow(turn, meant->action);
  const std::string whose =
      meant->by.empty()
          ? "The last thing you did"
          : "You've done nothing here to undo; the last change, by " + meant->by + ",";
  return turn.Ask(kAwaitsUndo,
                  Speech::Asking(fmt::format("{} was {}: {}.", whose,
                                             turn.household.At(MinuteOf(meant->done_at)),
                                             InOneSentence(meant->action.deed)),
                                 "Shall I undo that?"),
                  ToJson(meant->action));
}

std::optional<Speech> ConfirmUndo(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return kDoingNothing;
  if (heard.doubt || (heard.intent != "approve" && heard.intent != "undo")) return std::nullopt;
  return UndoNow(turn, FromJson<Waiting>(turn.asked));
}

std::optional<Speech> TellLastReceipt(Turn& turn, const Heard& heard) {
  const ReceiptList recent = turn.Use(ListReceipts, {heard.kind.empty() ? 1 : kLookedThrough});
  for (const Receipt& receipt : *recent.receipts) {
    const auto is_of_the_kind = [&](const Step& step) { return *step.action == heard.kind; };
    if (!heard.kind.empty() && std::ranges::none_of(*receipt.steps, is_of_the_kind)) continue;
    turn.reply.receipt_id = *receipt.receipt_id;
    return *receipt.speech;
  }
  return heard.kind.empty() ? "I haven't done anything yet." : "I have no recent receipt for that.";
}

std::optional<Speech> TellReceipts(Turn& turn, const Heard& heard) {
  if (!heard.Has(language::Cue::kReceipts)) return std::nullopt;
  turn.reply.page = "receipts";
  return turn.Use(ListReceipts).speech;
}

}  // namespace

void AddHindsight(Skill& skill, const Spine& spine, const Clock& clock) {
  skill.intents.insert(skill.intents.end(),
                       {{"undo", std::bind_front(Undo, std::cref(spine), std::cref(clock)), "",
                         "undo the last thing"},
                        {"receipt.last", TellLastReceipt, "", "hear how the last job went"},
                        {"receipt.list", TellReceipts, "", "", -1}});
  skill.questions[kAwaitsUndo] = ConfirmUndo;
}

}  // namespace kept::conversation
