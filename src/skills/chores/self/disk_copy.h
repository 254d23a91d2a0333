#pragma once

// Kept's copy of itself on a disk. It is named for the signing key, so that no Kept replaces that
// of another household, nor the sealed secrets of one that was recovered without them.

#include "chores/self/outgoing.h"

namespace kept::chores {

// With `trusts_earlier`, files that are there already are not written again.
void SaveDiskCopy(const Workshop& shop, const Destination& disk, Outgoing& outgoing,
                  bool trusts_earlier, const Work& work);
bool IsDiskCopySound(const Workshop& shop, const std::string& household, const Destination& disk,
                     bool was_made, const Work& work);

}  // namespace kept::chores
