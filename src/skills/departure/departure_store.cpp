#include "departure/departure_store.h"

#include "core/binding.h"
#include "core/crypto.h"

namespace kept::departure::departure_store {
namespace {

// A routine is stored once, however many revisions are made from it.
constexpr const char* kFirstTables = R"sql(
CREATE TABLE departure_weeks (
  household TEXT NOT NULL,
  number INTEGER NOT NULL,
  action_id TEXT NOT NULL,
  week TEXT NOT NULL,
  time_zone TEXT NOT NULL,
  PRIMARY KEY (household, number));
CREATE TABLE departure_routines (
  household TEXT NOT NULL,
  digest TEXT NOT NULL,
  name TEXT NOT NULL,
  routine TEXT NOT NULL,
  PRIMARY KEY (household, digest));
CREATE TABLE departure_revisions (
  household TEXT NOT NULL,
  number INTEGER NOT NULL,
  action_id TEXT NOT NULL,
  date TEXT NOT NULL,
  time_zone TEXT NOT NULL,
  digest TEXT NOT NULL,
  state TEXT NOT NULL,
  state_before TEXT NOT NULL,
  outlook TEXT NOT NULL,
  PRIMARY KEY (household, number));
CREATE INDEX departure_revisions_by_date ON departure_revisions (household, date, number);
CREATE INDEX departure_revisions_by_action ON departure_revisions (household, action_id);
CREATE VIEW departure_days AS
  SELECT number, action_id, date, time_zone, routine, state, state_before, outlook, household, name
  FROM departure_revisions JOIN departure_routines USING (household, digest);
)sql";

// Every name that is a person's is bound to them, and the demo's clock is the household's.
constexpr const char* kCasts = R"sql(
ALTER TABLE departure_weeks ADD COLUMN parts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE departure_routines ADD COLUMN parts TEXT NOT NULL DEFAULT '[]';
CREATE TEMP TABLE everyone AS
  SELECT household, json_group_array(json_object('person_id', member_id, 'name', name)) AS parts
  FROM members GROUP BY household;
UPDATE departure_weeks SET parts = everyone.parts
  FROM everyone WHERE everyone.household = departure_weeks.household;
UPDATE departure_routines SET parts = everyone.parts
  FROM everyone WHERE everyone.household = departure_routines.household;
DROP TABLE everyone;

-- A morning that was saved before the owner had a name kept "Owner".
CREATE TEMP VIEW renamed_owners AS
  SELECT household, json_quote(name) AS quoted,
         json_object('person_id', member_id, 'name', 'Owner') AS part
  FROM members WHERE is_owner AND household NOT IN (SELECT household FROM members WHERE name = 'Owner');
UPDATE departure_weeks SET parts = json_insert(parts, '$[#]', json(o.part)) FROM renamed_owners o
  WHERE o.household = departure_weeks.household AND instr(week, '"Owner"') AND NOT instr(week, o.quoted);
UPDATE departure_routines SET parts = json_insert(parts, '$[#]', json(o.part)) FROM renamed_owners o
  WHERE o.household = departure_routines.household AND instr(routine, '"Owner"')
    AND NOT instr(routine, o.quoted);
DROP VIEW renamed_owners;

DROP VIEW departure_days;
CREATE VIEW departure_days AS
  SELECT number, action_id, date, time_zone, routine, state, state_before, outlook, household, name,
         parts
  FROM departure_revisions JOIN departure_routines USING (household, digest);

INSERT INTO story_clocks
  SELECT household, 'departure', state ->> 'planned_from' FROM departure_revisions
  WHERE household = 'demo' ORDER BY number DESC LIMIT 1;
)sql";

template <class T>
std::string Stored(const T& value) {
  return DumpJson(ToJson(value));
}

template <class T>
T Loaded(const std::string& text) {
  return FromJson<T>(ParseJson(text));
}

std::optional<Revision> ReadRevision(Rows rows) {
  if (!rows.Next()) return std::nullopt;
  return Revision{.number = rows.Integer(0),
                  .action_id = rows.Text(1),
                  .day = {ParseDate(rows.Text(2), "date"), TimeZone::Named(rows.Text(3)),
                          Loaded<Routine>(rows.Text(4)), Loaded<DayState>(rows.Text(5)),
                          Loaded<Cast>(rows.Text(10))},
                  .before = Loaded<DayState>(rows.Text(6)),
                  .outlook = Loaded<Outlook>(rows.Text(7))};
}

