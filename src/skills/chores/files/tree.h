#pragma once

// Folders and files, reached by descriptor and never through a symlink. Failures are SystemErrors.

#include <sys/stat.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.h"
#include "core/enum_names.h"
#include "core/posix.h"

namespace kept::chores {

using FileStatus = struct stat;

enum class EntryType { kFile, kFolder, kLink, kSpecial };
constexpr auto NamesOf(EntryType) { return Names("file", "folder", "link", "special"); }

struct Entry {
  std::string name;
  EntryType type = EntryType::kFile;
};

// Which file or folder something is, whatever it is called.
struct Identity {
  dev_t device = 0;
  ino_t inode = 0;
  bool operator==(const Identity&) const = default;
};

Identity IdentityOf(const FileStatus& status);
EntryType TypeOf(const FileStatus& status);
std::int64_t ModifiedNs(const FileStatus& status);
Instant FromNs(std::int64_t ns);

// Differs after any write, since no program can set a file's ctime.
std::string StampOf(const FileStatus& status);

struct Extent {
  std::int64_t files = 0;
  std::int64_t bytes = 0;

  Extent& operator+=(const Extent& more) {
    files += more.files;
    bytes += more.bytes;
    return *this;
  }
};

// The status that gives a copy this time and mode.
FileStatus StatusWith(FileStatus status, std::int64_t modified_ns, std::int64_t mode);

FileStatus StatusOf(int fd);
// Empty when nothing has that name.
std::optional<FileStatus> StatusIn(int folder, const std::string& name);
// The same for a relative path.
std::optional<FileStatus> StatusBelow(int root, std::string_view path);

// One component at a time, refusing ".." and every symlink. "" opens `root` again.
Fd OpenBelow(int root, std::string_view path);
Fd OpenAbsolute(const std::string& path);
// The path itself if it is a folder, or else the nearest folder above it.
std::string NearestFolder(std::filesystem::path path);
// Makes the folders that are missing.
Fd CreateBelow(int root, std::string_view path);

// Never blocks on a pipe. Throws unless it is a regular file.
Fd OpenRegularFile(int folder, const std::string& name, FileStatus& status);

Fd OpenFileBelow(int root, std::string_view path, FileStatus& status);

// As far as the disk can hold them: some hold neither, which is no reason to fail a copy.
void KeepTimesAndMode(int copy, const FileStatus& source);

// Of the files directly in it, as far as it can be.
void EmptyFolder(int folder) noexcept;

// False, with nothing changed, when the new name is taken.
bool RenameUnlessTaken(int from_folder, const std::string& from, int to_folder,
                       const std::string& to);

// Sorted so that a walk meets paths in bytewise order.
std::vector<Entry> ListFolder(int folder);
// It stops counting at `most`.
std::size_t CountEntries(int folder, std::size_t most);
bool PathOrder(std::string_view a, EntryType a_type, std::string_view b, EntryType b_type);

// "a/b/c.txt" gives "a/b" and "c.txt".
std::pair<std::string, std::string> SplitPath(std::string_view path);
// "c.txt" gives "c" and ".txt"; "a.tar.gz" gives "a" and ".tar.gz".
std::pair<std::string, std::string> SplitExtension(std::string_view name);
// "c (2).txt" for " (2)", with the stem cut if the name would grow too long.
std::string WithSuffix(std::string_view name, std::string_view suffix);

// True when `inner` is `outer` or lies below it, by device and inode.
bool LiesWithin(int inner, const Identity& outer);

// Deeper than any path that other programs can open, and shallow enough to hold every level open.
inline constexpr int kMaxFolderDepth = 2100;
SystemError TooDeep();

// Of what Kept is still writing among a household's own files.
inline constexpr std::string_view kArrivingPrefix = ".kept-arriving";

struct WalkVisitor {
  // `path` is relative to the root.
  std::function<void(int folder, const Entry& entry, const std::string& path)> visit;
  std::function<void(const std::string& path, const Error& error)> unreadable;
  Identity hidden;  // a folder that is neither visited nor entered
};
void Walk(int root, const WalkVisitor& visitor);

}  // namespace kept::chores
