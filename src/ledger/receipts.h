#pragma once

#include "ledger/chain_audit.h"
#include "ledger/runner.h"

namespace kept {

struct ReceiptPage {
  std::vector<Receipt> receipts;
  bool has_older = false;
};

// Reads a household's receipts, whether signed or still running. Safe to share between threads.
class Receipts {
 public:
  Receipts(Database& database, const Chain& chain, const Manifests& manifests, const Runner& runner,
           const ActionKinds& kinds)
      : database_(database), chain_(chain), manifests_(manifests), runner_(runner), kinds_(kinds) {}

  // Throws Error(kNotFound).
  Receipt Get(const std::string& household, const std::string& receipt_id) const;
  // With the first page of each step's evidence.
  Receipt GetWithEvidence(const std::string& household, const std::string& receipt_id) const;
  // Newest first.
  ReceiptPage List(const std::string& household, std::int64_t limit,
                   const std::optional<std::string>& before, std::string_view like = "%") const;

  // Those that began since then, newest first.
  std::vector<Receipt> Since(const std::string& household, Instant since, std::size_t most) const;

  Audit Verify(const std::string& household, const std::optional<Signed>& outside_head) const {
    return AuditChain(database_, chain_, manifests_, household, outside_head);
  }
  void Export(const std::string& household, const std::string& receipt_id,
              const std::filesystem::path& folder) const;

 private:
  LogEntry Newest(const std::string& household, const std::string& receipt_id) const;
  Receipt Shown(const std::string& household, const LogEntry& entry) const;

  Database& database_;
  const Chain& chain_;
  const Manifests& manifests_;
  const Runner& runner_;
  const ActionKinds& kinds_;
};

}  // namespace kept
