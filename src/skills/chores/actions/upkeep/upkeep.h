#pragma once

// Looking after the copies that a backup already holds.

#include "chores/catalogue/catalogue.h"
#include "chores/files/conveyor.h"

namespace kept::chores {

// Writes again each copy that a check found at fault, from a good one in any backup that is at
// hand, and says how many. The damaged bytes are set aside.
std::int64_t MendCopies(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                        Recorder& recorder, const Work& work);

// How many days of versions are all kept, where an adult's rule has this folder's thinned.
std::optional<int> ThinningOf(const Workshop& shop, const std::string& household,
                              const std::string& source);
std::string ThinningRuleKey(const std::string& source);

// Removes the older versions that no run worth keeping has. It never removes the last version of
// any path, nor any version of a file whose newest copy does not read correctly.
Extent ThinVersions(const Workshop& shop, Catalogue& catalogue, Recorder& recorder, int days,
                    const Work& work);

}  // namespace kept::chores
