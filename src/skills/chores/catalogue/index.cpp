#include "chores/catalogue/index.h"

#include <fcntl.h>

#include <climits>

#include "chores/catalogue/history.h"
#include "language/words.h"

namespace kept::chores {
namespace {

// Small pages keep a night's few changes from costing more room than they take.
constexpr const char* kIndexTables = R"sql(
PRAGMA page_size = 2048;
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pages (number INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (run INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS versions (
  path BLOB NOT NULL,
  since INTEGER NOT NULL,
  until INTEGER NOT NULL,
  type INTEGER NOT NULL,
  sha256 BLOB NOT NULL,
  bytes INTEGER NOT NULL,
  modified_ns INTEGER NOT NULL,
  mode INTEGER NOT NULL,
  stored_as BLOB NOT NULL,
  target BLOB NOT NULL,
  renamed_from BLOB NOT NULL,
  was_renamed INTEGER NOT NULL,
  stamp TEXT NOT NULL,
  copy_stamp TEXT NOT NULL,
  name BLOB NOT NULL,
  PRIMARY KEY (path, since)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS versions_found ON versions (type, modified_ns, name);
CREATE INDEX IF NOT EXISTS versions_ended ON versions (until) WHERE until < 2147483647;
CREATE TABLE IF NOT EXISTS copies (
  place BLOB PRIMARY KEY,
  sha256 BLOB NOT NULL,
  bytes INTEGER NOT NULL,
  read_ms INTEGER NOT NULL,
  fault TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS copies_by_hash ON copies (substr(sha256, 1, 4));
CREATE INDEX IF NOT EXISTS copies_at_fault ON copies (fault) WHERE fault <> '';
PRAGMA user_version = 1;
COMMIT;
)sql";

std::unique_ptr<Connection> OpenIndexFile(const std::filesystem::path& file) {
  CreatePrivateFolder(file.parent_path());
  // Closing a descriptor drops the process's locks, so one that exists is left to SQLite.
  { const Fd made(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)); }
  auto db = std::make_unique<Connection>(file);
  const bool is_new = !db->Query("SELECT 1 FROM pragma_user_version WHERE user_version > 0").Next();
  // A copy of one counts as new, though its tables are there.
  if (is_new) db->RunScript(kIndexTables);
  return db;
}

}  // namespace

std::string Packed(std::string_view sha256) { return DecodeHex(sha256).value_or(""); }

std::string Beyond(std::string_view folder) {
  if (folder.empty()) return std::string(NAME_MAX + 1, '\xff');
  return std::string(folder.substr(0, folder.size() - 1)) + static_cast<char>('/' + 1);
}

std::string Searchable(std::string_view text) { return FoldCase(WithoutAccents(text)); }

Index::Index(const std::filesystem::path& file, bool is_off_site) : is_off_site_(is_off_site) {
  try {
    db_ = OpenIndexFile(file);
    newest_ = NewestRun(*this).value_or(Run{});
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
    db_.reset();
    DiscardIfDamaged(file);
    db_ = OpenIndexFile(file);
  }
}

void Index::DiscardIfDamaged(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return;
  try {
    if (Connection(file).Query("SELECT 1 FROM pragma_quick_check WHERE quick_check = 'ok'").Next())
      return;
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
  }
  for (const char* suffix : {"", "-wal", "-shm"}) std::filesystem::remove(file.string() + suffix);
}

void Index::Apply(const Change& change) {
  std::visit([this](const auto& fact) { Take(fact); }, change);
}

void Index::Take(const Run& run) {
  db_->Execute("INSERT OR REPLACE INTO runs VALUES (?, ?)", run.run, DumpJson(ToJson(run)));
  if (run.run >= newest_.run) newest_ = run;
}

void Index::Take(const Version& version) const {
  End(version.path, false);
  if (!version.renamed_from.empty()) End(version.renamed_from, true);
  db_->Execute(
      "INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?)",
      Blob{version.path}, newest_.run, kStillThere, static_cast<int>(version.type),
      Blob{Packed(version.sha256)}, version.bytes, version.modified_ns, version.mode,
      Blob{version.stored_as}, Blob{version.target}, Blob{version.renamed_from}, version.stamp,
      version.copy_stamp, Blob{Searchable(LastPartOf(version.path))});
  if (!version.IsFile()) return;
  Hold({is_off_site_ ? fmt::format("{}/{}", newest_.run, version.path) : version.Place(),
        version.sha256, version.bytes},
       newest_.time_ms);
}

void Index::End(const std::string& path, bool is_renamed) const {
  db_->Execute(
      "UPDATE versions SET until = ?, was_renamed = ?, stamp = '', copy_stamp = '' "
      "WHERE path = ? AND +until = ?",
      newest_.run, is_renamed ? 1 : 0, Blob{path}, kStillThere);
}

void Index::Hold(const Copy& copy, std::int64_t read_ms) const {
  db_->Execute("INSERT OR REPLACE INTO copies VALUES (?, ?, ?, ?, '')", Blob{copy.place},
               Blob{Packed(copy.sha256)}, copy.bytes, read_ms);
}

void Index::Take(const Moved& moved) const {
  db_->Execute("UPDATE OR REPLACE copies SET place = ? WHERE place = ?", Blob{moved.to},
               Blob{moved.from});
  db_->Execute(
      "UPDATE OR REPLACE copies SET place = CAST(? || substr(place, ?) AS BLOB) "
      "WHERE place > ? AND place < ?",
      Blob{moved.to}, std::ssize(moved.from) + 1, Blob{moved.from + "/"},
      Blob{Beyond(moved.from + "/")});
}

void Index::Take(const Dropped& dropped) const {
  if (dropped.place.empty()) {
    db_->Execute("DELETE FROM copies");
  } else {
    db_->Execute("DELETE FROM copies WHERE place = ?", Blob{dropped.place});
  }
}

void Index::Restamp(const Version& version) const {
  db_->Execute("UPDATE versions SET stamp = ?, copy_stamp = ? WHERE path = ? AND +until = ?",
               version.stamp, version.copy_stamp, Blob{version.path}, kStillThere);
  db_->Execute("UPDATE copies SET read_ms = ?, fault = '' WHERE place = ?", newest_.time_ms,
               Blob{version.Place()});
}

void Index::Restate(const std::function<void(const Change&)>& visit) const {
  Rows begun = db_->Query("SELECT * FROM versions WHERE since < until ORDER BY since, path");
  bool has_more = begun.Next();
  for (const Run& run : AllRuns(*this)) {
    visit(run);
    for (; has_more && begun.Integer(1) <= run.run; has_more = begun.Next())
      visit(VersionOf(begun));
    ForEachEnded(*this, run.run, [&](const Version& ended) {
      if (!ended.was_renamed && !VersionAt(*this, ended.path, run.run)) visit(Gone{ended.path});
      return true;
    });
  }
  visit(Dropped{});
  for (Rows rows = db_->Query("SELECT place, sha256, bytes FROM copies"); rows.Next();)
    visit(Copy{rows.Text(0), EncodeHex(rows.Text(1)), rows.Integer(2)});
}

void Index::Clear() {
  db_->RunScript(
      "DELETE FROM notes; DELETE FROM pages; DELETE FROM runs; DELETE FROM versions; "
      "DELETE FROM copies");
  newest_ = {};
}

void Index::DoubtFrom(RunNumber first) {
  for (Run run : AllRuns(*this)) {
    run.doubted = true;
    if (run.run >= first) Take(run);
  }
}

std::vector<PageName> Index::Pages() const {
  std::vector<PageName> pages;
  for (Rows rows = db_->Query("SELECT name FROM pages ORDER BY number"); rows.Next();)
    pages.push_back(PageName::Parse(rows.Text(0)).value_or(PageName{}));
  return pages;
}

void Index::AddPage(const PageName& page) const {
  if (page.is_whole) db_->Execute("DELETE FROM pages");
  db_->Execute("INSERT INTO pages VALUES (NULL, ?)", page.Text());
}

Json Index::Note(std::string_view name) const {
  Rows rows = db_->Query("SELECT value FROM notes WHERE name = ?", name);
  return rows.Next() ? ParseJson(rows.Text(0)) : Json();
}

void Index::SetNote(std::string_view name, const Json& value) const {
  db_->Execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, DumpJson(value));
}

}  // namespace kept::chores
