#pragma once

#include "ledger/action.h"
#include "store/database.h"

namespace kept {

struct StandingRule {
  std::string id;
  RuleTerms terms;
  std::string made_by;
  Instant made_at;
};

namespace plan_store {

Schema Tables();

// Plans with an equal fingerprint would do the same.
void InsertPlan(Connection& db, const Plan& plan, std::string_view fingerprint);
std::optional<Plan> FindPlan(Connection& db, std::string_view household, std::string_view plan_id);
// Those with an action that can still be approved, newest first.
std::vector<std::string> ListPendingPlans(Connection& db, std::string_view household, Instant now);
std::vector<std::string> ListPendingPlansLike(Connection& db, std::string_view household,
                                              std::string_view fingerprint, Instant now);

// How many of those one person asked for.
std::int64_t CountPendingPlansOf(Connection& db, std::string_view household,
                                 std::string_view person_id, Instant now);
// Makes a plan that of whoever asked for its twin.
void HandOver(Connection& db, std::string_view plan_id, const Plan& asked);
void ClearPlans(Connection& db, std::string_view household);
void MarkWishedFor(Connection& db, std::string_view plan_id);

// Stores all that may change of an action. Its draft is not among that. Throws Error(kConflict)
// unless the stored state may lead to this one.
void UpdateAction(Connection& db, const Action& action);
std::vector<Action> ListActionsOfReceipt(Connection& db, std::string_view receipt_id);
// True when an undo or a finish of the action is under way or has been carried out.
bool IsFollowedUp(Connection& db, std::string_view action_id);
// Those that undo or finish it, in whatever state.
std::vector<Action> ListSequels(Connection& db, std::string_view action_id);
// Of any kind when `kind` is empty.
std::optional<Action> FindNewestUndoable(Connection& db, std::string_view household,
                                         std::string_view kind);

std::vector<StandingRule> ListRules(Connection& db, std::string_view household);
void InsertRule(Connection& db, std::string_view household, const StandingRule& rule);
void RewordRule(Connection& db, std::string_view household, const RuleTerms& terms);
// False when it was noted before.
bool NoteRuleProvided(Connection& db, std::string_view household, std::string_view terms);
bool DeleteRule(Connection& db, std::string_view household, std::string_view rule_id);

}  // namespace plan_store
}  // namespace kept
