#pragma once

#include "household/households.h"
#include "jam/seed.h"
#include "ledger/action_kind.h"

namespace kept::jam {

class Expiry;
class Keyboard;

inline constexpr const char* kJamExport = "jam_export";
inline constexpr const char* kJamDelete = "jam_delete";
inline constexpr const char* kJamExpire = "jam_expire";
inline constexpr const char* kJamListen = "jam_listen";

// `mark_at` is then marked as captured.
Draft DraftExport(const Jam& jam, const Seed& seed, double mark_at);
// Its proof is the file, decoded again.
std::shared_ptr<ActionKind> MakeExportAction(Library& library);

// It needs no approval from an adult or the jam's maker, in person.
Draft DraftDelete(const Caller& caller, const Jam& jam, bool keep_moments);
std::shared_ptr<ActionKind> MakeDeleteAction(Library& library);

// It does nothing unless the recording is still due.
Draft DraftExpiry(const Jam& jam);
std::shared_ptr<ActionKind> MakeExpireAction(Library& library, const Expiry& expiry);

// Only an adult in person needs no approval to begin. Without a player it ends, which needs none.
Draft DraftListening(const Caller& caller, const Person* player);
std::shared_ptr<ActionKind> MakeListenAction(Keyboard& keyboard, const Households& households);

}  // namespace kept::jam
