#include "chores/chores_store.h"

namespace kept::chores::chores_store {
namespace {

constexpr const char* kFirstTables = R"sql(
CREATE TABLE backup_destinations (
  household TEXT NOT NULL,
  path TEXT NOT NULL,
  marker TEXT NOT NULL,
  device INTEGER NOT NULL,
  PRIMARY KEY (household, path));
CREATE TABLE backup_sets (
  set_id INTEGER PRIMARY KEY,
  source TEXT NOT NULL,
  destination TEXT NOT NULL,
  marker TEXT NOT NULL,
  files INTEGER NOT NULL DEFAULT 0,
  receipt_id TEXT NOT NULL DEFAULT '',
  last_run INTEGER NOT NULL,
  unfinished INTEGER NOT NULL DEFAULT 1,
  household TEXT NOT NULL,
  UNIQUE (household, source, destination, marker));
CREATE TABLE backup_copies (
  set_id INTEGER NOT NULL,
  path BLOB NOT NULL,
  sha256 TEXT NOT NULL,
  stored_path BLOB NOT NULL,
  bytes INTEGER NOT NULL,
  modified_ns INTEGER NOT NULL,
  backed_up_at INTEGER NOT NULL,
  source_stamp TEXT NOT NULL,
  copy_stamp TEXT NOT NULL,
  PRIMARY KEY (set_id, path, sha256)) WITHOUT ROWID;
CREATE TABLE snapshots (
  household TEXT NOT NULL,
  path TEXT NOT NULL,
  manifest TEXT NOT NULL,
  lines INTEGER NOT NULL,
  taken_at INTEGER NOT NULL,
  PRIMARY KEY (household, path));
)sql";

// A schedule's summary began with its time, which is now written afresh in the household's locale.
constexpr const char* kScheduleTables = R"sql(
CREATE TABLE schedules (
  number INTEGER PRIMARY KEY,
  household TEXT NOT NULL,
  key TEXT NOT NULL,
  terms TEXT NOT NULL,
  last_due INTEGER NOT NULL,
  last_good INTEGER,
  problem TEXT NOT NULL,
  awaits_disk INTEGER NOT NULL,
  UNIQUE (household, key));
CREATE TABLE scheduled_runs (
  number INTEGER PRIMARY KEY,
  schedule INTEGER NOT NULL REFERENCES schedules ON DELETE CASCADE,
  due INTEGER NOT NULL,
  began INTEGER NOT NULL,
  receipt_id TEXT NOT NULL,
  verdict TEXT NOT NULL);
INSERT INTO schedules
  SELECT number, household, key, body ->> 'terms', body ->> 'last_due', body ->> 'last_good',
         body ->> 'problem', body ->> 'awaits_disk'
  FROM documents WHERE shelf = 'schedules';
INSERT INTO scheduled_runs
  SELECT NULL, number, value ->> 'due', value ->> 'began', value ->> 'receipt_id',
         value ->> 'verdict'
  FROM documents, json_each(body, '$.runs') run WHERE shelf = 'schedules' ORDER BY number, run.key;
DELETE FROM documents WHERE shelf = 'schedules';
UPDATE schedules SET terms = json_set(json_remove(terms, '$.summary'), '$.deeds',
  substr(terms ->> 'summary', instr(terms ->> 'summary', ': ') + 2));
UPDATE actions SET draft = json_set(json_remove(draft, '$.args.summary'), '$.args.deeds',
  substr(draft ->> 'summary', instr(draft ->> 'summary', ': ') + 2)) WHERE kind = 'schedule';
)sql";

// A stored path is left empty where it is the path itself, as it nearly always is.
KnownCopy ReadCopy(const Rows& rows) {
  KnownCopy copy{.path = rows.Text(1),
                 .sha256 = rows.Text(2),
                 .stored_path = rows.Text(3),
                 .bytes = rows.Integer(4),
                 .modified_ns = rows.Integer(5),
                 .backed_up_at = FromMillis(rows.Integer(6)),
                 .source_stamp = rows.Text(7),
                 .copy_stamp = rows.Text(8)};
  if (copy.stored_path.empty()) copy.stored_path = copy.path;
  return copy;
}

}  // namespace

Schema Tables() { return {"chores", {kFirstTables, kScheduleTables}}; }

std::vector<Enrolment> ListEnrolments(Connection& db, std::string_view household) {
  std::vector<Enrolment> enrolments;
  Rows rows = db.Query("SELECT path, marker, device FROM backup_destinations WHERE household = ?",
                       household);
  while (rows.Next()) enrolments.push_back({rows.Text(0), rows.Text(1), rows.Integer(2)});
  return enrolments;
}

