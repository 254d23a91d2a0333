#pragma once

// A backup that restic holds. Its proof is the same as a disk's: the bytes, read back and hashed.

#include "chores/actions/backup/tally.h"
#include "chores/actions/upkeep/rereading.h"
#include "chores/offsite/off_sites.h"

namespace kept::chores {

// Notes that a run of it begins.
Catalogue OpenOffSiteBackup(const Workshop& shop, const std::string& household,
                            const std::string& source, const std::string& destination,
                            const Work& work);

BackupReport RunOffSite(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue,
                        const Work& work);

// Whether the repository has the snapshot that a backup's outcome names.
Finding LookAtSnapshot(const Workshop& shop, const Action& action, const BackupSet& set,
                       const Work& work);

// Has restic read the repository, or the next part of a big one. Says what is wrong, if anything.
std::string RereadOffSite(const Workshop& shop, const std::string& household,
                          const Catalogue& catalogue, const CheckScope& scope, CheckCounts& counts,
                          const Work& work);

// Forgets the snapshots that are not worth keeping and hold no file's last version; says how many.
std::int64_t ThinOffSite(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                         int days, const Work& work);

}  // namespace kept::chores
