#pragma once

#include "chores/chore.h"

namespace kept::chores {

// A backup's folder, held open, and known by the marker in it to be on the right disk.
// Its const members are safe to call from several threads.
class Destination {
 public:
  // For reading. Throws Error, asking for the disk, unless the marker is this one.
  static Destination Open(const Workshop& shop, const std::string& household,
                          const std::string& path, Reach reach, const std::string& marker);

  // For a backup. The first one to a path creates and enrols it; later ones write nothing unless
  // its marker is there. `new_disk` enrols whatever is at the path now. A new folder gets `mode`.
  static Destination OpenForBackup(const Workshop& shop, const std::string& household,
                                   const std::string& path, Reach reach, bool new_disk,
                                   mode_t mode);

  int root() const { return root_.get(); }
  const std::string& marker() const { return marker_; }

  // The folder for temporary files, emptied, and locked against any other Kept while it is open.
  Fd ClaimScratch() const;

  // Moves whatever has this name aside, among the older versions of `stored_path`. Returns a way
  // to move it back.
  std::function<void()> KeepAsOlder(int folder, const std::string& stored_path, Instant now) const;

  // Where the bytes with this hash are now: under the path itself, or among its older versions.
  std::optional<std::string> Locate(Disk& disk, const std::string& stored_path,
                                    const std::string& sha256, const Work& work) const;

  void SaveHead(std::string_view envelope) const;

 private:
  Destination(Fd root, std::string marker) : root_(std::move(root)), marker_(std::move(marker)) {}

  Fd root_;
  std::string marker_;
};

}  // namespace kept::chores
