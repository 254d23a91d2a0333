#pragma once

// Kept's copy of itself in a repository.

#include "chores/offsite/repository.h"
#include "chores/self/outgoing.h"

namespace kept::chores {

void SaveOffSiteCopy(const Repository& repository, const Outgoing& outgoing);

// Only its index knows what an off-site backup holds, so one that was lost or damaged at home is
// filled again from that copy.
void RegainOffSiteIndex(const Workshop& shop, const std::string& household, const BackupSet& set,
                        const Work& work);

}  // namespace kept::chores
