#pragma once

#include "ledger/chain.h"

namespace kept {

// Lists again the files of the derived manifest that has this hash.
using DeriveList = std::function<void(const std::string& sha256, const ListedFile& list)>;

// Writes an entry as files that `openssl` and `sha256sum` can check: see docs/receipts.md.
// Nothing is overwritten, and an entry that fails its own check is refused.
void ExportEntry(const Chain& chain, const Manifests& manifests, const std::string& household,
                 const LogEntry& entry, const std::filesystem::path& folder,
                 const DeriveList& derive);

}  // namespace kept
