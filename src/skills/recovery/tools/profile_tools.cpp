// The limits that every plan keeps to, and setting them.

#include "recovery/tools/profile_tools.h"

#include "core/text.h"
#include "mcp/typed_tool.h"
#include "recovery/actions/message_action.h"
#include "recovery/tools/views.h"

namespace kept::recovery {
namespace {

using mcp::Call;

struct ContactView {
  Field<std::string, "Their name."> name;
  Field<std::string, "How they are reached."> via;
  Field<bool, "They may be asked for a pickup."> backup;
  Field<bool, "Kept may ask them as a fallback without waiting."> fallback_approved;
};
BOOST_DESCRIBE_STRUCT(ContactView, (), (name, via, backup, fallback_approved))

struct Constraints {
  Field<std::vector<EventView>, "In the next day and a half."> protected_plans;
  Field<double, "The most to spend."> budget;
  Field<std::string, "Of every amount."> currency;
  Field<Priority, "What decides between options."> priority;
  Field<std::optional<std::string>, "For the current delay."> deadline;
  Field<std::vector<ContactView>, "Whom Kept can write to."> contacts;
  Field<Texts, "The household."> people;
  Field<std::optional<Profile>, "For an admin: what set_recovery_profile takes."> profile;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Constraints, (),
                      (protected_plans, budget, currency, priority, deadline, contacts, people,
                       profile, speech))

Constraints GetConstraints(const Limits& limits, Call& call, const mcp::NoArguments& /*args*/) {
  const Scene scene = limits.scenes.For(call.caller);
  const People& people = scene.household.people;
  const Situation current = scene.known.empty() ? Situation() : scene.known.back();
  Constraints result{
      .budget = current.budget_cents.value_or(CentsOf(*scene.profile.budget)) / 100.0,
      .currency = *scene.profile.currency,
      .priority = current.priority.value_or(*scene.profile.priority),
      .people = people.NamesOf(people.Residents())};
  if (current.deadline) result.deadline = scene.zone.Format(*current.deadline);
  if (call.caller.scopes.Has(Scope::kAdmin)) result.profile = WithNames(scene.profile, people);
  std::vector<std::string> titles;
  for (const Commitment& commitment : scene.day.commitments) {
    if (commitment.flexibility != Flexibility::kProtected || commitment.end < scene.now) continue;
    result.protected_plans->push_back(ViewOf(scene, *scene.picture.FindEntry(commitment.id)));
    if (!Contains(titles, commitment.title)) titles.push_back(commitment.title);
  }
  for (const Contact& contact : scene.contacts) {
    result.contacts->push_back({*contact.name, *contact.via, *contact.backup,
                                limits.rules.Has(scene.household.id, FallbackRule(contact))});
  }
  result.speech =

      fmt::format("The budget is {}, and {} comes first.{}",
                  FormatMoney(CentsOf(*result.budget), *result.currency),
                  *result.priority == Priority::kLowerCost ? "lower cost" : "more time",
                  titles.empty() ? "" : fmt::format(" I protect {}.", JoinWords(titles, 3)));
  return result;
}

struct ProfileArgs {
  Field<Profile, "It replaces the stored one."> profile;
};
BOOST_DESCRIBE_STRUCT(ProfileArgs, (), (profile))

Constraints SetProfile(const Limits& limits, Call& call, const ProfileArgs& args) {
  const Household household = limits.scenes.HouseholdOf(call.caller.household);
  limits.records.SetProfile(household.id, Checked(*args.profile, household.people));
  return GetConstraints(limits, call, {});
}

struct FallbackArgs {
  Field<Texts, "Names of backup contacts.", 1, 20> contacts;
};
BOOST_DESCRIBE_STRUCT(FallbackArgs, (), (contacts))

Constraints ApproveFallbacks(const Limits& limits, Call& call, const FallbackArgs& args) {
  std::vector<Draft> examples;
  for (const std::string& name : *args.contacts) {
    const Contact contact = limits.contacts.Get(call.caller.household, name);
    if (!*contact.backup)
      throw Error(Fault::kInvalid, "{} is not a backup contact.", *contact.name);
    examples.push_back({.rule = FallbackRule(contact)});
  }
  for (const Draft& example : examples) limits.rules.Create(call.caller, example);
  return GetConstraints(limits, call, {});
}

}  // namespace

void AddProfileTools(mcp::Catalog& catalog, const Limits& limits) {
  AddTool(
      catalog,
      {.name = "get_user_constraints",
       .title = "Protected plans, budget and priority",
       .description =
           "Give the protected plans, budget, priority and contacts that a recovery plan keeps to.",
       .skill = kSkill,
       .any_of = {Scope::kRead}},
      limits, GetConstraints);
  AddTool(catalog,
          {.name = "set_recovery_profile",
           .title = "Set places, trips and rules",
           .description =
               "Replace the budget, priority, places, travel times, rides and rules for events.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          limits, SetProfile);
  AddTool(catalog,
          {.name = "approve_fallbacks",
           .title = "Approve fallbacks ahead",
           .description = "Make a standing rule for each contact: Kept may ask them when the one "
                          "before can't, and stand them down.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kAdds},
          limits, ApproveFallbacks);
}

}  // namespace kept::recovery
