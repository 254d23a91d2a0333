#include "chores/self/moved_disk.h"

namespace kept::chores {

void FollowMovedDisk(const Workshop& shop, Folders& folders, Schedules& schedules,
                     const std::string& household, const Unpacked& unpacked) {
  if (unpacked.found_in.empty() || unpacked.found_in == unpacked.saved_in) return;
  std::string from = unpacked.saved_in;
  std::string to = unpacked.found_in;
  auto db = shop.database.Write();
  for (const Folder& folder : folders.List(household)) {
    if (!IsWithin(unpacked.saved_in, folder.path)) continue;
    const std::string below = unpacked.saved_in.substr(folder.path.size());
    if (folder.role == FolderRole::kBackup && to.ends_with(below) && to != below) {
      from = folder.path;
      to.resize(to.size() - below.size());
      folders.Revoke(household, folder.id);
      folders.Grant(household, to, folder.name, folder.role);
    } else {
      folders.Grant(household, to, std::nullopt, FolderRole::kBackup);
    }
    break;
  }
  chores_store::MoveDestinations(*db, household, from, to);
  schedules.FollowPath(household, from, to);
  db.Commit();
}

}  // namespace kept::chores
