#include "chores/files/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>

#include "core/text.h"

namespace kept::chores {
namespace {

constexpr int kFolderFlags = O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
constexpr std::size_t kMaxExtensionBytes = 12;

std::int64_t ToNs(const timespec& time) {
  // Years outside 1678 to 2262 do not fit, and do turn up on damaged disks.
  constexpr std::int64_t kMaxSeconds = 9'000'000'000;
  return std::clamp<std::int64_t>(time.tv_sec, -kMaxSeconds, kMaxSeconds) * 1'000'000'000 +
         time.tv_nsec;
}

Fd Descend(int root, std::string_view path, bool create) {
  std::vector<std::string> names = Split(path, '/');
  if (names.empty()) names.emplace_back(".");
  Fd folder;
  for (const std::string& name : names) {
    const int parent = folder ? folder.get() : root;
    if (name == "..") throw SystemError("open the folder", EXDEV);
    // Passing through a folder needs no right to list it.
    const int flags = kFolderFlags | (&name == &names.back() ? O_RDONLY : O_PATH);
    int opened = openat(parent, name.c_str(), flags);
    if (opened < 0 && errno == ENOENT && create) {
      if (mkdirat(parent, name.c_str(), 0777) < 0 && errno != EEXIST) {
        throw SystemError("create the folder");
      }
      opened = openat(parent, name.c_str(), flags);
    }
    folder = Fd(CheckCall(opened, "open the folder"));
  }
  return folder;
}

std::optional<EntryType> TypeOf(int folder, const dirent& entry) {
  if (entry.d_type == DT_REG) return EntryType::kFile;
  if (entry.d_type == DT_DIR) return EntryType::kFolder;
  const auto status = StatusIn(folder, entry.d_name);
  if (!status) return std::nullopt;
  return chores::TypeOf(*status);
}

std::vector<Entry> ReadFolder(int folder, std::size_t most) {
  const int own = CheckCall(openat(folder, ".", kFolderFlags | O_RDONLY), "list the folder");
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(own), closedir);
  if (!stream) {
    const Fd unused(own);
    throw SystemError("list the folder");
  }
  std::vector<Entry> entries;
  while (entries.size() < most) {
    errno = 0;
    const dirent* entry = readdir(stream.get());  // NOLINT(concurrency-mt-unsafe): our own stream
    if (entry == nullptr && errno != 0) throw SystemError("list the folder");
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    if (const auto type = TypeOf(folder, *entry)) entries.push_back({std::string(name), *type});
  }
  return entries;
}

void WalkFrom(int folder, const std::string& prefix, int depth, const WalkVisitor& visitor) {
  for (const Entry& entry : ListFolder(folder)) {
    const std::string path = prefix + entry.name;
    try {
      const bool is_folder = entry.type == EntryType::kFolder;
      const auto status = is_folder ? StatusIn(folder, entry.name) : std::nullopt;
      if (status && IdentityOf(*status) == visitor.hidden) continue;
      visitor.visit(folder, entry, path);
      if (!status) continue;
      if (depth >= kMaxFolderDepth) throw TooDeep();
      WalkFrom(OpenBelow(folder, entry.name).get(), path + "/", depth + 1, visitor);
    } catch (const SystemError& error) {
      visitor.unreadable(path, error);
    }
  }
}

}  // namespace

Identity IdentityOf(const FileStatus& status) { return {status.st_dev, status.st_ino}; }

EntryType TypeOf(const FileStatus& status) {
  if (S_ISREG(status.st_mode)) return EntryType::kFile;
  if (S_ISDIR(status.st_mode)) return EntryType::kFolder;
  return S_ISLNK(status.st_mode) ? EntryType::kLink : EntryType::kSpecial;
}

std::int64_t ModifiedNs(const FileStatus& status) { return ToNs(status.st_mtim); }

Instant FromNs(std::int64_t ns) { return FromMillis(ns / 1'000'000); }

std::string StampOf(const FileStatus& status) {
  return fmt::format("{:x}.{:x}.{:x}.{:x}", status.st_ino, status.st_size, ModifiedNs(status),
                     ToNs(status.st_ctim));
}

SystemError TooDeep() {
  return SystemError(fmt::format("go more than {} folders deep", kMaxFolderDepth), EMLINK);
}

FileStatus StatusWith(FileStatus status, std::int64_t modified_ns, std::int64_t mode) {
  const auto seconds =
      std::chrono::floor<std::chrono::seconds>(std::chrono::nanoseconds(modified_ns));
  status.st_mtim = {seconds.count(), modified_ns - std::chrono::nanoseconds(seconds).count()};
  status.st_atim = status.st_mtim;
  status.st_mode = (status.st_mode & S_IFMT) | (static_cast<mode_t>(mode) & 0777U);
  return status;
}

FileStatus StatusOf(int fd) {
  FileStatus status{};
  CheckCall(fstat(fd, &status), "look at the file");
  return status;
}

std::optional<FileStatus> StatusIn(int folder, const std::string& name) {
  FileStatus status{};
  if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0) return status;
  if (errno == ENOENT) return std::nullopt;
  throw SystemError("look at the file");
}

