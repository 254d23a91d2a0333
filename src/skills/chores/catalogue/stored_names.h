#pragma once

#include "chores/files/disk.h"

namespace kept::chores {

// Kept's own folder at the top of every backup.
inline constexpr std::string_view kOwnFolder = ".kept";

// The name under which each of a folder's entries is stored, in the same order. A name that the
// disk cannot hold has its awkward bytes written as %XX. Names that would then be one are told
// apart by a suffix made from the original, so no two entries ever share a name. The receipt
// records both names. `at_top` keeps Kept's own folder name free.
std::vector<std::string> StoredNames(const std::vector<Entry>& entries, NameRules rules,
                                     bool at_top);

}  // namespace kept::chores
