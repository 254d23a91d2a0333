#pragma once

#include "chores/catalogue/destination.h"
#include "chores/catalogue/index.h"
#include "chores/chores_store.h"

namespace kept::chores {

// Fills an empty index from a disk with no catalogue, as 0.1.0 left them: from its files, the names
// of its older versions, and the hashes in Kept's database where that has any. It writes nothing on
// the disk. Where there was a catalogue and it is lost, every run is marked as doubted.
void TakeUp(const Workshop& shop, const BackupSet& set, const Destination& disk, Index& index,
            const Work& work);

}  // namespace kept::chores
