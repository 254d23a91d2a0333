#include "household/household_store.h"
#include "recovery/records.h"

namespace kept::recovery {
namespace {

constexpr const char* kDelaysAndCovers = R"sql(
CREATE TABLE delays (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  household TEXT NOT NULL,
  key TEXT NOT NULL,
  kind TEXT NOT NULL,
  held TEXT NOT NULL,
  subject TEXT NOT NULL,
  since INTEGER NOT NULL,
  planned_free INTEGER NOT NULL,
  minutes INTEGER NOT NULL,
  origin TEXT NOT NULL,
  usual_trip INTEGER NOT NULL,
  source TEXT NOT NULL,
  who TEXT NOT NULL,
  subject_title TEXT NOT NULL,
  reported_by TEXT NOT NULL,
  is_measured INTEGER NOT NULL,
  is_doubtful INTEGER NOT NULL,
  reported_at INTEGER NOT NULL,
  deadline INTEGER,
  budget_cents INTEGER,
  priority TEXT NOT NULL,
  offers TEXT NOT NULL,
  let_go TEXT NOT NULL,
  plan_ids TEXT NOT NULL,
  UNIQUE (household, key));
CREATE TABLE covers (
  number INTEGER PRIMARY KEY,
  household TEXT NOT NULL,
  event_id TEXT NOT NULL,
  title TEXT NOT NULL,
  place TEXT NOT NULL,
  due INTEGER NOT NULL,
  delay_key TEXT NOT NULL,
  collected_by TEXT NOT NULL,
  called_off INTEGER NOT NULL,
  followed_up INTEGER NOT NULL,
  backup_plan TEXT NOT NULL,
  UNIQUE (household, event_id));
CREATE TABLE asks (
  number INTEGER PRIMARY KEY,
  cover INTEGER NOT NULL REFERENCES covers ON DELETE CASCADE,
  member_id TEXT NOT NULL,
  via TEXT NOT NULL,
  address TEXT NOT NULL,
  code TEXT NOT NULL,
  plan_id TEXT NOT NULL,
  action_id TEXT NOT NULL UNIQUE,
  asked_at INTEGER NOT NULL,
  answer TEXT NOT NULL,
  heard TEXT NOT NULL,
  is_second_hand INTEGER NOT NULL,
  stood_down INTEGER NOT NULL,
  was_sent INTEGER NOT NULL,
  answer_number INTEGER NOT NULL);
CREATE INDEX asks_by_cover ON asks (cover);
)sql";

// Turns the names in one household's documents into ids.
class Binder {
 public:
  Binder(Connection& db, std::string household) : db_(db), household_(std::move(household)) {}

  void BindProfile(Json& profile) const {
    for (Json& trip : profile.at("trips")) Bind(trip.at("who"));
    for (Json& rule : profile.at("rules")) {
      Bind(rule.at("people"));
      Bind(rule.at("tell"));
    }
  }

  void BindSituation(Json& situation) const {
    constexpr std::string_view kOwnReport = "'s own report";
    BindKey(situation.at("key"));
    Bind(situation.at("who"));
    Bind(situation.at("disruption").at("held"));
    const std::string source = situation.at("disruption").at("source");
    const bool is_own = source.ends_with(kOwnReport);
    Bind(situation["reported_by"] =
             is_own ? source.substr(0, source.size() - kOwnReport.size()) : "");
    if (is_own) situation["disruption"]["source"] = "";
  }

  void BindReading(Json& reading) const {
    const std::string trip = TextMember(reading, "who") + "'s trip to ";
    if (const std::string what = reading.at("what"); what.starts_with(trip))
      reading["what"] = what.substr(trip.size());
    Bind(reading.at("who"));
    reading["is_final"] = reading.at("status") == "landed" || reading.at("status") == "Delivered";
    reading["may_be_cancelled"] = reading.at("status") == "may be cancelled";
  }

