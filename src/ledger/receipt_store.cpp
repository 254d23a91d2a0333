#include "ledger/receipt_store.h"

namespace kept::receipt_store {
namespace {

constexpr const char* kReceiptTables = R"sql(
CREATE TABLE receipt_series (
  number INTEGER PRIMARY KEY,
  household TEXT NOT NULL,
  receipt_id TEXT NOT NULL UNIQUE,
  newest_seq INTEGER NOT NULL,
  heading TEXT NOT NULL);
CREATE INDEX receipt_series_in_order ON receipt_series (household, number);
CREATE INDEX receipt_series_open ON receipt_series (number) WHERE newest_seq = 0;
CREATE TABLE receipt_log (
  household TEXT NOT NULL,
  seq INTEGER NOT NULL,
  receipt_id TEXT NOT NULL,
  body TEXT NOT NULL,
  signature BLOB NOT NULL,
  PRIMARY KEY (household, seq));
CREATE VIEW newest_receipts AS
  SELECT s.receipt_id, s.newest_seq, l.body, l.signature, s.household, s.number
  FROM receipt_series s
  LEFT JOIN receipt_log l ON l.household = s.household AND l.seq = s.newest_seq;
CREATE TABLE chain_heads (
  household TEXT PRIMARY KEY,
  body TEXT NOT NULL,
  signature BLOB NOT NULL);
)sql";

LogEntry ReadEntry(const Rows& rows) {
  return {rows.Text(0), rows.Integer(1), {rows.Text(2), rows.Text(3)}};
}

}  // namespace

Schema Tables() { return {"receipts", {kReceiptTables}}; }

void InsertSeries(Connection& db, std::string_view household, std::string_view receipt_id,
                  std::string_view heading) {
  db.Execute(
      "INSERT INTO receipt_series (household, receipt_id, newest_seq, heading) VALUES (?, ?, 0, ?)",
      household, receipt_id, heading);
}

std::vector<OpenSeries> ListOpenSeries(Connection& db) {
  std::vector<OpenSeries> open;
  Rows rows = db.Query(
      "SELECT household, heading FROM receipt_series WHERE newest_seq = 0 AND heading <> '' "
      "ORDER BY number");
  while (rows.Next()) open.push_back({rows.Text(0), rows.Text(1)});
  return open;
}

std::optional<LogEntry> FindNewest(Connection& db, std::string_view household,
                                   std::string_view receipt_id) {
  Rows rows = db.Query("SELECT * FROM newest_receipts WHERE household = ? AND receipt_id = ?",
                       household, receipt_id);
  if (!rows.Next()) return std::nullopt;
  return ReadEntry(rows);
}

std::vector<LogEntry> ListNewest(Connection& db, std::string_view household, std::int64_t limit,
                                 std::string_view before, std::string_view like) {
  Rows rows = before.empty()
                  ? db.Query(
                        "SELECT * FROM newest_receipts WHERE household = ? AND "
                        "(?2 = '%' OR body IS NULL OR body LIKE ?2) ORDER BY number DESC",
                        household, like)
                  : db.Query(
                        "SELECT * FROM newest_receipts WHERE household = ? AND "
                        "(?2 = '%' OR body IS NULL OR body LIKE ?2) AND number < "
                        "(SELECT number FROM receipt_series WHERE receipt_id = ?3) "
                        "ORDER BY number DESC",
                        household, like, before);
  std::vector<LogEntry> entries;
  while (std::ssize(entries) < limit && rows.Next()) entries.push_back(ReadEntry(rows));
  return entries;
}

void Clear(Connection& db, std::string_view household) {
  db.Execute("DELETE FROM receipt_series WHERE household = ?", household);
  db.Execute("DELETE FROM receipt_log WHERE household = ?", household);
  db.Execute("DELETE FROM chain_heads WHERE household = ?", household);
}

void Append(Connection& db, std::string_view household, const LogEntry& entry) {
  db.Execute("INSERT INTO receipt_log VALUES (?, ?, ?, ?, ?)", household, entry.seq,
             entry.receipt_id, entry.statement.body, Blob{entry.statement.signature});
  db.Execute("UPDATE receipt_series SET newest_seq = ?, heading = '' WHERE receipt_id = ?",
             entry.seq, entry.receipt_id);
}

std::int64_t LastSeq(Connection& db, std::string_view household) {
  Rows rows = db.Query("SELECT max(seq) FROM receipt_log WHERE household = ?", household);
  return rows.Next() ? rows.Integer(0) : 0;
}

void ForEachEntry(Connection& db, std::string_view household,
                  const std::function<void(const LogEntry&)>& visit) {
  Rows rows = db.Query(
      "SELECT receipt_id, seq, body, signature FROM receipt_log WHERE household = ? ORDER BY seq",
      household);
  while (rows.Next()) visit(ReadEntry(rows));
}

std::vector<std::string> ListMisfiled(Connection& db, std::string_view household) {
  std::vector<std::string> ids;
  Rows rows = db.Query(
      "SELECT l.receipt_id FROM receipt_log l "
      "LEFT JOIN receipt_series s ON s.receipt_id = l.receipt_id AND s.household = l.household "
      "WHERE l.household = ?1 GROUP BY l.receipt_id "
      "HAVING max(l.seq) <> coalesce(max(s.newest_seq), 0) "
      "UNION SELECT receipt_id FROM newest_receipts "
      "WHERE household = ?1 AND newest_seq <> 0 AND body IS NULL",
      household);
  while (rows.Next()) ids.push_back(rows.Text(0));
  return ids;
}

std::optional<Signed> GetHead(Connection& db, std::string_view household) {
  Rows rows = db.Query("SELECT body, signature FROM chain_heads WHERE household = ?", household);
  if (!rows.Next()) return std::nullopt;
  return Signed{rows.Text(0), rows.Text(1)};
}

void SetHead(Connection& db, std::string_view household, const Signed& head) {
  db.Execute(
      "INSERT INTO chain_heads VALUES (?, ?, ?) "
      "ON CONFLICT (household) DO UPDATE SET body = excluded.body, signature = excluded.signature",
      household, head.body, Blob{head.signature});
}

}  // namespace kept::receipt_store
