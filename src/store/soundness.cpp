#include "store/soundness.h"

#include <fcntl.h>
#include <unistd.h>

#include "core/limits.h"
#include "core/posix.h"

namespace kept {
namespace {

constexpr std::uintmax_t kMostReadAtStart = 32 * kMiB;

// Nothing depends on it, so its damage stops nothing.
bool IsExpendable(const std::string& table) { return table == "call_log"; }

Texts TablesOf(Connection& db) {
  Texts tables;
  for (Rows rows = db.Query("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE "
                            "'sqlite_%'");
       rows.Next();)
    tables.push_back(rows.Text(0));
  return tables;
}

void CopyTable(Connection& db, const std::string& table) {
  // The name is from Kept's own schema.
  db.RunScript(fmt::format(R"(INSERT INTO main."{0}" SELECT * FROM old."{0}")", table).c_str());
}

}  // namespace

std::string DamageIn(const std::filesystem::path& file) {
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(file, missing);
  if (missing) return "it is missing";
  if (size == 0) return "it is empty";
  try {
    Connection db(file);
    const Texts tables = TablesOf(db);
    if (!Contains(tables, "schema_versions")) return "it holds no household";
    for (const std::string& table : size <= kMostReadAtStart ? tables : Texts()) {
      if (IsExpendable(table)) continue;
      Rows rows = db.Query("SELECT quick_check FROM pragma_quick_check(?)", table);
      if (!rows.Next() || rows.Text(0) != "ok") return "part of it cannot be read";
    }
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
    return "it cannot be read";
  }
  return {};
}

void CopyDatabase(const std::filesystem::path& file, const std::filesystem::path& copy,
                  const Texts& left_empty) {
  const std::string doing = "create " + copy.string();
  const Fd made(
      CheckCall(open(copy.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), doing));
  {
    Connection db(copy);
    db.RunScript(
        "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF");
    db.Execute("ATTACH ? AS old", file.string());
    db.Execute("BEGIN");
    Texts shapes;
    for (Rows rows =
             db.Query("SELECT sql FROM old.sqlite_master WHERE sql IS NOT NULL AND name NOT "
                      "LIKE 'sqlite_%' ORDER BY type <> 'table', rowid");
         rows.Next();)
      shapes.push_back(rows.Text(0));
    for (const std::string& shape : shapes) db.RunScript(shape.c_str());
    Texts tables = TablesOf(db);
    std::erase_if(tables, [&](const std::string& table) { return Contains(left_empty, table); });
    for (const std::string& table : tables) {
      if (!IsExpendable(table)) CopyTable(db, table);
    }
    db.Execute("COMMIT");
    for (const std::string& table : tables) {
      try {
        if (IsExpendable(table)) CopyTable(db, table);
      } catch (const Error& error) {
        if (error.code() != kDamaged) throw;
      }
    }
  }
  CheckCall(fsync(made.get()), "save the copy");
}

}  // namespace kept
