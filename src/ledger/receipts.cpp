#include "ledger/receipts.h"

#include "core/binding.h"
#include "ledger/plan_store.h"
#include "ledger/receipt_export.h"

namespace kept {

LogEntry Receipts::Newest(const std::string& household, const std::string& receipt_id) const {
  auto entry = receipt_store::FindNewest(*database_.Read(), household, receipt_id);
  if (!entry) {
    throw Error(Fault::kNotFound, "There is no receipt {}.", receipt_id)
        .Worded("There is no such receipt.")
        .Hint("list_receipts shows those there are.");
  }
  return std::move(*entry);
}

Receipt Receipts::Shown(const std::string& household, const LogEntry& entry) const {
  Receipt receipt = *chain_.Open(household, entry);
  for (Step& step : *receipt.steps) {
    if ((*step.can_undo || *step.can_finish) &&
        plan_store::IsFollowedUp(*database_.Read(), step.action_id->value())) {
      if (!*step.can_finish) step.undone = true;
      step.can_undo = false;
      step.can_finish = false;
    }
  }
  return receipt;
}

Receipt Receipts::Get(const std::string& household, const std::string& receipt_id) const {
  // In this order, a job that ends in between has its entry stored by the time it is read.
  if (auto running = runner_.Peek(household, receipt_id)) return std::move(*running);
  return Shown(household, Newest(household, receipt_id));
}

Receipt Receipts::GetWithEvidence(const std::string& household,
                                  const std::string& receipt_id) const {
  Receipt receipt = Get(household, receipt_id);
  if (*receipt.verdict == Verdict::kRunning) return receipt;
  for (Step& step : *receipt.steps) {
    if (const auto problems = ManifestOf(step, "problems")) {
      (*step.evidence)["problems_cursor"] = Manifests::FirstCursor(*problems);
    }
    const auto entries = ManifestOf(step, "entries");
    if (!entries) continue;
    try {
      step.evidence->update(ToJson(
          manifests_.ReadPage(household, Manifests::FirstCursor(*entries), kFirstPageEntries)));
    } catch (const Error& error) {
      step.summary = error.what();
      step.verified = false;
      receipt.tampered = true;
      receipt.verdict = Verdict::kFailed;
      receipt.speech = "That receipt's evidence is missing or altered, so it proves nothing.";
    }
  }
  return receipt;
}

ReceiptPage Receipts::List(const std::string& household, std::int64_t limit,
                           const std::optional<std::string>& before, std::string_view like) const {
  if (before) Newest(household, *before);
  std::vector<LogEntry> entries =
      receipt_store::ListNewest(*database_.Read(), household, limit + 1, before.value_or(""), like);
  ReceiptPage page{.has_older = std::ssize(entries) > limit};
  if (page.has_older) entries.pop_back();
  for (const LogEntry& entry : entries) {
    const bool settled = entry.seq != 0 && !runner_.Peek(household, entry.receipt_id);
    page.receipts.push_back(settled ? Shown(household, entry) : Get(household, entry.receipt_id));
  }
  return page;
}

std::vector<Receipt> Receipts::Since(const std::string& household, Instant since,
                                     std::size_t most) const {
  std::vector<Receipt> recent;
  std::optional<std::string> before;
  while (true) {
    ReceiptPage page = List(household, 20, before);
    for (Receipt& receipt : page.receipts) {
      const bool is_old =
          !receipt.tampered->has_value() && *receipt.started_at < FormatInstant(since);
      if (is_old || recent.size() >= most) return recent;
      before = *recent.emplace_back(std::move(receipt)).receipt_id;
    }
    if (!page.has_older) return recent;
  }
}

void Receipts::Export(const std::string& household, const std::string& receipt_id,
                      const std::filesystem::path& folder) const {
  const LogEntry entry = Newest(household, receipt_id);
  if (entry.seq == 0) {
    throw Error(Fault::kConflict, "Receipt {} is still running. Export it when it has ended.",
                receipt_id);
  }
  const auto derive = [&](const std::string& sha256, const ListedFile& list) {
    for (const Action& action : plan_store::ListActionsOfReceipt(*database_.Read(), receipt_id)) {
      if (action.outcome && action.outcome->files && action.outcome->files->sha256 == sha256)
        return kinds_.at(action.draft.kind)->ListFiles(action, list);
    }
  };
  ExportEntry(chain_, manifests_, household, entry, folder, derive);
}

}  // namespace kept
