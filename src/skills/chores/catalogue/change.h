#pragma once

// The facts that a catalogue is made of. docs/backups.md gives their form on the disk.

#include <variant>

#include "chores/files/tree.h"
#include "core/binding.h"

namespace kept::chores {

// Runs are numbered from 1 on each disk, so their order owes nothing to the clock.
using RunNumber = std::int64_t;
inline constexpr RunNumber kStillThere = std::numeric_limits<std::int32_t>::max();

enum class RunEnding {
  kInterrupted,
  kWhole,
  kPartial,  // some files could not be copied, and stand as they did before
  kHeld,     // the guard held back what had changed or gone
};
constexpr auto NamesOf(RunEnding) { return Names("interrupted", "whole", "partial", "held"); }

// One point in time. Said again, it replaces what was said of that run before.
struct Run {
  RunNumber run = 0;
  std::int64_t time_ms = 0;
  std::string source;
  std::string receipt_id;
  RunEnding ending = RunEnding::kInterrupted;
  std::int64_t files = 0;
  std::int64_t bytes = 0;
  std::int64_t added = 0;
  std::int64_t changed = 0;  // these two are what was held back, in a run that was held
  std::int64_t gone = 0;
  std::int64_t renamed = 0;
  std::int64_t bytes_copied = 0;
  std::optional<std::int64_t> bytes_free;
  std::optional<std::string> snapshot;             // restic's
  std::optional<bool> doubted;                     // it was read from a damaged catalogue
  std::optional<bool> thinned;                     // some of its versions have since been removed
  std::optional<std::vector<std::string>> missed;  // the first of the paths that it could not copy
  std::optional<std::int64_t> missed_in_all;

  bool NamesAllItLacks() const {
    return ending == RunEnding::kWhole ||
           (ending == RunEnding::kPartial && missed && missed_in_all == std::ssize(*missed));
  }
};
BOOST_DESCRIBE_STRUCT(Run, (),
                      (run, time_ms, source, receipt_id, ending, files, bytes, added, changed, gone,
                       renamed, bytes_copied, bytes_free, snapshot, doubted, thinned, missed,
                       missed_in_all))

// What stood at a path, from one run until another. A file's copy is then at its Place.
struct Version {
  std::string path;  // a folder's ends in a slash, so that paths sort as a walk meets them
  EntryType type = EntryType::kFile;
  std::string sha256;
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
  std::int64_t mode = 0;
  std::string stored_as;  // where the disk cannot hold the path
  std::string target;     // a link's; for a file with several names, a key that they share
  std::string renamed_from;

  // These are the index's alone.
  RunNumber since = 0;
  RunNumber until = kStillThere;
  bool was_renamed = false;  // that is how it ended
  std::string stamp;
  std::string copy_stamp;

  const std::string& Place() const { return stored_as.empty() ? path : stored_as; }
  bool IsFile() const { return type == EntryType::kFile; }
};

// A folder's path as a catalogue has it; the backup's own folder is empty.
inline std::string AsFolder(const std::string& path) {
  return path.empty() || path.ends_with('/') ? path : path + "/";
}
inline std::string WithoutSlash(std::string_view path) {
  return std::string(path.substr(0, path.find_last_not_of('/') + 1));
}
inline std::string LastPartOf(std::string_view path) {
  return SplitPath(WithoutSlash(path)).second;
}

struct Gone {
  std::string path;
};

// A place is a path below the backup's folder.
struct Copy {
  std::string place;
  std::string sha256;
  std::int64_t bytes = 0;
};

// Of a copy, or of a folder with all the copies in it.
struct Moved {
  std::string from;
  std::string to;
};

// With no place, all of them: a page that restates everything then lists those there are.
struct Dropped {
  std::string place;
};

using Change = std::variant<Run, Version, Gone, Copy, Moved, Dropped>;

std::string LineOf(const Change& change);
// Nothing for a line that is damaged, or whose path could lead out of a folder.
std::optional<Change> ChangeIn(std::string_view line);

}  // namespace kept::chores
