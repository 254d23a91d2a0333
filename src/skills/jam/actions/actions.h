#pragma once

#include "jam/seed.h"
#include "ledger/action_kind.h"

namespace kept::jam {

inline constexpr const char* kJamExport = "jam_export";
inline constexpr const char* kJamDelete = "jam_delete";

// `mark_at` is then marked as captured.
Draft DraftExport(const Jam& jam, const Seed& seed, double mark_at);
// Its proof is the file, decoded again.
std::shared_ptr<ActionKind> MakeExportAction(Library& library);

// It needs no approval from an adult or the jam's maker, in person.
Draft DraftDelete(const Caller& caller, const Jam& jam, bool keep_moments);
std::shared_ptr<ActionKind> MakeDeleteAction(Library& library);

}  // namespace kept::jam
