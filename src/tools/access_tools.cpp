#include "core/text.h"
#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept {
namespace {

using mcp::Call;
using MemberId = Field<std::string, "The member's id or name.", 1, 100>;
using MemberName = Field<std::string, "What to call them.", 1, kMaxNameLength>;

struct MemberView {
  Field<std::string, "The member's id."> member_id;
  Field<std::string, "Their name."> name;
  Field<Role, "Only an adult can approve."> role;
  Field<bool, "They own the data folder."> owner;
};
BOOST_DESCRIBE_STRUCT(MemberView, (), (member_id, name, role, owner))

struct CredentialView {
  Field<std::string, "The credential's id, which is no secret."> credential_id;
  Field<std::string, "What it is for."> name;
  Field<CredentialKind, "A bearer token, a browser's sign-in, or a linked assistant."> kind;
  Field<std::string, "Whose it is."> member;
  Field<std::vector<Scope>, "What it may do."> scopes;
  Field<bool, "Approving takes a PIN."> has_pin;
  Field<std::int64_t, "The most that a token may approve."> cost_cap_cents;
  Field<std::string, "When it was made."> created_at;
  Field<bool, "It is the caller's."> current;
};
BOOST_DESCRIBE_STRUCT(CredentialView, (),
                      (credential_id, name, kind, member, scopes, has_pin, cost_cap_cents,
                       created_at, current))

struct RuleView {
  Field<std::string, "The rule's id."> rule_id;
  Field<std::string, "What it allows."> summary;
  Field<std::string, "Who made it."> made_by;
  Field<std::string, "When."> made_at;
};
BOOST_DESCRIBE_STRUCT(RuleView, (), (rule_id, summary, made_by, made_at))

struct Access {
  Field<std::vector<MemberView>, "People and shared screens."> members;
  Field<std::vector<CredentialView>, "Tokens and signed-in browsers."> credentials;
  Field<std::vector<RuleView>, "Standing approvals."> rules;
  Field<std::vector<std::string>, "Private hosts that a web check may reach."> web_hosts;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Access, (), (members, credentials, rules, web_hosts, speech))

Access GetAccess(Spine& spine, Call& call, const mcp::NoArguments& /*args*/) {
  const std::string& household = call.caller.household;
  Access access{.web_hosts = spine.households.settings.WebHosts(household)};
  for (const HouseholdMember& member : spine.households.members.List(household)) {
    access.members->push_back({member.id, member.name, member.role, member.owner});
  }
  for (const Credential& held : spine.households.credentials.List(household)) {
    access.credentials->push_back({held.id, held.name, held.kind, held.member.name,
                                   held.scopes.List(), !held.pin_hash.empty(), held.cost_cap_cents,
                                   FormatInstant(held.created_at),
                                   held.id == call.caller.credential_id});
  }
  for (const StandingRule& rule : spine.ledger.rules().List(household)) {
    access.rules->push_back(
        {rule.id, rule.terms.summary, rule.made_by, FormatInstant(rule.made_at)});
  }
  access.speech =
      fmt::format("The household has {}, {} and {}.", Count(std::ssize(*access.members), "member"),
                  Count(std::ssize(*access.credentials), "credential"),
                  Count(std::ssize(*access.rules), "standing rule"));
  return access;
}

struct AddMemberArgs {
  MemberName name;
  Field<Role, "A child or a screen can never approve."> role;
};
BOOST_DESCRIBE_STRUCT(AddMemberArgs, (), (name, role))

Access AddMember(Spine& spine, Call& call, const AddMemberArgs& args) {
  spine.households.members.Add(call.caller.household, *args.name, *args.role);
  return GetAccess(spine, call, {});
}

struct RenameMemberArgs {
  MemberId member_id;
  MemberName name;
};
BOOST_DESCRIBE_STRUCT(RenameMemberArgs, (), (member_id, name))

Access RenameMember(Spine& spine, Call& call, const RenameMemberArgs& args) {
  spine.households.members.Rename(call.caller.household, *args.member_id, *args.name);
  return GetAccess(spine, call, {});
}

struct RemoveMemberArgs {
  MemberId member_id;
};
BOOST_DESCRIBE_STRUCT(RemoveMemberArgs, (), (member_id))

Access RemoveMember(Spine& spine, Call& call, const RemoveMemberArgs& args) {
  spine.households.members.Remove(call.caller.household, *args.member_id);
  return GetAccess(spine, call, {});
}

struct RevokeCredentialArgs {
  Field<std::string, "Its id, or a name that only it has.", 1, 100> credential_id;
};
BOOST_DESCRIBE_STRUCT(RevokeCredentialArgs, (), (credential_id))

Access RevokeCredential(Spine& spine, Call& call, const RevokeCredentialArgs& args) {
  spine.households.credentials.Revoke(call.caller.household, *args.credential_id);
  return GetAccess(spine, call, {});
}

struct WebHostsArgs {
  Field<std::vector<std::string>, "The whole list: names or addresses.", 0, 100> hosts;
};
BOOST_DESCRIBE_STRUCT(WebHostsArgs, (), (hosts))

Access SetWebHosts(Spine& spine, Call& call, const WebHostsArgs& args) {
  spine.households.settings.SetWebHosts(call.caller.household, *args.hosts);
  return GetAccess(spine, call, {});
}

struct CreateRuleArgs {
  PlanId plan_id;
  ActionId action_id;
};
BOOST_DESCRIBE_STRUCT(CreateRuleArgs, (), (plan_id, action_id))

Access CreateRule(Spine& spine, Call& call, const CreateRuleArgs& args) {
  const Plan plan = spine.ledger.GetPlan(call.caller.household, *args.plan_id);
  spine.ledger.rules().Create(call.caller, plan.Find(*args.action_id).draft);
  return GetAccess(spine, call, {});
}

struct RevokeRuleArgs {
  Field<std::string, "From get_access.", 1, 100> rule_id;
};
BOOST_DESCRIBE_STRUCT(RevokeRuleArgs, (), (rule_id))

Access RevokeRule(Spine& spine, Call& call, const RevokeRuleArgs& args) {
  spine.ledger.rules().Revoke(call.caller.household, *args.rule_id);
  return GetAccess(spine, call, {});
}

mcp::ToolInfo AdminTool(std::string name, std::string title, std::string description,
                        mcp::Effect effect) {
  return {.name = std::move(name),
          .title = std::move(title),
          .description = std::move(description),
          .any_of = {Scope::kAdmin},
          .effect = effect};
}

}  // namespace

