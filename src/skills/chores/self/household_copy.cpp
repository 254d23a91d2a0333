#include "chores/self/household_copy.h"

#include <fcntl.h>
#include <unistd.h>

#include <set>

#include "chores/files/stager.h"
#include "chores/offsite/phrase.h"
#include "chores/offsite/repository.h"
#include "chores/self/secrets.h"
#include "chores/standing.h"
#include "core/limits.h"
#include "store/documents.h"
#include "store/soundness.h"

namespace kept::chores {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCopiesShelf = "household_copies";

// There is one folder of outgoing files, and one copy of last night's database.
std::mutex& CopyingMutex() {
  static std::mutex mutex;
  return mutex;
}

// Those of the data folder that hold what the database names.
Texts FoldersToCopy(const fs::path& data_folder) {
  Texts names;
  for (const fs::directory_entry& entry : fs::directory_iterator(data_folder)) {
    const std::string name = entry.path().filename();
    if (name == "manifests" || name.ends_with(RecordingsFolderOf(kHomeHousehold)))
      names.push_back(name);
  }
  return names;
}

std::string HashOfFile(Disk& disk, int root, const std::string& path, const Work& work) {
  try {
    FileStatus status{};
    return disk.HashFromDevice(OpenFileBelow(root, path, status).get(), work);
  } catch (const SystemError&) {
    return {};
  }
}

// The database without its secrets, and the mark that has them sealed.
class Outgoing {
 public:
  Outgoing(const Workshop& shop, const std::string& household, const BackupSet& set,
           const Work& work)
      : data_folder_(shop.folders.data_folder()), folder_(data_folder_ / kOutgoingFolder) {
    fs::remove_all(folder_);
    CreatePrivateFolder(folder_ / kIndexFolder);
    const std::string database = "kept-" + RandomHex(4) + ".db";
    CopyDatabase(shop.database.file(), folder_ / database, {"call_log"});
    const Json secrets = TakeSecrets(folder_ / database, data_folder_ / "keys");
    const Household home = shop.households.Get(household);
    Texts people;
    for (const Person& person : home.people) {
      if (person.role == Role::kAdult) people.push_back(person.name);
    }
    mark = {{"format", 1},
            {"saved_at", FormatInstant(shop.clock.Now())},
            {"saved_in", set.destination},
            {"adults", people},
            {"database", database},
            {"public_keys",
             SigningKey::FromPem(secrets.at("keys").at(household + ".pem").get<std::string>())
                 .EveryPublicPem()},
            {"to_enter_again", WhatNeedsEntering(secrets)}};
    const RecoveryPhrase phrase(data_folder_, household);
    if (const auto words = phrase.Get())
      mark["sealed"] = EncodeBase64(Seal(DumpJson(secrets), *words));
    if (const std::string lock = phrase.Lock(); !lock.empty()) mark["phrase_lock"] = lock;
    files = {database};
    for (const BackupSet& other : BackupsOf(shop, household)) {
      const fs::path index = Catalogue::FileOf(shop, other);
      if (!other.IsOffSite() || !fs::exists(index)) continue;
      // Under a new name each time, like the database, so that the copy before stays whole
      // meanwhile.
      files.push_back(
          fmt::format("{}/{}.{}", kIndexFolder, index.filename().string(), RandomHex(4)));
      CopyDatabase(index, folder_ / files.back());
    }
    for (const std::string& file : files)
      mark["files"][file] = HashOfFile(shop.disk, OpenFolder(folder_).get(), file, work);
  }
  Outgoing(const Outgoing&) = delete;
  Outgoing& operator=(const Outgoing&) = delete;
  ~Outgoing() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  const fs::path& data_folder() const { return data_folder_; }
  const fs::path& folder() const { return folder_; }

  Json mark;
  Texts files;

