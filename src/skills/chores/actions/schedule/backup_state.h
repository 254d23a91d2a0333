#pragma once

// A quick look at backups, which writes nothing and makes no receipt.

#include "chores/chore.h"
#include "chores/chores_store.h"

namespace kept::chores {

// Whether a disk that this folder was backed up to is there now.
bool IsDiskThere(const Workshop& shop, const std::string& household, const BackupSet& set);

// The backups, among those between these folders, whose disk is not there.
std::vector<BackupSet> WithDiskMissing(const Workshop& shop, const std::string& household,
                                       const std::vector<std::string>& folders);

// "Photos not backed up: disk missing. Last good copy Wednesday, 41 new files since."
std::string DescribeMissed(const Workshop& shop, const std::string& household,
                           const BackupSet& set);

struct SourceSize {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
};
// Nothing when the folder cannot be read, or not in the time.
std::optional<SourceSize> SizeOf(const Workshop& shop, const std::string& household,
                                 const std::string& folder, std::chrono::milliseconds time);

}  // namespace kept::chores
