#include "chores/actions/backup/destination.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <ranges>

#include "chores/actions/backup/stored_names.h"
#include "chores/chores_store.h"
#include "core/limits.h"
#include "core/text.h"

namespace kept::chores {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMarkerFile = "destination";

std::string OwnPath(std::string_view below) { return fmt::format("{}/{}", kOwnFolder, below); }

bool IsAbsence(const SystemError& error) {
  return error.code() == ENOENT || error.code() == ENOTDIR;
}

// "" when the folder or its marker is not there.
std::string ReadMarker(const Workshop& shop, const std::string& household, const std::string& path,
                       Reach reach, Fd& root) {
  try {
    root = shop.Open(household, path, reach);
    FileStatus status{};
    const Fd file = OpenRegularFile(OpenBelow(root.get(), kOwnFolder).get(), kMarkerFile, status);
    return Printable(Trim(ReadAll(file.get(), kKiB)));
  } catch (const SystemError& error) {
    if (IsAbsence(error)) return {};
    throw;
  }
}

Error DiskMissing(const std::string& path, bool another_is_there) {
  return Error(Fault::kFailed,
               "The backup disk is missing: {} {}. Nothing was written. Plug the disk in and ask "
               "again. For a replacement disk, choose Replace on the Folders page.",
               path, another_is_there ? "is on a different disk" : "is not there")
      .Coded("disk_missing")
      .Hint("Or pass new_disk (--new-disk on the command line).")
      .Spoken("The backup disk isn't there. Plug it in and ask me again.");
}

std::int64_t DeviceOf(int fd) { return static_cast<std::int64_t>(StatusOf(fd).st_dev); }

// An unplugged disk leaves an empty folder, which must not be taken for a fresh place to write.
void RequireParentMounted(const Workshop& shop, const std::string& household,
                          const std::string& path,
                          const std::vector<chores_store::Enrolment>& enrolled) {
  for (const Folder& granted : shop.folders.List(household)) {
    if (!IsWithin(path, granted.path)) continue;
    std::error_code error;
    const bool empty = fs::is_empty(granted.path, error);
    const bool held_backups = std::ranges::any_of(
        enrolled, [&](const auto& other) { return IsWithin(other.path, granted.path); });
    if (error || (empty && held_backups)) throw DiskMissing(granted.path, false);
  }
  // With no grant to go by: an empty folder, where a backup used to be on another device.
  const fs::path nearest = NearestFolder(path);
  std::error_code ignored;
  const std::int64_t device = DeviceOf(OpenAbsolute(nearest).get());
  const bool was_mounted = std::ranges::any_of(enrolled, [&](const auto& other) {
    return IsWithin(other.path, nearest.string()) && other.device != device;
  });
  if (was_mounted && fs::is_empty(nearest, ignored)) throw DiskMissing(nearest, false);
}

std::vector<std::string> NamesIn(int root, const std::string& path) {
  std::vector<std::string> names;
  try {
    for (Entry& entry : ListFolder(OpenBelow(root, path).get())) {
      names.push_back(std::move(entry.name));
    }
  } catch (const SystemError& error) {
    if (!IsAbsence(error)) throw;
  }
  return names;
}

}  // namespace

Destination Destination::Open(const Workshop& shop, const std::string& household,
                              const std::string& path, Reach reach, const std::string& marker) {
  Fd root;
  const std::string found = ReadMarker(shop, household, path, reach, root);
  if (found != marker) throw DiskMissing(path, !found.empty());
  return {std::move(root), marker};
}

