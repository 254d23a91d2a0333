#include "chores/catalogue/take_up.h"

#include <set>

#include "chores/catalogue/catalogue.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/stored_names.h"
#include "core/time_zone.h"

namespace kept::chores {
namespace {

// Copies that were made this close together are taken for one run's.
constexpr std::int64_t kOneRunMs = std::int64_t{10} * 60 * 1000;
constexpr std::int64_t kNeverReplaced = std::numeric_limits<std::int64_t>::max();

// "2026-10-18T190000Z.txt" was replaced at that time.
std::optional<Instant> TimeIn(std::string_view name) {
  if (name.size() < 18 || name[17] != 'Z') return std::nullopt;
  return ParseInstant(
      fmt::format("{}:{}:{}", name.substr(0, 13), name.substr(13, 2), name.substr(15, 3)));
}

class TakingUp {
 public:
  TakingUp(const Workshop& shop, const BackupSet& set, const Destination& disk, const Work& work)
      : shop_(shop), set_(set), disk_(disk), work_(work) {
    db_.RunScript(R"sql(
      CREATE TABLE known (stored, path, sha256, bytes, modified_ns, at, stamp, copy_stamp);
      CREATE INDEX known_by_place ON known (stored);
      CREATE TABLE found (stored, replaced, place, path, sha256, bytes, modified_ns, mode, at,
                          stamp, copy_stamp);
      CREATE INDEX found_by_place ON found (stored);
      BEGIN)sql");
    chores_store::ForEachOldCopy(*shop.database.Read(), set.marker, [&](const OldCopy& copy) {
      knows_hashes_ = true;
      db_.Execute("INSERT INTO known VALUES (?, ?, ?, ?, ?, ?, ?, ?)", Blob{copy.stored_path},
                  Blob{copy.path}, copy.sha256, copy.bytes, copy.modified_ns, copy.backed_up_ms,
                  copy.source_stamp, copy.copy_stamp);
    });
  }

  void Fill(Index& index, bool is_doubted) {
    const Fd own = disk_.OwnFolder("");
    const Identity own_folder = IdentityOf(StatusOf(own.get()));
    Look(disk_.root(), own_folder, "");
    if (const Fd versions = disk_.OwnFolder(kVersionsFolder))
      Look(versions.get(), own_folder, fmt::format("{}/{}/", kOwnFolder, kVersionsFolder));
    AddTheLost();
    WriteRuns(index, is_doubted || is_incomplete_);
    index.Apply(Dropped{});
    for (Rows rows = db_.Query("SELECT place, sha256, bytes FROM found"); rows.Next();)
      index.Apply(Copy{rows.Text(0), rows.Text(1), rows.Integer(2)});
  }

 private:
  void Look(int root, const Identity& hidden, const std::string& prefix) {
    const auto visit = [&](int folder, const Entry& entry, const std::string& path) {
      work_.ThrowIfStopped();
      if (entry.type == EntryType::kFile) AddFile(folder, entry.name, prefix, path);
      if (entry.type == EntryType::kFolder && prefix.empty()) folders_.insert(path + "/");
    };
    // What Kept knows of is named as lost, and otherwise nobody could say what is left out.
    const auto unreadable = [&](const std::string& path, const Error&) {
      is_incomplete_ |= !knows_hashes_ && path != "lost+found";
    };
    Walk(root, {visit, unreadable, hidden});
  }

  void AddFile(int folder, const std::string& name, const std::string& prefix,
               const std::string& path) {
    std::string stored;
    std::int64_t replaced = kNeverReplaced;
    for (const std::string& part : Split(path, '/')) {
      const auto time = prefix.empty() || replaced != kNeverReplaced ? std::nullopt : TimeIn(part);
      if (time) replaced = ToMillis(*time);
      if (!time) stored += (stored.empty() ? "" : "/") + part;
    }
    if (stored.empty() || (!prefix.empty() && replaced == kNeverReplaced)) return;
    FileStatus status{};
    const Fd file = OpenRegularFile(folder, name, status);
    const std::string stamp = StampOf(status);
    const bool is_untouched =
        db_.Query("SELECT 1 FROM known WHERE stored = ? AND copy_stamp = ?", Blob{stored}, stamp)
            .Next();
    const std::string sha256 =
        is_untouched ? "" : shop_.disk.ReadThrough(file.get(), status.st_size, work_);
    if (knows_hashes_) {
      // Any other is a stranger's file, or damage that was set aside.
      db_.Execute(
          "INSERT INTO found SELECT stored, ?2, ?3, path, sha256, bytes, modified_ns, ?4, at, "
          "stamp, copy_stamp FROM known WHERE stored = ?1 AND (copy_stamp = ?5 OR sha256 = ?6) "
          "ORDER BY copy_stamp = ?5 DESC LIMIT 1",
          Blob{stored}, replaced, Blob{prefix + path}, status.st_mode & 0777U, stamp, sha256);
    } else {
      db_.Execute("INSERT INTO found VALUES (?1, ?2, ?3, ?1, ?4, ?5, ?6, ?7, NULL, '', '')",
                  Blob{stored}, replaced, Blob{prefix + path}, sha256, status.st_size,
                  ModifiedNs(status), status.st_mode & 0777U);
    }
    if (++files_ % 256 == 0) work_.report({files_, 0, "Reading the backup's files"});
  }

