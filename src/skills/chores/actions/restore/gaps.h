#pragma once

// What a backup that did not get every file means for a restore from it.

#include "chores/actions/restore/restore_terms.h"
#include "chores/files/problems.h"

namespace kept::chores {

// For each file of the picked folder that the run missed, visits its newest version in the folder's
// other backups, if that is newer than its own. Adds to `lacking` those that no backup has.
void FillGaps(const Workshop& shop, const Catalogue& catalogue,
              const std::vector<BackupSet>& backups, RunNumber run, const Pick& pick,
              const VisitPicked& visit, Problems& lacking);

}  // namespace kept::chores
