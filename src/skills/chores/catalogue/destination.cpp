#include "chores/catalogue/destination.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "chores/catalogue/stored_names.h"
#include "chores/chores_store.h"
#include "core/limits.h"
#include "core/text.h"

namespace kept::chores {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMarkerFile = "destination";
constexpr const char* kHeadFile = "head.json";
constexpr const char* kReadMeFile = "README.txt";
constexpr std::string_view kReadMe =
    R"(This folder is a backup, made by Kept. The files are ordinary copies, which any computer opens.

Files that were deleted from the original folder stay where they were. Earlier versions of a file
are in versions/, named for the time at which each was replaced.

To put the folder back as it was on some day:

    kept restore THIS_BACKUP NEW_FOLDER --as-of 2027-01-31

catalogue/ says what the folder held at each backup, with every file's SHA-256. Kept's manual gives
its format, in docs/backups.md.
)";

std::string OwnPath(std::string_view below) { return fmt::format("{}/{}", kOwnFolder, below); }

bool IsAbsence(const SystemError& error) {
  return error.code() == ENOENT || error.code() == ENOTDIR;
}

// "" when it is not there.
std::string ReadOwnFile(int root, const char* name) {
  try {
    FileStatus status{};
    return ReadAll(OpenRegularFile(OpenBelow(root, kOwnFolder).get(), name, status).get(),
                   64 * kKiB);
  } catch (const SystemError& error) {
    if (IsAbsence(error)) return {};
    throw;
  }
}

Instant TimeOfOwnFile(int root, const char* name, Instant otherwise) {
  const auto status = StatusBelow(root, OwnPath(name));
  return status ? FromNs(ModifiedNs(*status)) : otherwise;
}

// "" when the folder or its marker is not there.
std::string ReadMarker(const Workshop& shop, const std::string& household, const std::string& path,
                       Reach reach, Fd& root) {
  try {
    root = shop.Open(household, path, reach);
    return Printable(Trim(ReadOwnFile(root.get(), kMarkerFile).substr(0, kKiB)));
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

}  // namespace

Destination Destination::Open(const Workshop& shop, const std::string& household,
                              const std::string& path, Reach reach, const std::string& marker) {
  Fd root;
  const std::string found = ReadMarker(shop, household, path, reach, root);
  if (found != marker) throw DiskMissing(path, !found.empty());
  return {std::move(root), marker};
}

std::optional<Destination> Destination::Find(const Workshop& shop, const std::string& household,
                                             const std::string& path, Reach reach) {
  Fd root;
  std::string marker = ReadMarker(shop, household, path, reach, root);
  if (!root) return std::nullopt;
  Destination found(std::move(root), std::move(marker));
  if (found.marker().empty() && !found.OwnFolder(kCatalogueFolder)) return std::nullopt;
  return found;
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
    SaveFile(own.get(), kReadMeFile, kReadMe);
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
  EmptyFolder(scratch.get());
  return scratch;
}

Fd Destination::OwnFolder(std::string_view name) const {
  try {
    return OpenBelow(root(), OwnPath(name));
  } catch (const SystemError& error) {
    if (IsAbsence(error)) return {};
    throw;
  }
}

Fd Destination::PrepareCatalogue() const {
  Fd folder = CreateBelow(root(), OwnPath(kCatalogueFolder));
  // Only once there is a page, so that a kill cannot make an earlier Kept's disk seem to have lost
  // it.
  if (!WasCatalogued() && !ListFolder(folder.get()).empty())
    SaveFile(OwnFolder("").get(), kReadMeFile, kReadMe);
  return folder;
}

bool Destination::WasCatalogued() const {
  return StatusBelow(root(), OwnPath(kReadMeFile)).has_value();
}

Instant Destination::EnrolledAt() const { return TimeOfOwnFile(root(), kMarkerFile, {}); }
Instant Destination::LastUsedAt() const { return TimeOfOwnFile(root(), kHeadFile, EnrolledAt()); }

std::string Destination::PlaceForOlder(
    const std::string& place, Instant now,
    const std::function<bool(const std::string&)>& is_taken) const {
  std::string time = FormatInstant(now);
  std::erase(time, ':');
  const std::string first_choice = time + SplitExtension(SplitPath(place).second).second;
  for (int n = 1;; ++n) {
    std::string older = OwnPath(
        fmt::format("{}/{}/{}", kVersionsFolder, place,
                    n == 1 ? first_choice : WithSuffix(first_choice, fmt::format("-{}", n))));
    if (!StatusBelow(root(), older) && !is_taken(older)) return older;
  }
}

bool Destination::Move(const Moved& move) const {
  if (!StatusBelow(root(), move.from)) return false;
  const auto [from_folder, from] = SplitPath(move.from);
  const auto [to_folder, to] = SplitPath(move.to);
  if (!RenameUnlessTaken(OpenBelow(root(), from_folder).get(), from,
                         CreateBelow(root(), to_folder).get(), to))
    throw SystemError("move the earlier copy", EEXIST);
  return true;
}

// A place among the older versions was free when it was chosen. A file's new name may not have
// been.
bool Destination::HasMoved(const Moved& move) const {
  if (!StatusBelow(root(), move.to)) return false;
  const auto left = StatusBelow(root(), move.from);
  return !OlderVersionAt(move.to).empty() || !left || !S_ISREG(left->st_mode);
}

std::string Destination::Head() const { return ReadOwnFile(root(), kHeadFile); }

void Destination::SaveHead(std::string_view envelope) const {
  SaveFile(OpenBelow(root(), kOwnFolder).get(), kHeadFile, envelope);
}

std::string OlderVersionAt(std::string_view place) {
  const std::string versions = OwnPath(kVersionsFolder) + "/";
  return place.starts_with(versions) ? SplitPath(place.substr(versions.size())).first : "";
}

}  // namespace kept::chores
