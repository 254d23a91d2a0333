#pragma once

// Kept's backup of itself. docs/backups.md gives its form.

#include "chores/catalogue/catalogue.h"

namespace kept::chores {

// In the data folder, for when the database itself is damaged.
inline constexpr const char* kLastNightsDatabase = "kept.db.last-night";

// After a backup. A disk has one copy, in its oldest backup. One that the owner's shell named, or
// that is no backup disk, gets it only by a schedule, as it may be on its way to a friend.
void BackUpHousehold(const Workshop& shop, const std::string& household, const BackupSet& set,
                     bool is_scheduled, const Work& work);

// How the copy in this backup stands: "at" for the last one that was made, and any "problem" since.
Json HouseholdCopyIn(const Workshop& shop, const std::string& household, const BackupSet& set);

// True too for a backup that has none.
bool IsHouseholdCopySound(const Workshop& shop, const std::string& household,
                          const Catalogue& catalogue, const Work& work);

// Unless the one there is newer than this. Throws Error(kDamaged) when the database cannot be read.
void KeepLastNightsDatabase(const Workshop& shop, std::chrono::hours age);

}  // namespace kept::chores
