#pragma once

#include "chores/actions/schedule/schedules.h"
#include "chores/self/unpacking.h"

namespace kept::chores {

// On a new computer the backup disk may have another path. Its grant, its backups and their
// schedules follow it there.
void FollowMovedDisk(const Workshop& shop, Folders& folders, Schedules& schedules,
                     const std::string& household, const Unpacked& unpacked);

}  // namespace kept::chores