void AddAccessTools(mcp::Catalog& catalog, Spine& spine) {
  using enum mcp::Effect;
  AddTool(catalog,
          AdminTool("get_access", "Who has access",
                    "List members, tokens, sign-ins, standing rules and listed hosts.", kReadOnly),
          spine, GetAccess);
  AddTool(
      catalog,
      AdminTool("add_member", "Add a member", "Add an adult, a child or a shared screen.", kAdds),
      spine, AddMember);
  AddTool(catalog, AdminTool("rename_member", "Rename a member", "Change a member's name.", kAdds),
          spine, RenameMember);
  AddTool(catalog,
          AdminTool("remove_member", "Remove a member",
                    "Remove a member, with their tokens and sign-ins.", kChanges),
          spine, RemoveMember);
  AddTool(catalog,
          AdminTool("revoke_credential", "Revoke a token or sign-in",
                    "Make a token or a browser's sign-in stop working at once.", kChanges),
          spine, RevokeCredential);
  AddTool(
      catalog,
      AdminTool("set_web_hosts", "List hosts for web checks",
                "Set the hosts that a web check may reach although they are not public.", kChanges),
      spine, SetWebHosts);
  AddTool(
      catalog,
      AdminTool("create_rule", "Always allow this",
                "Approve ahead every later proposal with the same terms as this action.", kAdds),
      spine, CreateRule);
  AddTool(catalog, AdminTool("revoke_rule", "Revoke a rule", "End a standing rule.", kChanges),
          spine, RevokeRule);
}

}  // namespace kept
