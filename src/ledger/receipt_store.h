#pragma once

#include <functional>

#include "ledger/envelope.h"
#include "store/database.h"

namespace kept {

// One row of the log. For a series, its newest: `seq` is 0 while it has none.
struct LogEntry {
  std::string receipt_id;
  std::int64_t seq = 0;
  Signed statement;
};

// A series that has begun and has no entry yet, with what its first will say of the request.
struct OpenSeries {
  std::string household;
  std::string heading;
};

namespace receipt_store {

Schema Tables();

void InsertSeries(Connection& db, std::string_view household, std::string_view receipt_id,
                  std::string_view heading);
std::vector<OpenSeries> ListOpenSeries(Connection& db);
std::optional<LogEntry> FindNewest(Connection& db, std::string_view household,
                                   std::string_view receipt_id);
// Newest series first; with `before`, only those that began before that one. `like` is a pattern
// for SQL's LIKE, which passes over the signed entries that cannot be of interest.
std::vector<LogEntry> ListNewest(Connection& db, std::string_view household, std::int64_t limit,
                                 std::string_view before, std::string_view like = "%");
void Clear(Connection& db, std::string_view household);

void Append(Connection& db, std::string_view household, const LogEntry& entry);
std::int64_t LastSeq(Connection& db, std::string_view household);
void ForEachEntry(Connection& db, std::string_view household,
                  const std::function<void(const LogEntry&)>& visit);
// Series that do not point at their newest entry in the log.
std::vector<std::string> ListMisfiled(Connection& db, std::string_view household);

std::optional<Signed> GetHead(Connection& db, std::string_view household);
void SetHead(Connection& db, std::string_view household, const Signed& head);

}  // namespace receipt_store
}  // namespace kept