Destination Destination::OpenForBackup(const Workshop& shop, const std::string& household,
                                       const std::string& path, Reach reach, bool new_disk,
                                       mode_t mode) {
  Fd root;
  std::string marker = ReadMarker(shop, household, path, reach, root);
  const auto enrolled = chores_store::ListEnrolments(*shop.database.Read(), household);
  const auto known = std::ranges::find(enrolled, path, &chores_store::Enrolment::path);
  if (known != enrolled.end() && known->marker == marker) return {std::move(root), marker};
  if (known != enrolled.end() && !new_disk) {
    // Households that take turns with two disks have enrolled both at this path.
    const auto sets = chores_store::ListBackupSets(*shop.database.Read(), household);
    const bool used_here_before = std::ranges::any_of(sets, [&](const BackupSet& set) {
      return set.destination == path && set.marker == marker;
    });
    if (!used_here_before) throw DiskMissing(path, !marker.empty());
  }
  if (marker.empty()) {
    if (!new_disk) RequireParentMounted(shop, household, path, enrolled);
    const bool is_new = !root;
    try {
      root = CreateBelow(OpenAbsolute("/").get(), path);
    } catch (const SystemError& error) {
      throw SystemError("create " + path, error.code());
    }
    marker = RandomHex(16);
    const Fd own = CreateBelow(root.get(), kOwnFolder);
    // What was private stays so, among the older versions too. Some disks hold no modes.
    if (is_new) fchmod(root.get(), (mode & 0777U) | S_IRWXU);
    fchmod(own.get(), S_IRWXU);
    SaveFile(own.get(), kMarkerFile, marker + "\n");
    // The folders above must be durable too, before the enrolment that depends on them is.
    shop.disk.FlushAll(root.get());
  }
  auto db = shop.database.Write();
  chores_store::Enrol(*db, household, {path, marker, DeviceOf(root.get())});
  db.Commit();
  return {std::move(root), marker};
}

Fd Destination::ClaimScratch() const {
  Fd scratch = CreateBelow(root(), OwnPath("partial"));
  if (flock(scratch.get(), LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
    throw Error(Fault::kBusy, "Another Kept is writing to this backup. Try again when it is done.");
  }
  for (const Entry& left : ListFolder(scratch.get())) unlinkat(scratch.get(), left.name.c_str(), 0);
  return scratch;
}

std::function<void()> Destination::KeepAsOlder(int folder, const std::string& stored_path,
                                               Instant now) const {
  const std::string name = SplitPath(stored_path).second;
  const auto versions =
      std::make_shared<Fd>(CreateBelow(root(), OwnPath("versions/" + stored_path)));
  std::string time = FormatInstant(now);
  std::erase(time, ':');
  const std::string first_choice = time + SplitExtension(name).second;
  std::string version = first_choice;
  for (int n = 2; !RenameUnlessTaken(folder, name, versions->get(), version); ++n) {
    version = WithSuffix(first_choice, fmt::format("-{}", n));
  }
  return [=] { RenameUnlessTaken(versions->get(), version, folder, name); };
}

std::optional<std::string> Destination::Locate(Disk& disk, const std::string& stored_path,
                                               const std::string& sha256, const Work& work) const {
  std::vector<std::string> candidates = {stored_path};
  // A folder that gave way to a file was kept whole, so look under each ancestor as well.
  for (std::string kept = stored_path; !kept.empty(); kept = SplitPath(kept).first) {
    const std::string versions = OwnPath("versions/" + kept);
    const std::vector<std::string> names = NamesIn(root(), versions);
    for (const std::string& version : std::views::reverse(names)) {
      candidates.push_back(
          fmt::format("{}/{}{}", versions, version, stored_path.substr(kept.size())));
    }
  }
  for (const std::string& candidate : candidates) {
    try {
      const auto [folder, name] = SplitPath(candidate);
      FileStatus status{};
      const Fd file = OpenRegularFile(OpenBelow(root(), folder).get(), name, status);
      if (disk.HashFromDevice(file.get(), work) == sha256) return candidate;
    } catch (const SystemError&) {
      continue;  // one that cannot be read is no copy
    }
  }
  return std::nullopt;
}

void Destination::SaveHead(std::string_view envelope) const {
  SaveFile(OpenBelow(root(), kOwnFolder).get(), "head.json", envelope);
}

}  // namespace kept::chores
