#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

// Moves, adds, cancels or puts back one event, and reads it back from the calendar's server.
std::shared_ptr<ActionKind> MakeCalendarAction(Database& database, const Ledger& ledger,
                                               const Scenes& scenes, Agenda& agenda,
                                               connectors::Services& services);

}  // namespace kept::recovery
