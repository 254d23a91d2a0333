#pragma once

// Files that are one thing, and must not be parted: a live photo's picture, film and edits, a raw
// file and its settings, a film and its subtitles. Pure.

#include "chores/actions/tidy/tidy_plan.h"

namespace kept::chores {

// The first of each says where they all go. Most are one file alone.
std::vector<std::vector<const TopEntry*>> WithCompanions(const std::vector<const TopEntry*>& files);

}  // namespace kept::chores
