#pragma once

#include "recovery/scene.h"

namespace kept::recovery {

// Throws Error(kConflict) for an event that Kept cannot move.
Draft DraftMove(const Scene& scene, const Event& event, Minute start);

// `event` has its calendar, title, location and times.
Draft DraftAddition(const Scene& scene, const Event& event);

// Moves, adds or removes one event, and reads it back from the calendar's server.
std::shared_ptr<ActionKind> MakeCalendarAction(const Scenes& scenes, Agenda& agenda,
                                               connectors::Services& services);

}  // namespace kept::recovery
