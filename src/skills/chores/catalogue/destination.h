#pragma once

#include "chores/catalogue/change.h"
#include "chores/chore.h"

namespace kept::chores {

// Within a backup's own folder.
inline constexpr const char* kCatalogueFolder = "catalogue";
inline constexpr const char* kVersionsFolder = "versions";
inline constexpr const char* kHouseholdFolder = "household";

// A backup's folder, held open, and known by the marker in it to be on the right disk.
// Its const members are safe to call from several threads.
class Destination {
 public:
  // Throws Error, asking for the disk, unless the marker is this one.
  static Destination Open(const Workshop& shop, const std::string& household,
                          const std::string& path, Reach reach, const std::string& marker);
  // Whichever backup is there; nothing if none is.
  static std::optional<Destination> Find(const Workshop& shop, const std::string& household,
                                         const std::string& path, Reach reach);

  // For a backup. The first one to a path creates and enrols it; later ones write nothing unless
  // its marker is there. `new_disk` enrols whatever is at the path now. A new folder gets `mode`.
  static Destination OpenForBackup(const Workshop& shop, const std::string& household,
                                   const std::string& path, Reach reach, bool new_disk,
                                   mode_t mode);

  int root() const { return root_.get(); }
  const std::string& marker() const { return marker_; }
  // Kept's own folder, or one in it. It is not open if it is not there.
  Fd OwnFolder(std::string_view name) const;

  // The folder for temporary files, emptied, and locked against any other Kept while it is open.
  Fd ClaimScratch() const;
  // The catalogue's folder. It is made if it is new, with a note for whoever finds the disk.
  Fd PrepareCatalogue() const;
  bool WasCatalogued() const;
  Instant EnrolledAt() const;
  Instant LastUsedAt() const;

  // A place among the older versions of `place`, which is free on the disk and by `is_taken`.
  std::string PlaceForOlder(const std::string& place, Instant now,
                            const std::function<bool(const std::string&)>& is_taken) const;
  // False when there is nothing to move. It overwrites nothing.
  bool Move(const Moved& move) const;
  // Whether a move that was announced took place.
  bool HasMoved(const Moved& move) const;

  // Empty when there is none.
  std::string Head() const;
  void SaveHead(std::string_view envelope) const;

 private:
  Destination(Fd root, std::string marker) : root_(std::move(root)), marker_(std::move(marker)) {}

  Fd root_;
  std::string marker_;
};

// "notes.txt", for the place of an older version of it; empty for any other place.
std::string OlderVersionAt(std::string_view place);

}  // namespace kept::chores
