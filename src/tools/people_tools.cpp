#include "tools/people_tools.h"

namespace kept {
namespace {

using mcp::Call;
using MemberId = Field<std::string, "The person's id or name.", 1, 100>;
using MemberName = Field<std::string, "What to call them.", 1, kMaxNameLength>;
using Age = Field<std::optional<int>, "In years.", 0, 120>;
using OtherNames = Field<std::optional<Texts>, "All their other names, such as Mom.", 0, 20>;

Texts CleanNames(Texts names) {
  for (std::string& name : names) name = AtPlace("also", [&] { return CleanName(name); });
  return names;
}

// A routine could not tell the two apart.
void RequireNoThingCalled(const Roll& roll, const Call& call, const std::string& name) {
  const Household household = roll.households.Get(call.caller.household);
  for (const Skill& skill : roll.skills) {
    if (skill.things &&
        std::ranges::count(skill.things(household), FoldCase(Trim(name)), FoldCase) > 0)
      throw Error(Fault::kInvalid, "Something in a routine is called {}. Choose another name.",
                  name)
          .Coded("name_taken")
          .At("name")
          .Plain();
  }
}

struct AddMemberArgs {
  MemberName name;
  Field<Role, "A child or a screen can never approve."> role;
  Age age;
  OtherNames also;
};
BOOST_DESCRIBE_STRUCT(AddMemberArgs, (), (name, role, age, also))

AccessView AddMember(const Roll& roll, Call& call, const AddMemberArgs& args) {
  if (*args.role == Role::kHelper)
    throw Error::In("role", "wrong_type",
                    "must be adult, child or screen. A helper is added as a contact.");
  RequireNoThingCalled(roll, call, *args.name);
  const Person person{.name = *args.name,
                      .role = *args.role,
                      .age = *args.age,
                      .also = CleanNames(args.also->value_or(Texts()))};
  AtPlace("name", [&] { roll.access.members.Add(call.caller.household, person); });
  return roll.access.View(call.caller);
}

struct RenameMemberArgs {
  MemberId member_id;
  MemberName name;
};
BOOST_DESCRIBE_STRUCT(RenameMemberArgs, (), (member_id, name))

AccessView RenameMember(const Roll& roll, Call& call, const RenameMemberArgs& args) {
  const std::string id = roll.access.members.List(call.caller.household).Get(*args.member_id).id;
  RequireNoThingCalled(roll, call, *args.name);
  AtPlace("name", [&] {
    roll.access.members.Update(call.caller.household, id,
                               [&](Person& person) { person.name = *args.name; });
  });
  return roll.access.View(call.caller);
}

struct UpdateMemberArgs {
  MemberId member_id;
  Age age;
  Defaulted<bool, "Forget their age."> clear_age;
  OtherNames also;
};
BOOST_DESCRIBE_STRUCT(UpdateMemberArgs, (), (member_id, age, clear_age, also))

AccessView UpdateMember(const Roll& roll, Call& call, const UpdateMemberArgs& args) {
  roll.access.members.Update(call.caller.household, *args.member_id, [&](Person& person) {
    if (*args.age || *args.clear_age) person.age = *args.age;
    if (*args.also) person.also = CleanNames(**args.also);
  });
  return roll.access.View(call.caller);
}

struct RemovalArgs {
  MemberId member_id;
};
BOOST_DESCRIBE_STRUCT(RemovalArgs, (), (member_id))

struct Removal {
  Field<Texts, "What would go with them, a sentence each."> goes;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Removal, (), (goes, speech))

std::vector<Plan> WaitingPlansOf(const Ledger& ledger, const std::string& household,
                                 const Person& person) {
  std::vector<Plan> plans = ledger.PendingPlans(household);
  std::erase_if(plans, [&](const Plan& plan) { return plan.person_id != person.id; });
  return plans;
}

Removal PreviewRemoval(const Roll& roll, Call& call, const RemovalArgs& args) {
  const Household household = roll.households.Get(call.caller.household);
  const Person& person = household.people.Get(*args.member_id);
  if (person.owner) throw Error(Fault::kInvalid, "The owner cannot be removed.");
  Texts goes;
  const auto devices = std::ranges::count(roll.access.credentials.List(household.id), person.id,
                                          [](const Credential& held) { return held.member.id; });
  if (devices > 0)
    goes.push_back(fmt::format("Their sign-ins and tokens stop working: {} in all.", devices));
  if (!person.addresses.empty())
    goes.emplace_back("Their address is forgotten, and Kept no longer writes to them.");
  if (const auto waiting = std::ssize(WaitingPlansOf(roll.access.ledger, household.id, person));
      waiting > 0)
    goes.push_back(fmt::format("What they asked for is withdrawn: {}.", Count(waiting, "request")));
  for (const Skill& skill : roll.skills) {
    if (skill.what_goes)
      std::ranges::move(skill.what_goes(household, person), std::back_inserter(goes));
  }
  return {goes, goes.empty() ? fmt::format("Nothing else would go with {}.", person.name)
                             : fmt::format("More would go with {}, so look at the list first.",
                                           person.name)};
}

AccessView RemoveMember(const Roll& roll, Call& call, const RemovalArgs& args) {
  const std::string& household = call.caller.household;
  auto db = roll.access.database.Write();
  const Person person = roll.access.members.List(household).Get(*args.member_id);
  roll.access.members.Remove(household, person.id);
  for (const Plan& plan : WaitingPlansOf(roll.access.ledger, household, person))
    roll.access.ledger.Withdraw(household, plan.id, "Whoever asked for it has left the household.");
  db.Commit();
  return roll.access.View(call.caller);
}

}  // namespace

void AddPeopleTools(mcp::Catalog& catalog, const Roll& roll) {
  using enum mcp::Effect;
  AddTool(
      catalog,
      AdminTool("add_member", "Add a member", "Add an adult, a child or a shared screen.", kAdds),
      roll, AddMember);
  AddTool(catalog,
          AdminTool("rename_member", "Rename a person",
                    "Change a member's or a helper's name, everywhere.", kAdds),
          roll, RenameMember);
  AddTool(catalog,
          AdminTool("update_member", "Age and other names",
                    "Set a person's age, or the other names that they go by.", kAdds),
          roll, UpdateMember);
  AddTool(catalog,
          AdminTool("preview_removal", "What would go",
                    "Say what would go with a person, and change nothing.", kReadOnly),
          roll, PreviewRemoval);
  AddTool(catalog,
          AdminTool("remove_member", "Remove a person",
                    "Remove a member or a helper, with all that preview_removal lists.", kChanges),
          roll, RemoveMember);
}

}  // namespace kept
