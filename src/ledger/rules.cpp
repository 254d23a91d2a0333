#include "ledger/rules.h"

namespace kept {

std::vector<StandingRule> Rules::List(const std::string& household) const {
  return plan_store::ListRules(*database_.Read(), household);
}

bool Rules::Has(const std::string& household, const RuleTerms& terms) const {
  return std::ranges::any_of(List(household),
                             [&](const StandingRule& rule) { return rule.terms.key == terms.key; });
}

void Rules::ProvideOnce(const std::string& household, const RuleTerms& terms) {
  auto db = database_.Write();
  if (!plan_store::NoteRuleProvided(*db, household, terms.key)) return;
  plan_store::InsertRule(*db, household,
                         {NewId("rule"), terms, "Kept, from the start", clock_.Now()});
  db.Commit();
}

void Rules::Withhold(const std::string& household, const RuleTerms& terms) {
  auto db = database_.Write();
  plan_store::NoteRuleProvided(*db, household, terms.key);
  db.Commit();
}

void Rules::Create(const Caller& caller, const Draft& example) {
  // Otherwise a rule would be a way round the approve scope, or round a PIN.
  if (!caller.scopes.Has(Scope::kApprove) || caller.has_pin) {
    throw Error(Fault::kForbidden,
                "Only an adult who may approve without a PIN can make a rule. Use the web app.");
  }
  if (!example.rule) {
    throw Error(Fault::kInvalid, "This kind of action is approved one at a time, not by a rule.");
  }
  Establish(caller.household, *example.rule, caller.Describe());
}

void Rules::Establish(const std::string& household, const RuleTerms& terms,
                      const std::string& made_by) {
  auto db = database_.Write();
  plan_store::InsertRule(*db, household, {NewId("rule"), terms, made_by, clock_.Now()});
  db.Commit();
  on_change_(household, topic::kHousehold);
}

void Rules::Reword(const std::string& household, const RuleTerms& terms) {
  auto db = database_.Write();
  plan_store::RewordRule(*db, household, terms);
  db.Commit();
}

void Rules::Revoke(const std::string& household, const std::string& rule_id) {
  auto db = database_.Write();
  if (!plan_store::DeleteRule(*db, household, rule_id)) {
    throw Error(Fault::kNotFound, "There is no rule {}.", rule_id)
        .Worded("That rule has already ended.")
        .Hint("get_access lists them.");
  }
  db.Commit();
  on_change_(household, topic::kHousehold);
}

}  // namespace kept