std::optional<WeekVersion> ReadWeek(Rows rows) {
  if (!rows.Next()) return std::nullopt;
  return WeekVersion{rows.Integer(1), Loaded<Week>(rows.Text(3)), rows.Text(4),
                     Loaded<Cast>(rows.Text(5))};
}

}  // namespace

Schema Tables() { return {"departure", {kFirstTables, kCasts}}; }

std::int64_t InsertRevision(Connection& db, std::string_view household, const Revision& revision) {
  const Day& day = revision.day;
  const std::string routine = Stored(day.routine);
  const std::string digest = Sha256Hex(routine + Stored(day.cast));
  db.Execute("INSERT INTO departure_routines VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
             household, digest, *day.routine.name, routine, Stored(day.cast));
  Rows last =
      db.Query("SELECT max(number) FROM departure_revisions WHERE household = ?", household);
  const std::int64_t number = last.Next() ? last.Integer(0) + 1 : 1;
  db.Execute("INSERT INTO departure_revisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", household,
             number, revision.action_id, FormatDate(day.date), day.zone.name(), digest,
             Stored(day.state), Stored(revision.before), Stored(revision.outlook));
  return number;
}

void UpdateOutlook(Connection& db, std::string_view household, const Revision& revision) {
  db.Execute("UPDATE departure_revisions SET outlook = ? WHERE household = ? AND number = ?",
             Stored(revision.outlook), household, revision.number);
}

std::optional<Revision> FindNewest(Connection& db, std::string_view household, Date date,
                                   std::string_view routine, std::int64_t up_to) {
  return ReadRevision(
      db.Query("SELECT * FROM departure_days WHERE household = ? AND date = ? AND number <= ? "
               "AND ? IN ('', name) ORDER BY number DESC LIMIT 1",
               household, FormatDate(date), up_to, routine));
}

std::optional<Revision> FindMadeBy(Connection& db, std::string_view household,
                                   std::string_view action_id) {
  return ReadRevision(db.Query("SELECT * FROM departure_days WHERE household = ? AND action_id = ?",
                               household, action_id));
}

std::vector<Day> ListDaysFrom(Connection& db, std::string_view household, Date first) {
  Rows rows = db.Query(
      "SELECT date, name FROM departure_days WHERE household = ? AND date >= ? GROUP BY date, name "
      "HAVING max(action_id) <> ''",
      household, FormatDate(first));
  std::vector<Day> days;
  while (rows.Next())
    days.push_back(
        FindNewest(db, household, ParseDate(rows.Text(0), "date"), rows.Text(1)).value().day);
  return days;
}

std::vector<PastDay> ListPastDays(Connection& db, std::string_view household) {
  Rows rows = db.Query(
      "SELECT name, state FROM departure_days WHERE household = ?1 AND number IN "
      "(SELECT max(number) FROM departure_days WHERE household = ?1 "
      "GROUP BY date, name ORDER BY date DESC LIMIT 80) ORDER BY date DESC",
      household);
  std::vector<PastDay> days;
  while (rows.Next()) days.push_back({rows.Text(0), Loaded<DayState>(rows.Text(1))});
  return days;
}

void DeleteDaysExcept(Connection& db, std::string_view household, std::int64_t revision) {
  db.Execute("DELETE FROM departure_revisions WHERE household = ? AND number <> ?", household,
             revision);
}

void InsertWeek(Connection& db, std::string_view household, std::string_view action_id,
                const WeekVersion& version) {
  db.Execute("INSERT INTO departure_weeks VALUES (?, ?, ?, ?, ?, ?)", household, version.number,
             action_id, Stored(version.week), version.time_zone, Stored(version.cast));
}

void UpdateCast(Connection& db, std::string_view household, const WeekVersion& version) {
  db.Execute("UPDATE departure_weeks SET parts = ? WHERE household = ? AND number = ?",
             Stored(version.cast), household, version.number);
}

std::optional<WeekVersion> FindNewestWeek(Connection& db, std::string_view household,
                                          std::int64_t up_to) {
  return ReadWeek(
      db.Query("SELECT * FROM departure_weeks WHERE household = ? AND number <= ? ORDER BY number "
               "DESC LIMIT 1",
               household, up_to));
}

std::optional<WeekVersion> FindWeekMadeBy(Connection& db, std::string_view household,
                                          std::string_view action_id) {
  return ReadWeek(db.Query("SELECT * FROM departure_weeks WHERE household = ? AND action_id = ?",
                           household, action_id));
}

}  // namespace kept::departure::departure_store