std::optional<FileStatus> StatusBelow(int root, std::string_view path) {
  const auto [folder, name] = SplitPath(path);
  if (folder.empty()) return StatusIn(root, name);
  try {
    return StatusIn(OpenBelow(root, folder).get(), name);
  } catch (const SystemError& error) {
    if (error.code() == ENOENT || error.code() == ENOTDIR) return std::nullopt;
    throw;
  }
}

Fd OpenBelow(int root, std::string_view path) { return Descend(root, path, false); }

std::string NearestFolder(std::filesystem::path path) {
  std::error_code ignored;
  while (!std::filesystem::is_directory(path, ignored) && path.has_relative_path())
    path = path.parent_path();
  return path;
}

Fd CreateBelow(int root, std::string_view path) { return Descend(root, path, true); }

Fd OpenAbsolute(const std::string& path) {
  try {
    return OpenBelow(Fd(open("/", kFolderFlags | O_PATH)).get(), path);
  } catch (const SystemError& error) {
    throw SystemError("open " + path, error.code());
  }
}

Fd OpenRegularFile(int folder, const std::string& name, FileStatus& status) {
  constexpr int kFlags = O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC;
  Fd file(CheckCall(openat(folder, name.c_str(), kFlags), "read the file"));
  status = StatusOf(file.get());
  if (!S_ISREG(status.st_mode)) throw SystemError("read it as a regular file", EINVAL);
  return file;
}

Fd OpenFileBelow(int root, std::string_view path, FileStatus& status) {
  const auto [folder, name] = SplitPath(path);
  return OpenRegularFile(folder.empty() ? root : OpenBelow(root, folder).get(), name, status);
}

void EmptyFolder(int folder) noexcept {
  try {
    for (const Entry& left : ListFolder(folder)) unlinkat(folder, left.name.c_str(), 0);
  } catch (const SystemError&) {
    return;  // the disk has gone, and the next run clears up
  }
}

void KeepTimesAndMode(int copy, const FileStatus& source) {
  const std::array<timespec, 2> times = {source.st_atim, source.st_mtim};
  futimens(copy, times.data());
  fchmod(copy, (source.st_mode & 0777U) | S_IRUSR);
}

bool RenameUnlessTaken(int from_folder, const std::string& from, int to_folder,
                       const std::string& to) {
  if (renameat2(from_folder, from.c_str(), to_folder, to.c_str(), RENAME_NOREPLACE) == 0) {
    return true;
  }
  if (errno == EEXIST) return false;
  if (errno != EINVAL) throw SystemError("move the file");
  // NFS and many FUSE file systems lack the flag. Looking first is all that they allow.
  if (StatusIn(to_folder, to)) return false;
  CheckCall(renameat(from_folder, from.c_str(), to_folder, to.c_str()), "move the file");
  return true;
}

bool PathOrder(std::string_view a, EntryType a_type, std::string_view b, EntryType b_type) {
  const std::size_t shared = std::min(a.size(), b.size());
  if (const int order = a.substr(0, shared).compare(b.substr(0, shared)); order != 0) {
    return order < 0;
  }
  const auto next = [shared](std::string_view name, EntryType type) -> int {
    if (name.size() > shared) return static_cast<unsigned char>(name[shared]);
    return type == EntryType::kFolder ? '/' : 0;
  };
  return next(a, a_type) < next(b, b_type);
}

std::size_t CountEntries(int folder, std::size_t most) { return ReadFolder(folder, most).size(); }

std::vector<Entry> ListFolder(int folder) {
  std::vector<Entry> entries = ReadFolder(folder, SIZE_MAX);
  std::ranges::sort(entries, [](const Entry& a, const Entry& b) {
    return PathOrder(a.name, a.type, b.name, b.type);
  });
  return entries;
}

std::pair<std::string, std::string> SplitPath(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) return {"", std::string(path)};
  return {std::string(path.substr(0, slash)), std::string(path.substr(slash + 1))};
}

std::pair<std::string, std::string> SplitExtension(std::string_view name) {
  std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0 || name.size() - dot > kMaxExtensionBytes) {
    return {std::string(name), ""};
  }
  if (dot > 4 && name.substr(0, dot).ends_with(".tar")) dot -= 4;
  return {std::string(name.substr(0, dot)), std::string(name.substr(dot))};
}

std::string WithSuffix(std::string_view name, std::string_view suffix) {
  auto [stem, extension] = SplitExtension(name);
  const std::size_t room = NAME_MAX - suffix.size() - extension.size();
  if (stem.size() > room) stem = Shorten(stem, room - std::string_view("…").size());
  return fmt::format("{}{}{}", stem, suffix, extension);
}

bool LiesWithin(int inner, const Identity& outer) {
  Fd above;
  for (Identity last{};;) {
    const int folder = above ? above.get() : inner;
    const Identity here = IdentityOf(StatusOf(folder));
    if (here == outer) return true;
    if (here == last) return false;
    last = here;
    above = Fd(CheckCall(openat(folder, "..", kFolderFlags | O_PATH), "open the folder above"));
  }
}

void Walk(int root, const WalkVisitor& visitor) { WalkFrom(root, "", 0, visitor); }

}  // namespace kept::chores
