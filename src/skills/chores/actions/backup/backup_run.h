#pragma once

#include "chores/actions/backup/tally.h"
#include "chores/catalogue/catalogue.h"

namespace kept::chores {

// Makes a disk's copy of the source current, as one more run of its catalogue. What is proven is
// recorded as it goes, so a run that is cut short is not wasted.
BackupReport RunBackup(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue,
                       const Work& work);

}  // namespace kept::chores
