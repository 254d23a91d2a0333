#pragma once

#include "chores/actions/upkeep/rereading.h"

namespace kept::chores {

// The one trouble that no backup mends.
inline constexpr const char* kHistoryLost = "the record of some earlier days is lost";

// The index's note of the last check of everything: "at", "percent_read", "receipt_id" and, if
// something besides a copy was wrong, "trouble" in words.
inline constexpr const char* kCheckNote = "check";

// Reads a backup again, changing nothing in it, and says how it stands. One whose disk is away is
// named as not checked.
Finding CheckBackup(const Workshop& shop, const std::string& household, const BackupSet& set,
                    const CheckScope& scope, const Work& work);

// `which` is "Photos", or "Photos on USB". `first` is a path, and `list` names a few with reasons.
std::string DamageWords(const std::string& which, std::int64_t count, const std::string& first);
void PutDamageInWords(Finding& finding, const std::string& which, std::int64_t count,
                      const std::string& first, const std::string& list);

// "Photos", or "Photos on USB" where the folder has several backups.
std::string BackupNameOf(const Workshop& shop, const std::string& household, const BackupSet& set);

}  // namespace kept::chores
