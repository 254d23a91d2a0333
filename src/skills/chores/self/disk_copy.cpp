#include "chores/self/disk_copy.h"

#include <fcntl.h>
#include <unistd.h>

#include "chores/files/stager.h"
#include "ledger/envelope.h"

namespace kept::chores {
namespace {

std::string FolderOfCopy(const SigningKey& key) {
  return fmt::format("{}/{}", kHouseholdFolder, KeyId(key).substr(0, 8));
}

void ForEachFile(int root,
                 const std::function<void(int, const Entry&, const std::string&)>& visit) {
  const auto files_only = [&](int folder, const Entry& entry, const std::string& path) {
    if (entry.type == EntryType::kFile) visit(folder, entry, path);
  };
  Walk(root, {files_only, [](const std::string&, const Error& error) { throw Error(error); }});
}

// Copies what is new, reads it back, and only then writes the mark and removes what it replaces.
class DiskCopy {
 public:
  DiskCopy(const Workshop& shop, const Destination& disk, const SigningKey& key,
           bool trusts_earlier, const Work& work)
      :  // Not the backup's own, which its next run may need meanwhile.
        scratch_(CreateBelow(disk.OwnFolder("").get(), "partial-household")),
        folder_(CreateBelow(disk.OwnFolder("").get(), FolderOfCopy(key))),
        earlier_(ReadMark(folder_.get())),
        trusts_earlier_(trusts_earlier),
        stager_(shop.disk, work, scratch_.get()) {}
  DiskCopy(const DiskCopy&) = delete;
  DiskCopy& operator=(const DiskCopy&) = delete;
  ~DiskCopy() { EmptyFolder(scratch_.get()); }

  void Save(Outgoing& outgoing) {
    for (const std::string& file : outgoing.files)
      Add(OpenFolder(outgoing.folder).get(), file, outgoing.mark);
    const Fd data = OpenFolder(outgoing.data_folder);
    for (const std::string& name : FoldersToCopy(outgoing.data_folder)) {
      ForEachFile(OpenBelow(data.get(), name).get(),
                  [&](int, const Entry&, const std::string& path) {
                    if (!path.starts_with("unfinished/"))
                      Add(data.get(), fmt::format("{}/{}", name, path), outgoing.mark);
                  });
    }
    Place();
    stager_.Flush();
    SaveMark(folder_.get(), outgoing.mark);
    // A recording that was deleted goes from here too. Evidence stays, even if it was lost at home.
    ForEachFile(folder_.get(), [&](int folder, const Entry& entry, const std::string& path) {
      if (path != kHouseholdMark && !IsEvidence(path) && !outgoing.mark["files"].contains(path))
        unlinkat(folder, entry.name.c_str(), 0);
    });
  }

  // It is named by its own hash, so the mark need not list it.
  static bool IsEvidence(const std::string& path) { return path.starts_with("manifests/"); }

 private:
  struct Waiting {
    std::string path;
    Staged staged;
  };

  void Add(int from, const std::string& path, Json& mark) {
    FileStatus status{};
    const Fd file = OpenFileBelow(from, path, status);
    const auto there = trusts_earlier_ ? StatusBelow(folder_.get(), path) : std::nullopt;
    std::string sha256 =
        IsEvidence(path) ? "its name" : TextMember(Member(earlier_, "files"), path);
    // Some disks keep times only to two seconds.
    if (!there || there->st_size != status.st_size || sha256.empty() ||
        std::abs(there->st_mtime - status.st_mtime) > 2) {
      Waiting& copy = waiting_.emplace_back(Waiting{path});
      sha256 = stager_.Write(copy.staged, CreateBelow(folder_.get(), SplitPath(path).first).get(),
                             file.get(), status);
    }
    if (!IsEvidence(path)) mark["files"][path] = sha256;
    if (waiting_.size() >= 256) Place();
  }

  void Place() {
    stager_.Flush();
    for (Waiting& copy : std::exchange(waiting_, {})) {
      if (!stager_.ReadsBack(copy.staged))
        throw Error(Fault::kFailed,
                    "The backup disk gave back other bytes than were written to it.");
      const auto [folder, name] = SplitPath(copy.path);
      const Fd parent = OpenBelow(folder_.get(), folder);
      unlinkat(parent.get(), name.c_str(), 0);
      stager_.TakeName(copy.staged, parent.get(), name);
    }
  }

  const Fd scratch_;
  const Fd folder_;
  const Json earlier_;
  const bool trusts_earlier_;
  Stager stager_;
  std::vector<Waiting> waiting_;
};

}  // namespace

void SaveDiskCopy(const Workshop& shop, const Destination& disk, Outgoing& outgoing,
                  bool trusts_earlier, const Work& work) {
  DiskCopy(shop, disk, outgoing.key, trusts_earlier, work).Save(outgoing);
}

bool IsDiskCopySound(const Workshop& shop, const std::string& household, const Destination& disk,
                     bool was_made, const Work& work) {
  const Fd folder = disk.OwnFolder(FolderOfCopy(SigningKeyOf(shop, household)));
  const Json mark = folder ? ReadMark(folder.get()) : Json();
  if (mark.is_null() && !was_made) return true;
  bool is_sound = IsMarkSound(mark);
  for (const auto& [path, sha256] : Member(mark, "files").items())
    is_sound = is_sound && sha256 == Json(shop.disk.HashBelow(folder.get(), path, work));
  if (!is_sound) return false;
  ForEachFile(folder.get(), [&](int parent, const Entry& entry, const std::string& path) {
    is_sound = is_sound && (!DiskCopy::IsEvidence(path) ||
                            shop.disk.HashBelow(parent, entry.name, work) == entry.name);
  });
  return is_sound;
}

}  // namespace kept::chores
