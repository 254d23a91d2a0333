#include "agenda/agenda_store.h"

#include <algorithm>
#include <tuple>

#include "core/json.h"

namespace kept::agenda_store {
namespace {

// An event of up to a day is found by its start. The few longer ones have an index of their own, so
// that a query costs the same however many events are stored.
constexpr const char* kFirstTables = R"sql(
CREATE TABLE events (
  household TEXT NOT NULL,
  event_id TEXT NOT NULL,
  calendar_id TEXT NOT NULL,
  href TEXT NOT NULL,
  etag TEXT NOT NULL,
  uid TEXT NOT NULL,
  original INTEGER NOT NULL,
  starts INTEGER NOT NULL,
  ends INTEGER NOT NULL,
  all_day INTEGER NOT NULL,
  title TEXT NOT NULL,
  location TEXT NOT NULL,
  labels TEXT NOT NULL,
  attendees TEXT NOT NULL,
  is_private INTEGER NOT NULL,
  is_free INTEGER NOT NULL,
  reminders INTEGER NOT NULL,
  UNIQUE (household, event_id));
CREATE INDEX events_by_start ON events (household, starts, ends);
CREATE INDEX events_long ON events (household, ends) WHERE ends - starts > 1440;
CREATE INDEX events_by_object ON events (household, calendar_id, href);
CREATE TABLE calendar_syncs (
  household TEXT NOT NULL,
  calendar_id TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  skipped TEXT NOT NULL,
  PRIMARY KEY (household, calendar_id));
)sql";

Event ReadEvent(const Rows& rows) {
  const auto small = [&](int column) { return static_cast<int>(rows.Integer(column)); };
  return {rows.Text(1),  rows.Text(2),    rows.Text(3),   rows.Text(4),
          rows.Text(5),  rows.Integer(6), small(7),       small(8),
          small(9) != 0, rows.Text(10),   rows.Text(11),  rows.Text(12),
          rows.Text(13), small(14) != 0,  small(15) != 0, small(16)};
}

}  // namespace

Schema Tables() { return {"agenda", {kFirstTables}}; }

std::vector<Event> ListBetween(Connection& db, std::string_view household, Minute from, Minute to) {
  Rows rows = db.Query(
      "SELECT * FROM events INDEXED BY events_by_start WHERE household = ?1 AND starts >= ?2 - "
      "1440 AND starts < ?3 "
      "AND (ends > ?2 OR starts >= ?2) UNION ALL "
      "SELECT * FROM events INDEXED BY events_long WHERE household = ?1 AND ends - starts > 1440 "
      "AND ends > ?2 "
      "AND starts < ?2 - 1440",
      household, from, to);
  std::vector<Event> events;
  while (rows.Next()) events.push_back(ReadEvent(rows));
  std::ranges::sort(events, {},
                    [](const Event& event) { return std::tie(event.start, event.end, event.id); });
  return events;
}

std::optional<Event> Find(Connection& db, std::string_view household, std::string_view event_id) {
  Rows rows =
      db.Query("SELECT * FROM events WHERE household = ? AND event_id = ?", household, event_id);
  return rows.Next() ? std::optional(ReadEvent(rows)) : std::nullopt;
}

void Insert(Connection& db, std::string_view household, const Event& event) {
  db.Execute(
      "INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      household, event.id, event.calendar_id, event.href, event.etag, event.uid, event.original,
      event.start, event.end, event.all_day ? 1 : 0, event.title, event.location, event.labels,
      event.attendees, event.is_private ? 1 : 0, event.is_free ? 1 : 0, event.reminders);
}

void DeleteCalendar(Connection& db, std::string_view household, std::string_view calendar_id) {
  db.Execute("DELETE FROM events WHERE household = ? AND calendar_id = ?", household, calendar_id);
  db.Execute("DELETE FROM calendar_syncs WHERE household = ? AND calendar_id = ?", household,
             calendar_id);
}

void DeleteObject(Connection& db, std::string_view household, std::string_view calendar_id,
                  std::string_view href) {
  db.Execute("DELETE FROM events WHERE household = ? AND calendar_id = ? AND href = ?", household,
             calendar_id, href);
  db.Execute("UPDATE calendar_syncs SET fingerprint = '' WHERE household = ? AND calendar_id = ?",
             household, calendar_id);
}

Sync GetSync(Connection& db, std::string_view household, std::string_view calendar_id) {
  Rows rows = db.Query(
      "SELECT fingerprint, skipped FROM calendar_syncs WHERE household = ? AND calendar_id = ?",
      household, calendar_id);
  if (!rows.Next()) return {};
  return {rows.Text(0), ParseJson(rows.Text(1)).get<std::vector<std::string>>()};
}

void SetSync(Connection& db, std::string_view household, std::string_view calendar_id,
             const Sync& sync) {
  db.Execute("INSERT OR REPLACE INTO calendar_syncs VALUES (?, ?, ?, ?)", household, calendar_id,
             sync.fingerprint, DumpJson(sync.skipped));
}

}  // namespace kept::agenda_store
