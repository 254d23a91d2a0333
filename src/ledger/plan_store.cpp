#include "ledger/plan_store.h"

#include "core/binding.h"

namespace kept::plan_store {
namespace {

constexpr const char* kPlanTables = R"sql(
CREATE TABLE plans (
  plan_id TEXT PRIMARY KEY,
  household TEXT NOT NULL,
  task TEXT NOT NULL,
  proposed_by TEXT NOT NULL,
  credential_id TEXT NOT NULL,
  proposed_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  fingerprint TEXT NOT NULL);
CREATE TABLE actions (
  action_id TEXT NOT NULL UNIQUE,
  household TEXT NOT NULL,
  plan_id TEXT NOT NULL REFERENCES plans,
  draft TEXT NOT NULL,
  state TEXT NOT NULL,
  waits_for TEXT NOT NULL,
  note TEXT NOT NULL DEFAULT '',
  receipt_id TEXT NOT NULL DEFAULT '',
  approval TEXT NOT NULL DEFAULT '',
  outcome TEXT NOT NULL DEFAULT '',
  finding TEXT NOT NULL DEFAULT '',
  kind TEXT NOT NULL,
  follows TEXT NOT NULL,
  can_undo INTEGER NOT NULL DEFAULT 0,
  number INTEGER PRIMARY KEY);
CREATE INDEX actions_by_plan ON actions (plan_id);
CREATE INDEX actions_by_receipt ON actions (receipt_id);
CREATE INDEX actions_by_kind ON actions (household, kind);
CREATE INDEX actions_proposed ON actions (household) WHERE state = 'proposed';
CREATE INDEX actions_undoable ON actions (household) WHERE can_undo = 1;
CREATE INDEX actions_following ON actions (follows) WHERE follows <> '';
CREATE VIEW pending_plans AS
  SELECT a.household, plan_id, p.fingerprint, p.expires_at, a.number
  FROM actions a JOIN plans p USING (plan_id) WHERE a.state = 'proposed';
CREATE TABLE standing_rules (
  rule_id TEXT PRIMARY KEY,
  household TEXT NOT NULL,
  terms TEXT NOT NULL,
  summary TEXT NOT NULL,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  UNIQUE (household, terms));
CREATE TABLE provided_rules (
  household TEXT NOT NULL,
  terms TEXT NOT NULL,
  PRIMARY KEY (household, terms));
)sql";

constexpr const char* kPlansByPerson = R"sql(
ALTER TABLE plans ADD COLUMN member_id TEXT NOT NULL DEFAULT '';
ALTER TABLE plans ADD COLUMN is_wished_for INTEGER NOT NULL DEFAULT 0;
UPDATE plans SET member_id = credentials.member_id
  FROM credentials WHERE credentials.credential_id = plans.credential_id;
)sql";

// The spine's diagram: the states that may come just before this one.
std::string StatesBefore(State state) {
  using enum State;
  const auto list = [](const std::vector<State>& states) { return DumpJson(ToJson(states)); };
  switch (state) {
    case kProposed:
      return list({});
    case kApproved:
      return list({kProposed, kApproved});
    case kDeclined:
      return list({kProposed, kDeclined});
    case kExecuting:
      return list({kApproved, kExecuting});
    case kExecuted:
      return list({kExecuting});
    case kStale:
      return list({kProposed, kApproved, kExecuting, kStale});
    case kInterrupted:
      return list({kApproved, kExecuting, kInterrupted});
    case kFailed:
      return list({kExecuting, kExecuted, kVerified, kUnverified, kWaiting, kFailed});
    default:
      return list({kExecuting, kExecuted, kVerified, kUnverified, kWaiting});
  }
}

template <class T>
std::string Stored(const std::optional<T>& value) {
  return value ? DumpJson(ToJson(*value)) : "";
}

template <class T>
std::optional<T> Loaded(const std::string& text) {
  if (text.empty()) return std::nullopt;
  return FromJson<T>(ParseJson(text));
}

