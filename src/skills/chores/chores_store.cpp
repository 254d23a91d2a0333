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

// A set outside every granted folder was made from the owner's shell. A restore named one file.
constexpr const char* kSetsInTurn = R"sql(
ALTER TABLE backup_sets ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE backup_sets ADD COLUMN reach TEXT NOT NULL DEFAULT 'granted';
UPDATE backup_sets SET turn = (SELECT count(*) FROM backup_sets s WHERE s.last_run <= backup_sets.last_run);
UPDATE backup_sets SET reach = 'anywhere' WHERE EXISTS (
  SELECT 1 FROM actions WHERE kind = 'file_backup' AND draft ->> '$.args.reach' = 'anywhere'
  AND draft ->> '$.args.destination' = destination);
UPDATE actions SET draft = json_set(draft, '$.args', json_object(
  'name', draft ->> '$.preview.path', 'reach', 'granted', 'replace', json('false'),
  'parts', json_array(json_set(json_remove(draft -> '$.args', '$.names', '$.sha256'), '$.run', 0,
    '$.picks', json_array(json_set(draft -> '$.args.names', '$.path', draft ->> '$.preview.path',
                                   '$.sha256', draft ->> '$.args.sha256'))))))
  WHERE kind = 'file_restore' AND draft ->> '$.args.sha256' IS NOT NULL;
UPDATE actions SET draft = json_remove(draft, '$.args.backup_receipt') WHERE kind = 'check_backup';
)sql";

}  // namespace

Schema Tables() { return {"chores", {kFirstTables, kScheduleTables, kSetsInTurn}}; }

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
      db.Query("SELECT * FROM backup_sets WHERE household = ? ORDER BY turn DESC", household);
  while (rows.Next()) {
    sets.push_back({rows.Integer(0), rows.Text(1), rows.Text(2), rows.Text(3), rows.Integer(4),
                    rows.Text(5), FromMillis(rows.Integer(6)), rows.Flag(7),
                    rows.Choice<Reach>(10)});
  }
  return sets;
}

std::int64_t OpenBackupSet(Connection& db, std::string_view household, const BackupSet& set) {
  Rows rows = db.Query(
      "INSERT INTO backup_sets (household, source, destination, marker, last_run, reach, turn) "
      "VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM backup_sets)) "
      "ON CONFLICT (household, source, destination, marker) DO UPDATE SET last_run = "
      "excluded.last_run, turn = excluded.turn, reach = excluded.reach, unfinished = 1 "
      "RETURNING set_id",
      household, set.source, set.destination, set.marker, ToMillis(set.last_run),
      NameOf(set.reach));
  rows.Next();
  return rows.Integer(0);
}

void RecordBackupRun(Connection& db, const BackupSet& set) {
  db.Execute("UPDATE backup_sets SET files = ?, receipt_id = ?, unfinished = ? WHERE set_id = ?",
             set.files, set.receipt_id, set.unfinished ? 1 : 0, set.id);
}

void ForgetBackupSet(Connection& db, std::string_view household, const BackupSet& set) {
  db.Execute("DELETE FROM backup_copies WHERE set_id = ?", set.id);
  db.Execute("DELETE FROM backup_sets WHERE set_id = ?", set.id);
  db.Execute(
      "DELETE FROM backup_destinations WHERE household = ?1 AND path = ?2 AND NOT EXISTS "
      "(SELECT 1 FROM backup_sets WHERE household = ?1 AND destination = ?2)",
      household, set.destination);
}

void MoveDestinations(Connection& db, std::string_view household, std::string_view from,
                      std::string_view to) {
  db.Execute(
      "UPDATE OR IGNORE backup_sets SET destination = ?3 || substr(destination, length(?2) + 1) "
      "WHERE household = ?1 AND instr(destination || '/', ?2 || '/') = 1",
      household, from, to);
  db.Execute(
      "UPDATE OR IGNORE backup_destinations SET path = ?3 || substr(path, length(?2) + 1) "
      "WHERE household = ?1 AND instr(path || '/', ?2 || '/') = 1",
      household, from, to);
}

void ForEachOldCopy(Connection& db, std::string_view marker,
                    const std::function<void(const OldCopy&)>& visit) {
  // A stored path was left empty where it is the path itself.
  Rows rows = db.Query(
      "SELECT path, sha256, iif(length(stored_path) = 0, path, stored_path), bytes, modified_ns, "
      "backed_up_at, source_stamp, copy_stamp FROM backup_copies JOIN backup_sets USING (set_id) "
      "WHERE marker = ?",
      marker);
  while (rows.Next()) {
    visit({rows.Text(0), rows.Text(1), rows.Text(2), rows.Integer(3), rows.Integer(4),
           rows.Integer(5), rows.Text(6), rows.Text(7)});
  }
}

void ForgetOldCopies(Connection& db, std::string_view marker) {
  db.Execute(
      "DELETE FROM backup_copies WHERE set_id IN (SELECT set_id FROM backup_sets WHERE marker = ?)",
      marker);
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
