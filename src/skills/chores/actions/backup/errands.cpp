#include "chores/actions/backup/errands.h"

namespace kept::chores {

Errands::Errands() {
  db_.RunScript(R"sql(
    CREATE TABLE errands (number INTEGER PRIMARY KEY, need INTEGER, path, type, sha256, bytes,
                          modified_ns, mode, stored_as, target, renamed_from, stamp, was_sha256, note);
    CREATE INDEX errands_by_need ON errands (need);
    BEGIN)sql");
}

void Errands::Add(const Errand& errand) {
  const Version& version = errand.version;
  db_.Execute("INSERT INTO errands VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', ?, ?, ?)",
              static_cast<int>(errand.need), Blob{version.path}, static_cast<int>(version.type),
              version.sha256, version.bytes, version.modified_ns, version.mode,
              Blob{version.stored_as}, Blob{version.target}, version.stamp, errand.was_sha256,
              Blob{errand.note});
}

void Errands::Update(const Errand& errand) {
  db_.Execute(
      "UPDATE errands SET need = ?, sha256 = ?, stamp = ?, renamed_from = ?, note = ? WHERE number "
      "= ?",
      static_cast<int>(errand.need), errand.version.sha256, errand.version.stamp,
      Blob{errand.version.renamed_from}, Blob{errand.note}, errand.number);
}

void Errands::ForEachPage(Need need, const std::function<void(std::vector<Errand>&)>& visit) {
  for (std::int64_t after = 0;;) {
    std::vector<Errand> page;
    for (Rows rows =
             db_.Query("SELECT * FROM errands WHERE need = ? AND number > ? ORDER BY number "
                       "LIMIT 512",
                       static_cast<int>(need), after);
         rows.Next();) {
      page.push_back({.need = need,
                      .version = {.path = rows.Text(2),
                                  .type = static_cast<EntryType>(rows.Small(3)),
                                  .sha256 = rows.Text(4),
                                  .bytes = rows.Integer(5),
                                  .modified_ns = rows.Integer(6),
                                  .mode = rows.Integer(7),
                                  .stored_as = rows.Text(8),
                                  .target = rows.Text(9),
                                  .renamed_from = rows.Text(10),
                                  .stamp = rows.Text(11)},
                      .was_sha256 = rows.Text(12),
                      .note = rows.Text(13),
                      .number = rows.Integer(0)});
    }
    if (page.empty()) return;
    after = page.back().number;
    visit(page);
  }
}

void Errands::ForEach(Need need, const std::function<void(Errand&)>& visit) {
  ForEachPage(need, [&](std::vector<Errand>& page) { std::ranges::for_each(page, visit); });
}

Extent Errands::Sum(Need need) {
  Rows rows = db_.Query(
      "SELECT count(*), coalesce(sum(bytes), 0) FROM errands WHERE need = ? AND (type = 0 OR "
      "was_sha256 <> '')",
      static_cast<int>(need));
  rows.Next();
  return {rows.Integer(0), rows.Integer(1)};
}

}  // namespace kept::chores