  // A copy that is damaged or missing keeps its hash, so that a check names it.
  void AddTheLost() {
    db_.Execute(
        "INSERT INTO found SELECT stored, ?1, stored, path, sha256, bytes, modified_ns, 420, "
        "max(at), stamp, '' FROM known WHERE stored NOT IN (SELECT stored FROM found WHERE "
        "replaced = ?1) GROUP BY stored HAVING NOT EXISTS (SELECT 1 FROM found WHERE stored = "
        "known.stored AND sha256 = known.sha256)",
        kNeverReplaced);
    db_.Execute(
        "INSERT INTO found SELECT stored, at + 1, CAST(? || stored || '/' || sha256 AS BLOB), "
        "path, "
        "sha256, bytes, modified_ns, 420, at, '', '' FROM known WHERE NOT EXISTS (SELECT 1 FROM "
        "found WHERE stored = known.stored AND sha256 = known.sha256)",
        fmt::format("{}/{}/", kOwnFolder, kVersionsFolder));
  }

  // A version began when the one before it was replaced. The first began when Kept's database says,
  // or else with the disk's first backup, unless it was modified after that.
  Rows Events() {
    return db_.Query(
        "WITH timed AS (SELECT *, lag(replaced) OVER one AS before, row_number() OVER one AS turn, "
        "  lead(1) OVER one IS NULL AS is_last FROM found "
        "  WINDOW one AS (PARTITION BY stored ORDER BY replaced, length(place), place)) "
        "SELECT coalesce(before, min(replaced - 1, coalesce(at, max(?1, min(?2, modified_ns / "
        "  1000000))))) AS began, turn, path, stored, sha256, bytes, modified_ns, mode, "
        "  iif(replaced = ?3, stamp, ''), iif(replaced = ?3, copy_stamp, '') FROM timed "
        "UNION ALL SELECT replaced, turn + 1, path, stored, '', 0, 0, 0, '', '' FROM timed "
        "  WHERE is_last AND replaced < ?3 ORDER BY 1, 2",
        ToMillis(disk_.EnrolledAt()), ToMillis(disk_.LastUsedAt()), kNeverReplaced);
  }

  void WriteRuns(Index& index, bool is_doubted) {
    Run run{.source = set_.source, .ending = RunEnding::kWhole};
    if (is_doubted) run.doubted = true;
    const auto is_in_this_run = [&](const std::string& path) {
      return index.db()
          .Query("SELECT 1 FROM versions WHERE path = ? AND since = ?", Blob{path}, run.run)
          .Next();
    };
    std::int64_t last_ms = 0;
    for (Rows rows = Events(); rows.Next(); last_ms = rows.Integer(0)) {
      const Version version{.path = rows.Text(2),
                            .sha256 = rows.Text(4),
                            .bytes = rows.Integer(5),
                            .modified_ns = rows.Integer(6),
                            .mode = rows.Integer(7),
                            .stored_as = rows.Text(3) == rows.Text(2) ? "" : rows.Text(3),
                            .stamp = rows.Text(8),
                            .copy_stamp = rows.Text(9)};
      if (run.run == 0 || rows.Integer(0) - last_ms > kOneRunMs || is_in_this_run(version.path)) {
        if (run.run > 0) index.Apply(run);
        ++run.run;
        run.time_ms = std::max<std::int64_t>(rows.Integer(0), 0);
        run.added = run.changed = run.gone = 0;
        index.Apply(run);
      }
      Add(index, run, version);
    }
    if (run.run == 0) return;
    for (const std::string& path : folders_) {
      if (path.find('%') == std::string::npos) AddFolder(index, path);
    }
    index.Apply(run);
    index.SetNote(kUnwrittenNote, true);
  }

  void Add(Index& index, Run& run, const Version& version) {
    const auto before = VersionAt(index, version.path, run.run);
    const bool is_gone = version.sha256.empty();
    run.files += (is_gone ? 0 : 1) - (before ? 1 : 0);
    run.bytes += version.bytes - (before ? before->bytes : 0);
    ++(is_gone ? run.gone : before ? run.changed : run.added);
    if (is_gone) return index.Apply(Gone{version.path});
    for (std::string up = SplitPath(version.path).first; !up.empty(); up = SplitPath(up).first)
      AddFolder(index, up + "/");
    index.Apply(version);
  }

  void AddFolder(Index& index, const std::string& path) {
    if (!added_folders_.insert(path).second) return;
    const auto status = StatusBelow(disk_.root(), WithoutSlash(path));
    if (status && !S_ISDIR(status->st_mode)) return;
    index.Apply(Version{.path = path,
                        .type = EntryType::kFolder,
                        .modified_ns = status ? ModifiedNs(*status) : 0,
                        .mode = status ? status->st_mode & 0777U : 0700U});
  }

  const Workshop& shop_;
  const BackupSet& set_;
  const Destination& disk_;
  const Work& work_;
  Connection db_{""};
  bool knows_hashes_ = false;
  bool is_incomplete_ = false;
  std::int64_t files_ = 0;
  std::set<std::string> folders_;
  std::set<std::string> added_folders_;
};

}  // namespace

void TakeUp(const Workshop& shop, const BackupSet& set, const Destination& disk, Index& index,
            const Work& work) {
  const bool had_a_catalogue = disk.WasCatalogued();
  // Its first run has yet to end, and whatever else is in the folder is not the backup's.
  if (had_a_catalogue && disk.Head().empty()) return;
  TakingUp(shop, set, disk, work).Fill(index, had_a_catalogue);
}

}  // namespace kept::chores