Action ReadAction(const Rows& rows) {
  return {.id = rows.Text(0),
          .household = rows.Text(1),
          .plan_id = rows.Text(2),
          .draft = FromJson<Draft>(ParseJson(rows.Text(3))),
          .state = rows.Choice<State>(4),
          .waits_for = rows.Text(5),
          .note = rows.Text(6),
          .receipt_id = rows.Text(7),
          .approval = Loaded<Approval>(rows.Text(8)),
          .outcome = Loaded<Outcome>(rows.Text(9)),
          .finding = Loaded<Finding>(rows.Text(10))};
}

std::vector<Action> ReadActions(Rows rows) {
  std::vector<Action> actions;
  while (rows.Next()) actions.push_back(ReadAction(rows));
  return actions;
}

std::vector<std::string> ReadIds(Rows rows) {
  std::vector<std::string> ids;
  while (rows.Next()) ids.push_back(rows.Text(0));
  return ids;
}

}  // namespace

Schema Tables() { return {"plans", {kPlanTables, kPlansByPerson}}; }

void InsertPlan(Connection& db, const Plan& plan, std::string_view fingerprint) {
  db.Execute("INSERT INTO plans VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)", plan.id, plan.household,
             plan.task, plan.proposed_by, plan.credential_id, ToMillis(plan.proposed_at),
             ToMillis(plan.expires_at), fingerprint, plan.person_id);
  for (const Action& action : plan.actions) {
    db.Execute(
        "INSERT INTO actions (action_id, household, plan_id, draft, state, waits_for, kind, "
        "follows) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        action.id, plan.household, plan.id, DumpJson(ToJson(action.draft)), NameOf(action.state),
        action.waits_for, action.draft.kind, action.draft.follows.value_or(""));
  }
}

std::optional<Plan> FindPlan(Connection& db, std::string_view household, std::string_view plan_id) {
  Rows rows =
      db.Query("SELECT * FROM plans WHERE household = ? AND plan_id = ?", household, plan_id);
  if (!rows.Next()) return std::nullopt;
  return Plan{.id = rows.Text(0),
              .household = rows.Text(1),
              .task = rows.Text(2),
              .proposed_by = rows.Text(3),
              .credential_id = rows.Text(4),
              .proposed_at = FromMillis(rows.Integer(5)),
              .expires_at = FromMillis(rows.Integer(6)),
              .person_id = rows.Text(8),
              .is_wished_for = rows.Flag(9),
              .actions = ReadActions(
                  db.Query("SELECT * FROM actions WHERE plan_id = ? ORDER BY number", plan_id))};
}

std::vector<std::string> ListPendingPlans(Connection& db, std::string_view household, Instant now) {
  return ReadIds(
      db.Query("SELECT plan_id FROM pending_plans WHERE household = ? AND expires_at > ? "
               "GROUP BY plan_id ORDER BY max(number) DESC",
               household, ToMillis(now)));
}

std::vector<std::string> ListPendingPlansLike(Connection& db, std::string_view household,
                                              std::string_view fingerprint, Instant now) {
  return ReadIds(
      db.Query("SELECT DISTINCT plan_id FROM pending_plans "
               "WHERE household = ? AND fingerprint = ? AND expires_at > ?",
               household, fingerprint, ToMillis(now)));
}

std::int64_t CountPendingPlansOf(Connection& db, std::string_view household,
                                 std::string_view person_id, Instant now) {
  Rows rows = db.Query(
      "SELECT count(DISTINCT plan_id) FROM pending_plans w JOIN plans p USING (plan_id) "
      "WHERE w.household = ? AND p.member_id = ? AND w.expires_at > ?",
      household, person_id, ToMillis(now));
  return rows.Next() ? rows.Integer(0) : 0;
}

void HandOver(Connection& db, std::string_view plan_id, const Plan& asked) {
  db.Execute(
      "UPDATE plans SET task = ?, proposed_by = ?, credential_id = ?, member_id = ?, "
      "expires_at = ? WHERE plan_id = ?",
      asked.task, asked.proposed_by, asked.credential_id, asked.person_id,
      ToMillis(asked.expires_at), plan_id);
}