  void BindCover(Json& cover) const {
    BindKey(cover.at("situation"));
    // The news of a yes is not to be given again.
    const std::string name = cover.at("covered_by");
    Bind(cover.at("covered_by"));
    const std::string news = fmt::format("{} {} covered ", TextMember(cover, "event_id"),
                                         TextMember(FirstOf(cover.at("asks")), "action_id"));
    db_.Execute("UPDATE notices SET key = ? WHERE household = ? AND key = ?",
                news + TextMember(cover, "covered_by"), household_, news + name);
    Bind(cover.at("collected_by"));
    for (Json& ask : cover.at("asks")) Bind(ask.at("contact"));
  }

  void BindMessage(Json& terms) const {
    Bind(terms.at("contact"));
    BindKey(terms.at("situation"));
  }

 private:
  void Bind(Json& names) const {
    if (names.is_string()) {
      names = household_store::IdForName(db_, household_, names);
      return;
    }
    for (Json& name : names) Bind(name);
  }

  void BindKey(Json& key) const {
    if (const std::string text = key; text.starts_with("way "))
      key = "way " + household_store::IdForName(db_, household_, text.substr(4));
  }

  Connection& db_;
  const std::string household_;
};

void BindNames(Connection& db) {
  for (Rows rows = db.Query("SELECT number, household, shelf, key, body FROM documents WHERE shelf "
                            "IN ('recovery', 'covers') ORDER BY number");
       rows.Next();) {
    const Binder binder(db, rows.Text(1));
    const std::string what = rows.Text(2) == "covers" ? "cover" : rows.Text(3);
    Json body = ParseJson(rows.Text(4));
    if (what == "cover") binder.BindCover(body);
    if (what == "profile") binder.BindProfile(body);
    for (Json& item : body) {
      if (what == "situations") binder.BindSituation(item);
      if (what == "readings") binder.BindReading(item);
    }
    db.Execute("UPDATE documents SET body = ? WHERE number = ?", DumpJson(body), rows.Integer(0));
  }
  for (Rows rows = db.Query(
           "SELECT number, household, draft FROM actions WHERE kind = 'message' ORDER BY number");
       rows.Next();) {
    Json draft = ParseJson(rows.Text(2));
    Binder(db, rows.Text(1)).BindMessage(draft.at("args"));
    db.Execute("UPDATE actions SET draft = ? WHERE number = ?", DumpJson(draft), rows.Integer(0));
  }
}

constexpr const char* kFromDocuments = R"sql(
INSERT OR REPLACE INTO delays
  SELECT NULL, household, value ->> 'key', value ->> '$.disruption.kind',
         value ->> '$.disruption.held', value ->> '$.disruption.subject',
         value ->> '$.disruption.since', value ->> '$.disruption.planned_free',
         value ->> '$.disruption.minutes', value ->> '$.disruption.origin',
         value ->> '$.disruption.usual_trip', value ->> '$.disruption.source', value ->> 'who',
         value ->> 'subject_title', value ->> 'reported_by', value ->> 'is_measured',
         value ->> 'is_doubtful', value ->> 'reported_at', value ->> 'deadline',
         round((value ->> 'budget') * 100), ifnull(value ->> 'priority', ''), value ->> 'offers',
         value ->> 'let_go', value ->> 'plan_ids'
  FROM documents, json_each(body) delay
  WHERE shelf = 'recovery' AND documents.key = 'situations' ORDER BY number, delay.key;
INSERT INTO covers
  SELECT number, household, key, body ->> 'title', body ->> 'place', body ->> 'due',
         body ->> 'situation', body ->> 'collected_by', body ->> 'called_off',
         body ->> 'followed_up', body ->> 'backup_plan'
  FROM documents WHERE shelf = 'covers';
INSERT INTO asks
  SELECT NULL, number, value ->> 'contact', value ->> 'via', value ->> 'address', value ->> 'code',
         value ->> 'plan_id', value ->> 'action_id', value ->> 'asked_at', value ->> 'answer',
         value ->> 'heard', value ->> 'is_second_hand', value ->> 'stood_down',
         value ->> 'heard' <> 'the message could not be sent',
         value ->> 'contact' <> body ->> 'covered_by'
  FROM documents, json_each(body, '$.asks') ask WHERE shelf = 'covers' ORDER BY number, ask.key;
UPDATE actions SET draft = json_set(draft, '$.args.tells_of', (
    SELECT booking.draft ->> '$.args.provider' FROM actions booking
    WHERE booking.plan_id = actions.plan_id AND booking.kind = 'booking'
      AND instr(actions.draft ->> '$.args.text', booking.draft ->> '$.args.provider')))
  WHERE kind = 'message' AND state = 'proposed';
UPDATE actions SET draft = json_set(draft, '$.is_urgent', json('true'))
  WHERE kind = 'message' AND state = 'proposed' AND draft ->> '$.args.purpose' = 'ask';
INSERT INTO story_clocks
  SELECT household, 'recovery', body ->> 'now' FROM documents
  WHERE shelf = 'recovery' AND key = 'demo';
UPDATE documents SET shelf = 'story', key = '', body = json_remove(body, '$.now')
  WHERE shelf = 'recovery' AND key = 'demo';
DELETE FROM documents WHERE shelf = 'covers' OR (shelf = 'recovery' AND key = 'situations');
)sql";

