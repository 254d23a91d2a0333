#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

std::vector<Run> RunsIn(Rows rows) {
  std::vector<Run> runs;
  while (rows.Next()) runs.push_back(FromJson<Run>(ParseJson(rows.Text(0))));
  return runs;
}

void VisitAll(Rows rows, const VisitVersion& visit) {
  while (rows.Next() && visit(VersionOf(rows))) continue;
}

std::optional<Version> FirstIn(Rows rows) {
  return rows.Next() ? std::optional(VersionOf(rows)) : std::nullopt;
}

}  // namespace

Version VersionOf(const Rows& rows) {
  return {.path = rows.Text(0),
          .type = static_cast<EntryType>(rows.Small(3)),
          .sha256 = EncodeHex(rows.Text(4)),
          .bytes = rows.Integer(5),
          .modified_ns = rows.Integer(6),
          .mode = rows.Integer(7),
          .stored_as = rows.Text(8),
          .target = rows.Text(9),
          .renamed_from = rows.Text(10),
          .since = rows.Integer(1),
          .until = rows.Integer(2),
          .was_renamed = rows.Flag(11),
          .stamp = rows.Text(12),
          .copy_stamp = rows.Text(13)};
}

std::vector<Run> AllRuns(const Index& index) { return LastRuns(index, -1); }

std::vector<Run> LastRuns(const Index& index, int most) {
  std::vector<Run> runs =
      RunsIn(index.db().Query("SELECT body FROM runs ORDER BY run DESC LIMIT ?", most));
  std::ranges::reverse(runs);
  return runs;
}

std::optional<Run> NewestRun(const Index& index) {
  const std::vector<Run> runs = LastRuns(index, 1);
  return runs.empty() ? std::nullopt : std::optional(runs.front());
}

std::optional<Run> RunNumbered(const Index& index, RunNumber run) {
  const auto runs = RunsIn(index.db().Query("SELECT body FROM runs WHERE run = ?", run));
  return runs.empty() ? std::nullopt : std::optional(runs.front());
}

std::vector<Run> DoubtedRuns(const Index& index) {
  return RunsIn(
      index.db().Query("SELECT body FROM runs WHERE body ->> 'doubted' AND body ->> 'thinned' IS "
                       "NULL AND run < (SELECT max(run) FROM runs)"));
}

Rows StandingVersions(const Index& index) {
  return index.db().Query("SELECT * FROM versions WHERE +until = ? ORDER BY path", kStillThere);
}

void ForEachAt(const Index& index, RunNumber run, std::string_view folder,
               const VisitVersion& visit) {
  VisitAll(index.db().Query("SELECT * FROM versions WHERE path >= ? AND path < ? AND since <= ?3 "
                            "AND +until > ?3 ORDER BY path",
                            Blob{folder}, Blob{Beyond(folder)}, run),
           visit);
}

void ForEachEnded(const Index& index, RunNumber run, const VisitVersion& visit) {
  VisitAll(
      index.db().Query(
          "SELECT * FROM versions WHERE until < 2147483647 AND until = ? AND since < until", run),
      visit);
}

std::vector<Version> Children(const Index& index, RunNumber run, const std::string& folder,
                              std::string after, std::size_t most) {
  std::vector<Version> children;
  while (children.size() < most) {
    const bool skips_a_folder = after.ends_with('/') && after != folder;
    auto next = FirstIn(index.db().Query(
        "SELECT * FROM versions WHERE path >= ? AND path < ? AND since <= ?3 AND +until > ?3 "
        "ORDER BY path LIMIT 1",
        Blob{skips_a_folder ? Beyond(after) : std::max(after, folder) + '\0'}, Blob{Beyond(folder)},
        run));
    if (!next) break;
    if (const std::size_t slash = next->path.find('/', folder.size());
        slash < next->path.size() - 1)
      next = Version{.path = next->path.substr(0, slash + 1), .type = EntryType::kFolder};
    after = children.emplace_back(std::move(*next)).path;
  }
  return children;
}

std::optional<Version> VersionAt(const Index& index, std::string_view path, RunNumber run) {
  return FirstIn(index.db().Query(
      "SELECT * FROM versions WHERE path = ? AND since <= ?2 AND +until > ?2", Blob{path}, run));
}

std::vector<Version> VersionsOf(const Index& index, std::string_view path) {
  std::vector<Version> versions;
  std::string name(path);
  for (RunNumber before = kStillThere; !name.empty();) {
    const std::size_t known = versions.size();
    VisitAll(index.db().Query("SELECT * FROM versions WHERE path = ? AND since < ? AND since < "
                              "+until ORDER BY since DESC",
                              Blob{name}, before),
             [&](const Version& version) {
               return versions.emplace_back(version).renamed_from.empty();
             });
    if (versions.size() == known) break;
    name = versions.back().renamed_from;
    before = versions.back().since;
  }
  return versions;
}

RunNumber LastLossIn(const Index& index, std::string_view folder, bool counts_changes,
                     RunNumber before) {
  Rows rows = index.db().Query(
      "SELECT until FROM versions old INDEXED BY versions_ended WHERE until < 2147483647 AND path "
      ">= ? AND path < ? AND type = 0 AND NOT was_renamed AND NOT EXISTS (SELECT 1 FROM versions "
      "WHERE path = old.path AND since = old.until AND (sha256 = old.sha256 OR NOT ?)) "
      "AND until < ? ORDER BY until DESC",
      Blob{folder}, Blob{Beyond(folder)}, counts_changes ? 1 : 0, before);
  return rows.Next() ? rows.Integer(0) : 0;
}

std::optional<Version> OtherNameOf(const Index& index, const Version& file) {
  return FirstIn(
      index.db().Query("SELECT * FROM versions WHERE type = 0 AND modified_ns = ? AND stamp = ? "
                       "AND copy_stamp <> '' "
                       "AND path <> ?",
                       file.modified_ns, file.stamp, Blob{file.path}));
}

void ForEachMatch(const Index& index, const Search& search,
                  const std::function<bool(const std::string& path)>& visit) {
  Rows rows = index.db().Query(
      "SELECT path FROM versions INDEXED BY versions_found WHERE type = ? AND modified_ns >= ? AND "
      "modified_ns < ? AND instr(name, ?) ORDER BY modified_ns DESC",
      static_cast<int>(search.type), search.modified_from_ns, search.modified_until_ns,
      Blob{search.word});
  while (rows.Next() && visit(rows.Text(0))) continue;
}

}  // namespace kept::chores
