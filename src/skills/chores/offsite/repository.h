#pragma once

#include "chores/offsite/off_sites.h"
#include "core/child.h"

namespace kept::chores {

struct SnapshotOrder {
  int folder = -1;
  Texts paths = {"."};
  int list = -1;  // a file of paths, each ended by a NUL, in place of those
  std::string tag = "kept";
  // Then it is dated long ago, so that restic's "latest" is always a whole folder.
  bool is_aside = false;
  std::string parent;
  bool rereads = false;
  std::string excluded;
};

// Reads the next piece of a file; an empty one is its end.
using NextPiece = std::function<std::string_view()>;

// The SHA-256 of the whole file.
std::string HashOfPieces(const NextPiece& next);

// One restic repository, through the restic program. Failures are Errors that name the cause.
class Repository {
 public:
  Repository(const std::filesystem::path& data_folder, const OffSite& place,
             const std::string& phrase, const Work& work);
  static Repository Of(const Workshop& shop, const std::string& household, const BackupSet& set,
                       const Work& work);

  // Sees that it opens, and makes it if there is none and it `may_create`.
  void Prepare(bool may_create) const;
  // The snapshot's id. Files that cannot be read are left out.
  std::string BackUp(const SnapshotOrder& order, const std::string& activity) const;

  // These read the repository itself, past any cache.
  Texts Snapshots(const std::string& tag = "") const;
  void List(const std::string& snapshot,
            const std::function<void(const std::string& path, std::int64_t bytes)>& visit) const;
  // `folder` is relative, and may be empty.
  void ReadFolder(const std::string& snapshot, const std::string& folder,
                  const std::function<void(std::int64_t bytes, const NextPiece&)>& visit) const;
  void ReadFile(const std::string& snapshot, const std::string& path,
                const std::function<void(const NextPiece&)>& visit) const;
  // Reads that part of its data. False if anything in it is damaged.
  bool IsSound(std::int64_t part, std::int64_t parts) const;
  void RestoreTo(const std::string& snapshot, const std::filesystem::path& folder) const;

  void Forget(const Texts& snapshots, bool frees_room) const;
  // Lets go of what is lost, so that the next backup stores it again.
  void RebuildIndex() const;

 private:
  Command With(const Texts& words) const;
  void Run(const Command& command, const std::function<void(int output)>& read = {}) const;

  Command base_;
  std::string name_;
  std::string secret_;
  std::string cache_;
  const Work& work_;
};

}  // namespace kept::chores