void ClearPlans(Connection& db, std::string_view household) {
  db.Execute("DELETE FROM actions WHERE household = ?", household);
  db.Execute("DELETE FROM plans WHERE household = ?", household);
}

void MarkWishedFor(Connection& db, std::string_view plan_id) {
  db.Execute("UPDATE plans SET is_wished_for = 1 WHERE plan_id = ?", plan_id);
}

void UpdateAction(Connection& db, const Action& action) {
  if (action.id.empty()) return;  // a request that never became a plan
  const int changed = db.Execute(
      "UPDATE actions SET state = ?, note = ?, receipt_id = ?, approval = ?, outcome = ?, "
      "finding = ?, can_undo = ? "
      "WHERE action_id = ? AND state IN (SELECT value FROM json_each(?))",
      NameOf(action.state), action.note, action.receipt_id, Stored(action.approval),
      Stored(action.outcome), Stored(action.finding),
      action.outcome && action.outcome->can_undo ? 1 : 0, action.id, StatesBefore(action.state));
  if (changed == 0)
    throw Error(Fault::kConflict, "This action has moved on, and cannot become {}.",
                NameOf(action.state));
}

std::vector<Action> ListActionsOfReceipt(Connection& db, std::string_view receipt_id) {
  return ReadActions(
      db.Query("SELECT * FROM actions WHERE receipt_id = ? ORDER BY number", receipt_id));
}

bool IsFollowedUp(Connection& db, std::string_view action_id) {
  return db
      .Query(
          "SELECT 1 FROM actions WHERE follows = ? AND follows <> '' "
          "AND state NOT IN ('proposed', 'stale', 'declined', 'failed', 'interrupted') "
          "AND nullif(outcome, '') ->> 'left_some' IS NULL",
          action_id)
      .Next();
}

std::vector<Action> ListSequels(Connection& db, std::string_view action_id) {
  return ReadActions(db.Query(
      "SELECT * FROM actions WHERE follows = ? AND follows <> '' ORDER BY number", action_id));
}

std::optional<Action> FindNewestUndoable(Connection& db, std::string_view household,
                                         std::string_view kind) {
  Rows rows = db.Query(
      "SELECT * FROM actions WHERE household = ? AND can_undo = 1 ORDER BY number DESC", household);
  while (rows.Next()) {
    Action action = ReadAction(rows);
    if ((kind.empty() || action.draft.kind == kind) && !IsFollowedUp(db, action.id)) return action;
  }
  return std::nullopt;
}

std::vector<StandingRule> ListRules(Connection& db, std::string_view household) {
  std::vector<StandingRule> rules;
  Rows rows =
      db.Query("SELECT * FROM standing_rules WHERE household = ? ORDER BY made_at", household);
  while (rows.Next()) {
    rules.push_back({.id = rows.Text(0),
                     .terms = {rows.Text(2), rows.Text(3)},
                     .made_by = rows.Text(4),
                     .made_at = FromMillis(rows.Integer(5))});
  }
  return rules;
}

void InsertRule(Connection& db, std::string_view household, const StandingRule& rule) {
  db.Execute("INSERT INTO standing_rules VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", rule.id,
             household, rule.terms.key, rule.terms.summary, rule.made_by, ToMillis(rule.made_at));
}

void RewordRule(Connection& db, std::string_view household, const RuleTerms& terms) {
  db.Execute("UPDATE standing_rules SET summary = ? WHERE household = ? AND terms = ?",
             terms.summary, household, terms.key);
}

bool NoteRuleProvided(Connection& db, std::string_view household, std::string_view terms) {
  return db.Execute("INSERT INTO provided_rules VALUES (?, ?) ON CONFLICT DO NOTHING", household,
                    terms) > 0;
}

bool DeleteRule(Connection& db, std::string_view household, std::string_view rule_id) {
  return db.Execute("DELETE FROM standing_rules WHERE household = ? AND rule_id = ?", household,
                    rule_id) > 0;
}

}  // namespace kept::plan_store
