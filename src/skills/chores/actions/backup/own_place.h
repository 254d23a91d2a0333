#pragma once

#include "chores/actions/backup/live_files.h"
#include "chores/catalogue/catalogue.h"

namespace kept::chores {

// Opens the backup that this source's files go into, and notes that a run of it begins. That is the
// destination itself, unless another folder is backed up there: then it is a folder inside, so that
// the two never displace each other. A folder that has only been moved carries on its own backup.
Catalogue OpenOwnPlace(const Workshop& shop, const std::string& household, const BackupEnds& ends,
                       int source, bool new_disk, const Work& work);

}  // namespace kept::chores
