#pragma once

#include "notify/phones.h"
#include "tools/skill.h"

namespace kept {

// Who is in a household, what they sign in with, and what they have allowed. Every tool that
// changes one of these answers with them all.

struct MemberView {
  Field<std::string, "Their id, which stays when their name changes."> member_id;
  Field<std::string, "Their name."> name;
  Field<Role, "Only an adult can approve. A helper never signs in."> role;
  Field<bool, "They own the data folder."> owner;
  Field<std::optional<int>, "In years."> age;
  Field<Texts, "Their other names, such as Mom."> also;
};
BOOST_DESCRIBE_STRUCT(MemberView, (), (member_id, name, role, owner, age, also))

struct CredentialView {
  Field<std::string, "The credential's id, which is no secret."> credential_id;
  Field<std::string, "What it is for."> name;
  Field<CredentialKind, "A bearer token, a browser's sign-in, or a linked assistant."> kind;
  Field<std::string, "Whose it is."> member;
  Field<std::string, "Their id."> member_id;
  Field<std::vector<Scope>, "What it may do."> scopes;
  Field<bool, "Approving takes a PIN."> has_pin;
  Field<std::int64_t, "The most that a token may approve."> cost_cap_cents;
  Field<std::string, "When it was made."> created_at;
  Field<bool, "It is the caller's."> current;
  Field<bool, "It is of the simulated demo household."> demo;
  Field<std::optional<std::string>, "When it was last used, to the minute."> last_used_at;
  Field<std::optional<std::string>, "The notifications that revoking it also ends."> cuts_off;
};
BOOST_DESCRIBE_STRUCT(CredentialView, (),
                      (credential_id, name, kind, member, member_id, scopes, has_pin,
                       cost_cap_cents, created_at, current, demo, last_used_at, cuts_off))

struct RuleView {
  Field<std::string, "The rule's id."> rule_id;
  Field<std::string, "What it allows."> summary;
  Field<std::string, "Who made it."> made_by;
  Field<std::string, "When."> made_at;
};
BOOST_DESCRIBE_STRUCT(RuleView, (), (rule_id, summary, made_by, made_at))

struct AccessView {
  Field<std::vector<MemberView>, "People and shared screens."> members;
  Field<std::vector<MemberView>, "People outside the household whom Kept can write to."> helpers;
  Field<std::vector<CredentialView>, "Tokens and signed-in browsers."> credentials;
  Field<std::vector<RuleView>, "Standing approvals."> rules;
  Field<Texts, "Private hosts that a web check may reach."> web_hosts;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(AccessView, (), (members, helpers, credentials, rules, web_hosts, speech))

struct Access {
  AccessView View(const Caller& caller) const;

  Database& database;
  Members& members;
  Credentials& credentials;
  Settings& settings;
  Phones& phones;
  Ledger& ledger;
};

struct RevokeRuleArgs {
  Field<std::string, "From get_access.", 1, 100> rule_id;
};
BOOST_DESCRIBE_STRUCT(RevokeRuleArgs, (), (rule_id))

AccessView RevokeRule(const Access& access, mcp::Call& call, const RevokeRuleArgs& args);

mcp::ToolInfo AdminTool(std::string name, std::string title, std::string description,
                        mcp::Effect effect);
void AddAccessTools(mcp::Catalog& catalog, const Access& access);

}  // namespace kept
