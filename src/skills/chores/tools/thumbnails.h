#pragma once

#include "chores/chore.h"

namespace kept::chores {

// A small JPEG of a photo or film in a backup on a disk. Throws Error(kNotFound) when the disk is
// away, or it is neither.
std::string ThumbnailOf(const Workshop& shop, const std::string& household, std::int64_t backup_id,
                        const std::string& sha256);

}  // namespace kept::chores
