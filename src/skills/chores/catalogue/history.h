#pragma once

// What a folder held, and when.

#include "chores/catalogue/index.h"

namespace kept::chores {

// A visit that returns false is the last.
using VisitVersion = std::function<bool(const Version&)>;

// A row of all the columns of `versions`.
Version VersionOf(const Rows& rows);

// Oldest first.
std::vector<Run> AllRuns(const Index& index);
std::vector<Run> LastRuns(const Index& index, int most);
std::optional<Run> NewestRun(const Index& index);
std::optional<Run> RunNumbered(const Index& index, RunNumber run);

// Those before the newest that were read from damaged pages, and have not been given up on.
std::vector<Run> DoubtedRuns(const Index& index);

// Those that stand now, in order of path.
Rows StandingVersions(const Index& index);
// In order of path. `folder` ends in a slash, or is empty for everything.
void ForEachAt(const Index& index, RunNumber run, std::string_view folder,
               const VisitVersion& visit);
// Those that this run found changed, renamed or gone.
void ForEachEnded(const Index& index, RunNumber run, const VisitVersion& visit);
// What is directly in a folder, from after the path `after`.
std::vector<Version> Children(const Index& index, RunNumber run, const std::string& folder,
                              std::string after, std::size_t most);

std::optional<Version> VersionAt(const Index& index, std::string_view path, RunNumber run);
// Newest first, and on through its earlier names.
std::vector<Version> VersionsOf(const Index& index, std::string_view path);
// The last run in which a file below this folder changed, or else went; 0 if none did.
RunNumber LastLossIn(const Index& index, std::string_view folder, bool counts_changes,
                     RunNumber before = kStillThere);
// Another name of a file that has several, by its stamp.
std::optional<Version> OtherNameOf(const Index& index, const Version& file);

struct Search {
  EntryType type = EntryType::kFile;
  std::string word;  // in its own name, as Searchable gives it
  std::int64_t modified_from_ns = std::numeric_limits<std::int64_t>::min();
  std::int64_t modified_until_ns = std::numeric_limits<std::int64_t>::max();
};
// Paths that ever matched, the last modified first. One may come more than once.
void ForEachMatch(const Index& index, const Search& search,
                  const std::function<bool(const std::string& path)>& visit);

}  // namespace kept::chores
