#pragma once

#include "core/caller.h"
#include "core/changes.h"
#include "ledger/plan_store.h"

namespace kept {

// Approvals that an adult gave ahead, for exact terms. Safe to share between threads.
class Rules {
 public:
  Rules(Database& database, const Clock& clock, OnChange on_change)
      : database_(database), clock_(clock), on_change_(std::move(on_change)) {}

  std::vector<StandingRule> List(const std::string& household) const;
  bool Has(const std::string& household, const RuleTerms& terms) const;
  // A rule that is on from the start. Once revoked, it stays so.
  void ProvideOnce(const std::string& household, const RuleTerms& terms);
  // So that ProvideOnce never provides it.
  void Withhold(const std::string& household, const RuleTerms& terms);
  // The rule's terms come from an action that the caller was shown, never from free text.
  void Create(const Caller& caller, const Draft& example);
  // For an action whose whole purpose is the rule, and which an adult has approved.
  void Establish(const std::string& household, const RuleTerms& terms, const std::string& made_by);
  // Brings up to date the summary of the rule with this key.
  void Reword(const std::string& household, const RuleTerms& terms);
  void Revoke(const std::string& household, const std::string& rule_id);

 private:
  Database& database_;
  const Clock& clock_;
  OnChange on_change_;
};

}  // namespace kept
