#include "notify/notice_store.h"

#include "core/json.h"

namespace kept::notice_store {
namespace {

constexpr const char* kNoticeTables = R"sql(
CREATE TABLE notices (
  number INTEGER PRIMARY KEY,
  household TEXT NOT NULL,
  key TEXT NOT NULL,
  at INTEGER NOT NULL,
  subject TEXT NOT NULL,
  text TEXT NOT NULL,
  kind TEXT NOT NULL,
  until INTEGER NOT NULL,
  page TEXT NOT NULL,
  plan_id TEXT NOT NULL,
  pushed_at INTEGER,
  tries INTEGER NOT NULL DEFAULT 0,
  UNIQUE (household, key));

CREATE TABLE owed_pushes (
  notice INTEGER NOT NULL REFERENCES notices ON DELETE CASCADE,
  member_id TEXT NOT NULL,
  PRIMARY KEY (notice, member_id));

INSERT INTO notices
  SELECT number, household, key, body ->> 'at', body ->> 'subject', body ->> 'text',
         body ->> 'kind', body ->> 'until', body ->> 'page', body ->> 'plan_id',
         body ->> 'pushed_at', body ->> 'tries'
  FROM documents WHERE shelf = 'notices';
INSERT INTO owed_pushes
  SELECT number, owed.value FROM documents, json_each(body, '$.owed') owed WHERE shelf = 'notices';
DELETE FROM documents WHERE shelf = 'notices';
)sql";

}  // namespace

Schema Tables() {
  return {"notices",
          {kNoticeTables, "ALTER TABLE notices ADD COLUMN only_for TEXT NOT NULL DEFAULT ''"}};
}

bool Put(Connection& db, std::string_view household, const Notice& notice) {
  return db.Execute(
             "INSERT INTO notices VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL, 0, ?10) "
             "ON CONFLICT DO UPDATE SET at = ?3, subject = ?4, text = ?5, kind = ?6, until = ?7, "
             "page = ?8, plan_id = ?9 WHERE text <> ?5",
             household, notice.key, notice.at, notice.subject, notice.text, NameOf(notice.kind),
             notice.until, notice.page, notice.plan_id, notice.only_for) > 0;
}

std::vector<Notice> ListSince(Connection& db, std::string_view household, Minute since) {
  std::vector<Notice> notices;
  Rows rows = db.Query(
      "SELECT key, at, subject, text, kind, until, page, plan_id, pushed_at, "
      "(SELECT json_group_array(member_id) FROM owed_pushes WHERE notice = number), tries, "
      "only_for "
      "FROM notices WHERE household = ? AND max(at, until, ifnull(pushed_at, 0)) >= ? "
      "ORDER BY number",
      household, since);
  while (rows.Next()) {
    notices.push_back({rows.Text(0), rows.Small(1), rows.Text(2), rows.Text(3),
                       rows.Choice<NoticeKind>(4), rows.Small(5), rows.Text(6), rows.Text(7),
                       rows.Optional(8), ParseJson(rows.Text(9)), rows.Small(10), rows.Text(11)});
  }
  return notices;
}

bool MarkPushed(Connection& db, std::string_view household, const Notice& notice, Minute now) {
  Rows marked = db.Query(
      "UPDATE notices SET pushed_at = ?, tries = tries + 1 "
      "WHERE household = ? AND key = ? AND tries = ? RETURNING number",
      now, household, notice.key, notice.tries);
  if (!marked.Next()) return false;
  db.Execute("DELETE FROM owed_pushes WHERE notice = ?", marked.Integer(0));
  return true;
}

void MarkOwed(Connection& db, std::string_view household, std::string_view key,
              std::string_view person_id) {
  db.Execute(
      "INSERT OR IGNORE INTO owed_pushes SELECT number, ? FROM notices WHERE household = ? AND key "
      "= ?",
      person_id, household, key);
}

bool Retract(Connection& db, std::string_view household, std::string_view key) {
  return db.Execute("UPDATE notices SET until = 0 WHERE household = ? AND key = ? AND until <> 0",
                    household, key) > 0;
}

void DeleteOlderThan(Connection& db, std::string_view household, Minute time) {
  db.Execute("DELETE FROM notices WHERE household = ? AND max(at, until) < ?", household, time);
}

}  // namespace kept::notice_store
