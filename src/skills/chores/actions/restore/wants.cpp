#include "chores/actions/restore/wants.h"

namespace kept::chores {

Wants::Wants() {
  db_.RunScript(R"sql(
    CREATE TABLE wants (to_path PRIMARY KEY, path, type, sha256, bytes, modified_ns, mode, target,
                        is_exact, reason, first_name, landed) WITHOUT ROWID;
    CREATE INDEX wants_by_content ON wants (substr(sha256, 1, 8)) WHERE landed IS NULL;
    CREATE TABLE first_names (key PRIMARY KEY, to_path) WITHOUT ROWID;
    BEGIN)sql");
}

void Wants::Add(const Version& version, const std::string& to, bool is_exact) {
  std::string first_name;
  if (version.IsFile() && !version.target.empty()) {
    Rows rows = db_.Query(
        "INSERT INTO first_names VALUES (?, ?) ON CONFLICT DO UPDATE SET key = key RETURNING "
        "to_path",
        version.target + version.sha256, Blob{to});
    if (rows.Next() && rows.Text(0) != to) first_name = rows.Text(0);
  }
  db_.Execute("INSERT OR IGNORE INTO wants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '', ?, NULL)",
              Blob{to}, Blob{version.path}, static_cast<int>(version.type), version.sha256,
              version.bytes, version.modified_ns, version.mode, Blob{version.target},
              is_exact ? 1 : 0, Blob{first_name});
}

Extent Wants::Files() {
  const std::scoped_lock lock(mutex_);
  Rows rows = db_.Query(
      "SELECT count(*), coalesce(sum(bytes), 0) FROM wants WHERE type = 0 AND landed IS NULL");
  rows.Next();
  return {rows.Integer(0), rows.Integer(1)};
}

void Wants::ForEach(EntryType type, bool other_names, const std::function<void(Want&)>& visit) {
  for (std::string after;;) {
    std::vector<Want> page;
    std::unique_lock lock(mutex_);
    for (Rows rows = db_.Query(
             "SELECT *, (SELECT landed FROM wants WHERE to_path = w.first_name) FROM wants w WHERE "
             "to_path > ? AND type = ? AND (length(first_name) > 0) = ? AND +landed IS NULL ORDER "
             "BY "
             "to_path LIMIT 512",
             Blob{after}, static_cast<int>(type), other_names ? 1 : 0);
         rows.Next();) {
      page.push_back({.version = {.path = rows.Text(1),
                                  .type = type,
                                  .sha256 = rows.Text(3),
                                  .bytes = rows.Integer(4),
                                  .modified_ns = rows.Integer(5),
                                  .mode = rows.Integer(6),
                                  .target = rows.Text(7)},
                      .to = rows.Text(0),
                      .is_exact = rows.Flag(8),
                      .reason = rows.Text(9),
                      .other_name = rows.Text(12)});
    }
    lock.unlock();
    if (page.empty()) return;
    after = page.back().to;
    std::ranges::for_each(page, visit);
  }
}

void Wants::Settle(const Want& want, const std::string& landed_as) {
  const std::scoped_lock lock(mutex_);
  db_.Execute("UPDATE wants SET landed = ? WHERE to_path = ?", Blob{landed_as}, Blob{want.to});
}

void Wants::Postpone(const Want& want) {
  const std::scoped_lock lock(mutex_);
  db_.Execute("UPDATE wants SET reason = ? WHERE to_path = ?", want.reason, Blob{want.to});
}

bool Wants::Has(const std::string& to) {
  const std::scoped_lock lock(mutex_);
  return db_.Query("SELECT 1 FROM wants WHERE to_path = ?", Blob{to}).Next();
}

bool Wants::IsWanted(const std::string& sha256) {
  const std::scoped_lock lock(mutex_);
  return db_
      .Query(
          "SELECT 1 FROM wants WHERE substr(sha256, 1, 8) = substr(?1, 1, 8) AND sha256 = ?1 AND "
          "landed IS NULL",
          sha256)
      .Next();
}

void Wants::ListLanded(const ListedFile& list) {
  Rows rows = db_.Query(
      "SELECT sha256, landed FROM wants WHERE type = 0 AND length(landed) > 0 ORDER BY landed");
  while (rows.Next()) list(rows.Text(0), rows.Text(1));
}

}  // namespace kept::chores
