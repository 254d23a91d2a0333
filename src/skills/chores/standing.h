#pragma once

// How backups stand, from their catalogues and a quick look for their disks. It writes nothing.

#include "chores/catalogue/catalogue.h"

namespace kept::chores {

// Those that the household can still reach; the last to have run comes first.
std::vector<BackupSet> BackupsOf(const Workshop& shop, const std::string& household);

// An off-site place is taken to be, as only trying it could tell.
bool IsDiskThere(const Workshop& shop, const std::string& household, const BackupSet& set);

// An empty folder where a backup used to be.
bool IsEmptyMountPoint(const Workshop& shop, const std::string& household,
                       const std::string& folder);

// Fit to be spoken: "USB", or "USB (disk 2)" where disks take turns at one path.
std::string DiskNameOf(const Workshop& shop, const std::string& household, const BackupSet& set);

struct Room {
  std::optional<std::int64_t> bytes_free;
  std::optional<std::int64_t> days;  // at the rate of all that is backed up to that disk
};
Room RoomLeft(const Workshop& shop, const std::string& household, const BackupSet& set);

// The backups, among those between these folders, whose disk is not there.
std::vector<BackupSet> WithDiskMissing(const Workshop& shop, const std::string& household,
                                       const Texts& folders);

// "Photos not backed up: disk missing. Last good copy Wednesday, 41 new files since."
std::string DescribeMissed(const Workshop& shop, const std::string& household,
                           const BackupSet& set);

// Nothing when the folder cannot be read, or not in the time.
std::optional<Extent> SizeOf(const Workshop& shop, const std::string& household,
                             const std::string& folder, std::chrono::milliseconds time);

}  // namespace kept::chores
