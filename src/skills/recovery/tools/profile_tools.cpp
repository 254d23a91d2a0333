// The limits that every plan keeps to, and setting them.

#include "core/text.h"
#include "mcp/typed_tool.h"
#include "recovery/actions/message_action.h"
#include "recovery/recovery.h"
#include "recovery/report.h"
#include "recovery/views.h"

namespace kept::recovery {
namespace {

using mcp::Call;

struct ContactView {
  Field<std::string, "Their name."> name;
  Field<connectors::Via, "How they are reached."> via;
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
  Field<People, "The household."> people;
  Field<std::optional<Json>, "For an admin: what set_recovery_profile takes."> profile;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Constraints, (),
                      (protected_plans, budget, currency, priority, deadline, contacts, people,
                       profile, speech))

Constraints GetConstraints(Desk& desk, Call& call, const mcp::NoArguments& /*args*/) {
  const Scene scene = SceneFor(desk, call);
  const std::vector<Situation> known = Known(desk, scene);
  const Situation current = known.empty() ? Situation() : known.back();
  Constraints result{.budget = current.budget.value_or(*scene.profile.budget),
                     .currency = *scene.profile.currency,
                     .priority = current.priority.value_or(*scene.profile.priority),
                     .people = scene.MemberNames()};
  if (current.deadline) result.deadline = scene.zone.Format(*current.deadline);
  if (call.caller.scopes.Has(Scope::kAdmin)) result.profile = ToJson(scene.profile);
  std::vector<std::string> titles;
  for (const Commitment& commitment : scene.day.commitments) {
    if (commitment.flexibility != Flexibility::kProtected || commitment.end < scene.now) continue;
    result.protected_plans->push_back(ViewOf(scene, call.caller, *scene.FindEvent(commitment.id)));
    if (!Contains(titles, commitment.title)) titles.push_back(commitment.title);
  }
  for (const Contact& contact : scene.contacts) {
    result.contacts->push_back(
        {*contact.name, *contact.via, *contact.backup,
         desk.spine.ledger.rules().Has(scene.household, FallbackRule(contact))});
  }
  result.speech =
      Said(scene.household,
           fmt::format("The budget is {}, and {} comes first.{}",
                       FormatMoney(CentsOf(*result.budget), *result.currency),
                       *result.priority == Priority::kLowerCost ? "lower cost" : "more time",
                       titles.empty() ? "" : fmt::format(" I protect {}.", JoinWords(titles, 3))));
  return result;
}

struct ProfileArgs {
  Field<Profile, "It replaces the stored one."> profile;
};
BOOST_DESCRIBE_STRUCT(ProfileArgs, (), (profile))

Constraints SetProfile(Desk& desk, Call& call, const ProfileArgs& args) {
  const std::scoped_lock lock(desk.planning);
  const Scene scene = SceneFor(desk, call);
  desk.records.SetProfile(scene.household, Checked(*args.profile, scene.MemberNames()));
  return GetConstraints(desk, call, {});
}

struct FallbackArgs {
  Field<People, "Names of backup contacts.", 1, 20> contacts;
};
BOOST_DESCRIBE_STRUCT(FallbackArgs, (), (contacts))

Constraints ApproveFallbacks(Desk& desk, Call& call, const FallbackArgs& args) {
  const Scene scene = SceneFor(desk, call);
  std::vector<Draft> examples;
  for (const std::string& name : *args.contacts) {
    const Contact contact = desk.contacts.Get(scene.household, name);
    if (!*contact.backup)
      throw Error(Fault::kInvalid, "{} is not a backup contact.", *contact.name);
    examples.push_back({.rule = FallbackRule(contact)});
  }
  for (const Draft& example : examples) desk.spine.ledger.rules().Create(call.caller, example);
  return GetConstraints(desk, call, {});
}

}  // namespace

void AddProfileTools(mcp::Catalog& catalog, Desk& desk) {
  AddTool(
      catalog,
      {.name = "get_user_constraints",
       .title = "Protected plans, budget and priority",
       .description =
           "Give the protected plans, budget, priority and contacts that a recovery plan keeps to.",
       .skill = kSkill,
       .any_of = {Scope::kRead}},
      desk, GetConstraints);
  AddTool(catalog,
          {.name = "set_recovery_profile",
           .title = "Set places, trips and rules",
           .description =
               "Replace the budget, priority, places, travel times, rides and rules for events.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          desk, SetProfile);
  AddTool(catalog,
          {.name = "approve_fallbacks",
           .title = "Approve fallbacks ahead",
           .description = "Make a standing rule for each contact: Kept may ask them when the one "
                          "before can't, and stand them down.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kAdds},
          desk, ApproveFallbacks);
}

}  // namespace kept::recovery