// Each cover becomes the facts that would have led to it, in their order. A yes is to the event as
// it is now stored.
constexpr const char* kCoversAsFacts = R"sql(
ALTER TABLE delays ADD COLUMN says_until INTEGER NOT NULL DEFAULT 0;
CREATE TEMP VIEW asked AS
  SELECT covers.household, covers.event_id, covers.title, place, due, delay_key, collected_by,
    followed_up, cover, member_id, via, address, code, plan_id, action_id, asked_at, answer, heard,
    is_second_hand, stood_down, was_sent, answer_number, asks.number AS ask,
    json_object('due', ifnull(starts, due), 'place', ifnull(location, '')) AS terms
  FROM covers JOIN asks ON cover = covers.number
  LEFT JOIN events ON events.household = covers.household AND events.event_id = covers.event_id;
INSERT INTO week_facts SELECT NULL, household, 'cover', event_id, '', due, json_patch(json_object(
    'run', event_id, 'what', what, 'person', person, 'action_id', action_id, 'at', asked_at), more)
  FROM (
    SELECT *, 0 AS stage, ask AS turn, 'asked' AS what, member_id AS person,
      json_object('terms', json(terms), 'asking', json_object('title', title, 'place', place,
        'lapses_at', due, 'plan_id', plan_id, 'via', via, 'address', address, 'code', code,
        'delay', delay_key, 'then', json_array())) AS more FROM asked
    UNION ALL SELECT *, 1, answer_number, iif(was_sent, answer, 'not_sent'), member_id,
      json_object('heard', heard, 'is_second_hand', json(iif(is_second_hand, 'true', 'false')))
      FROM asked WHERE answer <> 'none'
    UNION ALL SELECT *, 2, ask, 'stood_down', member_id, '{}' FROM asked WHERE stood_down
    UNION ALL SELECT *, 3, ask, 'followed_up', '', json_object('key', 'next ' || action_id || ' 0') FROM asked
      WHERE (SELECT count(*) FROM asks WHERE cover = asked.cover AND number <= ask) <= followed_up
    UNION ALL SELECT *, 4, ask, 'collected', collected_by, '{}' FROM asked WHERE collected_by <> '')
  ORDER BY cover, stage, turn;
-- The adults have already been told of each answer.
INSERT INTO week_facts SELECT NULL, household, kind, subject, '', until, json_patch(body, json_object(
    'what', 'followed_up', 'key', printf('%s %s %d', iif(body ->> 'what' = 'yes', 'covered', 'lost'),
      body ->> 'action_id', number)))
  FROM week_facts WHERE body ->> 'what' IN ('yes', 'no', 'stood_down');
DROP VIEW asked;
DROP TABLE asks;
DROP TABLE covers;
)sql";

}  // namespace

Schema Records::Tables() {
  return {kSkill, {kDelaysAndCovers, BindNames, kFromDocuments, kCoversAsFacts}};
}

}  // namespace kept::recovery