void Enrol(Connection& db, std::string_view household, const Enrolment& enrolment) {
  db.Execute(
      "INSERT INTO backup_destinations VALUES (?, ?, ?, ?) "
      "ON CONFLICT (household, path) DO UPDATE SET marker = excluded.marker, device = "
      "excluded.device",
      household, enrolment.path, enrolment.marker, enrolment.device);
}

std::vector<BackupSet> ListBackupSets(Connection& db, std::string_view household) {
  std::vector<BackupSet> sets;
  Rows rows =
      db.Query("SELECT * FROM backup_sets WHERE household = ? ORDER BY last_run DESC", household);
  while (rows.Next()) {
    sets.push_back({rows.Integer(0), rows.Text(1), rows.Text(2), rows.Text(3), rows.Integer(4),
                    rows.Text(5), FromMillis(rows.Integer(6)), rows.Integer(7) != 0});
  }
  return sets;
}

std::int64_t OpenBackupSet(Connection& db, std::string_view household, const BackupSet& set) {
  Rows rows = db.Query(
      "INSERT INTO backup_sets (household, source, destination, marker, last_run) "
      "VALUES (?, ?, ?, ?, ?) ON CONFLICT (household, source, destination, marker) "
      "DO UPDATE SET last_run = excluded.last_run, unfinished = 1 RETURNING set_id",
      household, set.source, set.destination, set.marker, ToMillis(set.last_run));
  rows.Next();
  return rows.Integer(0);
}

void RecordBackupRun(Connection& db, const BackupSet& set) {
  db.Execute("UPDATE backup_sets SET files = ?, receipt_id = ?, unfinished = 0 WHERE set_id = ?",
             set.files, set.receipt_id, set.id);
}

bool HasCopies(Connection& db, std::int64_t set_id) {
  return db.Query("SELECT 1 FROM backup_copies WHERE set_id = ? LIMIT 1", set_id).Next();
}

std::vector<KnownCopy> ListCopiesOf(Connection& db, std::int64_t set_id, std::string_view path) {
  std::vector<KnownCopy> copies;
  Rows rows =
      db.Query("SELECT * FROM backup_copies WHERE set_id = ? AND path = ?", set_id, Blob{path});
  while (rows.Next()) copies.push_back(ReadCopy(rows));
  return copies;
}

void ForEachCopy(Connection& db, std::int64_t set_id, const std::function<void(KnownCopy)>& visit) {
  Rows rows = db.Query("SELECT * FROM backup_copies WHERE set_id = ? ORDER BY path", set_id);
  while (rows.Next()) visit(ReadCopy(rows));
}

void SaveCopy(Connection& db, std::int64_t set_id, const KnownCopy& copy) {
  db.Execute(
      "INSERT INTO backup_copies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
      "ON CONFLICT (set_id, path, sha256) DO UPDATE SET stored_path = excluded.stored_path, "
      "modified_ns = excluded.modified_ns, backed_up_at = excluded.backed_up_at, "
      "source_stamp = excluded.source_stamp, copy_stamp = excluded.copy_stamp",
      set_id, Blob{copy.path}, copy.sha256,
      Blob{copy.stored_path == copy.path ? std::string_view() : copy.stored_path}, copy.bytes,
      copy.modified_ns, ToMillis(copy.backed_up_at), copy.source_stamp, copy.copy_stamp);
}

void Distrust(Connection& db, std::int64_t set_id, std::string_view path) {
  db.Execute("UPDATE backup_copies SET copy_stamp = '' WHERE set_id = ? AND path = ?", set_id,
             Blob{path});
}

std::optional<PastSnapshot> GetSnapshot(Connection& db, std::string_view household,
                                        std::string_view path) {
  Rows rows =
      db.Query("SELECT manifest, lines, taken_at FROM snapshots WHERE household = ? AND path = ?",
               household, path);
  if (!rows.Next()) return std::nullopt;
  return PastSnapshot{{rows.Text(0), rows.Integer(1)}, FromMillis(rows.Integer(2))};
}

void SaveSnapshot(Connection& db, std::string_view household, std::string_view path,
                  const PastSnapshot& snapshot) {
  db.Execute(
      "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?) ON CONFLICT (household, path) DO UPDATE SET "
      "manifest = excluded.manifest, lines = excluded.lines, taken_at = excluded.taken_at",
      household, path, snapshot.entries.sha256, snapshot.entries.lines,
      ToMillis(snapshot.taken_at));
}

}  // namespace kept::chores::chores_store