 private:
  const fs::path data_folder_;
  const fs::path folder_;
};

Json MarkIn(int folder) {
  try {
    FileStatus status{};
    const Fd file = OpenRegularFile(folder, kHouseholdMark, status);
    return Json::parse(ReadAll(file.get(), 64 * kMiB), nullptr, false);
  } catch (const SystemError&) {
    return {};
  }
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
  DiskCopy(const Workshop& shop, const Destination& disk, bool trusts_earlier, const Work& work)
      :  // Not the backup's own, which its next run may need meanwhile.
        scratch_(CreateBelow(disk.OwnFolder("").get(), "partial-household")),
        folder_(CreateBelow(disk.OwnFolder("").get(), kHouseholdFolder)),
        earlier_(MarkIn(folder_.get())),
        trusts_earlier_(trusts_earlier),
        stager_(shop.disk, work, scratch_.get()) {}
  DiskCopy(const DiskCopy&) = delete;
  DiskCopy& operator=(const DiskCopy&) = delete;
  ~DiskCopy() { EmptyFolder(scratch_.get()); }

  void Save(Outgoing& outgoing) {
    for (const std::string& file : outgoing.files)
      Add(OpenFolder(outgoing.folder()).get(), file, outgoing.mark);
    const Fd data = OpenFolder(outgoing.data_folder());
    for (const std::string& name : FoldersToCopy(outgoing.data_folder())) {
      ForEachFile(OpenBelow(data.get(), name).get(),
                  [&](int, const Entry&, const std::string& path) {
                    if (!path.starts_with("unfinished/"))
                      Add(data.get(), name + "/" + path, outgoing.mark);
                  });
    }
    Place();
    stager_.Flush();
    SaveFile(folder_.get(), kHouseholdMark, DumpJson(outgoing.mark) + "\n");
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

void SaveOffSiteCopy(const Repository& repository, const Outgoing& outgoing) {
  SaveFile(OpenFolder(outgoing.folder()).get(), kHouseholdMark, DumpJson(outgoing.mark) + "\n");
  Texts paths = FoldersToCopy(outgoing.data_folder());
  paths.emplace_back(kOutgoingFolder);
  const Texts earlier = repository.Snapshots(kHouseholdTag);
  const std::string snapshot =
      repository.BackUp({.folder = OpenFolder(outgoing.data_folder()).get(),
                         .paths = paths,
                         .tag = kHouseholdTag,
                         .is_aside = true,
                         .parent = earlier.empty() ? "" : earlier.back()},
                        "Backing up Kept itself");
  std::set<std::string> read;
  repository.ReadFolder(snapshot, kOutgoingFolder, [&](std::int64_t, const NextPiece& next) {
    Sha256 hasher;
    for (std::string_view piece; !(piece = next()).empty();) hasher.Add(piece);
    read.insert(hasher.Finish());
  });
  for (const Json& sha256 : outgoing.mark.at("files")) {
    if (!read.contains(sha256))
      throw Error(Fault::kFailed, "It did not read back from the repository.");
  }
  repository.Forget(earlier, false);
}

// Of the backups in one granted folder, or else this one.
BackupSet OldestOnItsDisk(const Workshop& shop, const std::string& household, BackupSet set,
                          const Folder* grant) {
  for (const BackupSet& other :
       grant == nullptr ? std::vector<BackupSet>() : BackupsOf(shop, household)) {
    if (other.id < set.id && IsWithin(other.destination, grant->path) &&
        IsDiskThere(shop, household, other))
      set = other;
  }
  return set;
}

}  // namespace

void BackUpHousehold(const Workshop& shop, const std::string& household, const BackupSet& set,
                     bool is_scheduled, const Work& work) {
  const std::vector<Folder> granted = shop.folders.List(household);
  const auto grant = std::ranges::find_if(granted, [&](const Folder& folder) {
    return folder.role == FolderRole::kBackup && IsWithin(set.destination, folder.path);
  });
  const bool is_wanted = is_scheduled || set.IsOffSite() || grant != granted.end() ||
                         HouseholdCopyIn(shop, household, set).contains("damaged");
  const BackupSet holder =
      OldestOnItsDisk(shop, household, set, grant == granted.end() ? nullptr : &*grant);
  Json note = HouseholdCopyIn(shop, household, holder);
  try {
    KeepLastNightsDatabase(shop, std::chrono::hours(is_wanted ? 0 : 20));
    if (!is_wanted) return;
    const std::scoped_lock lock(CopyingMutex());
    Outgoing outgoing(shop, household, holder, work);
    if (holder.IsOffSite()) {
      SaveOffSiteCopy(Repository::Of(shop, household, holder, work), outgoing);
    } else {
      DiskCopy(shop,
               Destination::Open(shop, household, holder.destination, holder.reach, holder.marker),
               !note.contains("damaged"), work)
          .Save(outgoing);
    }
    note = {{"at", outgoing.mark.at("saved_at")}};
  } catch (const Error& error) {
    if (!is_wanted) return;
    note["problem"] = error.what();
  } catch (const fs::filesystem_error& error) {
    note["problem"] = SystemError("copy Kept's own data", error.code().value()).what();
  }
  Shelf(shop.database, kCopiesShelf).Put(household, holder.marker, note);
}

Json HouseholdCopyIn(const Workshop& shop, const std::string& household, const BackupSet& set) {
  return Shelf(shop.database, kCopiesShelf).Get(household, set.marker);
}

bool IsHouseholdCopySound(const Workshop& shop, const std::string& household,
                          const Catalogue& catalogue, const Work& work) {
  const std::scoped_lock lock(CopyingMutex());
  const Fd folder = catalogue.disk().OwnFolder(kHouseholdFolder);
  Json note = HouseholdCopyIn(shop, household, catalogue.set());

  const Json mark = folder ? MarkIn(folder.get()) : Json();
  // The first was cut short.
  if (mark.is_null() && !note.contains("at")) return true;
  bool is_sound = Member(mark, "files").is_object();
  for (const auto& [path, sha256] : Member(mark, "files").items())
    is_sound = is_sound && HashOfFile(shop.disk, folder.get(), path, work) == sha256;
  if (is_sound) {
    ForEachFile(folder.get(), [&](int parent, const Entry& entry, const std::string& path) {
      is_sound = is_sound && (!DiskCopy::IsEvidence(path) ||
                              HashOfFile(shop.disk, parent, entry.name, work) == entry.name);
    });
  }
  if (is_sound) return true;
  note["damaged"] = true;
  Shelf(shop.database, kCopiesShelf).Put(household, catalogue.set().marker, note);
  return false;
}

void KeepLastNightsDatabase(const Workshop& shop, std::chrono::hours age) {
  const std::scoped_lock lock(CopyingMutex());
  const fs::path copy = fs::path(shop.folders.data_folder()) / kLastNightsDatabase;
  std::error_code missing;
  const auto old = fs::file_time_type::clock::now() - fs::last_write_time(copy, missing);
  if (!missing && old < age && old > -age) return;
  const fs::path partial = copy.string() + ".partial";
  try {
    CopyDatabase(shop.database.file(), partial, {"call_log"});
  } catch (const Error&) {
    fs::remove(partial, missing);
    throw;
  }
  fs::rename(partial, copy);
}

}  // namespace kept::chores
