// From an option to a plan, and a person's word on how it went.

#include "core/text.h"
#include "mcp/typed_tool.h"
#include "recovery/answers.h"
#include "recovery/proposals.h"
#include "recovery/recovery.h"
#include "recovery/views.h"

namespace kept::recovery {
namespace {

using mcp::Call;

struct Proposed {
  Merged<PlanView> plan;
  Field<std::optional<std::string>, "The option that it carries out."> option_id;
  Field<std::vector<Blocker>, "Services whose actions are left out."> blockers;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Proposed, (), (plan, option_id, blockers, speech))

Proposed ProposalOf(Desk& desk, Call& call, const Assessment& assessed, const Option& option,
                    Motive motive) {
  const Plan plan = desk.spine.ledger.GetPlan(
      call.caller.household, ProposeOption(desk, call.caller, assessed, option, motive));
  std::vector<std::string> deeds;
  deeds.reserve(plan.actions.size());
  for (const Action& action : plan.actions) deeds.push_back(action.draft.speech);
  return {desk.spine.View(plan), option.id, Blockers(desk, assessed.scene),
          Said(plan.household,
               fmt::format("I can {}. {}", JoinWords(deeds, 3), WhoDecides(call.caller)))};
}

struct ProposeArgs {
  Field<std::optional<std::string>, "An eligible option; the recommended one by default.", 1, 100>
      option_id;
};
BOOST_DESCRIBE_STRUCT(ProposeArgs, (), (option_id))

Proposed ProposePlan(Desk& desk, Call& call, const ProposeArgs& args) {
  const std::scoped_lock lock(desk.planning);
  const Scene scene = SceneFor(desk, call);
  const auto assessed = AssessLatest(desk, scene);
  if (!assessed && *args.option_id)
    throw Error(Fault::kNotFound,
                "There is no delay, and so no option. Report one with prepare_recovery_context.");
  if (!assessed || (!*args.option_id && !assessed->recommendation)) {
    return {.blockers = Blockers(desk, scene),
            .speech = SpeechFor(desk, scene, assessed ? &*assessed : nullptr)};
  }
  return ProposalOf(
      desk, call, *assessed,
      assessed->Find(*args.option_id ? **args.option_id : *assessed->recommendation->option_id),
      Motive::kChosen);
}

struct BackupArgs {
  Field<std::optional<std::string>, "The plan that failed; the latest by default.", 1, 100> plan_id;
  Field<std::optional<std::string>, "Its action that failed.", 1, 100> action_id;
};
BOOST_DESCRIBE_STRUCT(BackupArgs, (), (plan_id, action_id))

// Something was tried and has not worked, or not yet.
bool NeedsBackup(const Assessment& assessed) {
  return std::ranges::any_of(assessed.plans, [](const Plan& plan) {
    return std::ranges::any_of(plan.actions, [](const Action& action) {
      return action.state == State::kFailed || action.state == State::kInterrupted ||
             action.state == State::kWaiting || action.state == State::kDeclined;
    });
  });
}

Proposed FindBackup(Desk& desk, Call& call, const BackupArgs& args) {
  const std::scoped_lock lock(desk.planning);
  const Scene scene = SceneFor(desk, call);
  if (*args.plan_id) {
    const Plan failed = desk.spine.ledger.GetPlan(scene.household, **args.plan_id);
    if (*args.action_id) failed.Find(**args.action_id);
  }
  const auto assessed = AssessLatest(desk, scene, args.plan_id->value_or(""));
  const auto nothing = [&](const std::string& speech) {
    return Proposed{.blockers = Blockers(desk, scene), .speech = speech};
  };
  if (!assessed || assessed->breaks.empty())
    return nothing(SpeechFor(desk, scene, assessed ? &*assessed : nullptr));
  const Option* backup = assessed->Backup();
  if (backup == nullptr)
    return nothing(
        Said(scene.household,
             "No backup is available. Everything else is too late, over the budget or offline."));
  return ProposalOf(desk, call, *assessed, *backup,
                    NeedsBackup(*assessed) ? Motive::kBackup : Motive::kChosen);
}

enum class Told { kDone, kNotDone, kCollected };
constexpr auto NamesOf(Told) { return Names("done", "not_done", "collected"); }

struct OutcomeArgs {
  Field<Told, "What the person says happened."> outcome;
  Field<std::optional<std::string>, "For done and not_done.", 1, 100> plan_id;
  Field<std::optional<std::string>, "The waiting booking, text or question.", 1, 100> action_id;
  Field<std::optional<std::string>, "For collected; the latest pickup by default.", 1, 100>
      event_id;
  Field<std::optional<std::string>, "An adult's PIN, where one is asked for.", 0, 32> pin;
};
BOOST_DESCRIBE_STRUCT(OutcomeArgs, (), (outcome, plan_id, action_id, event_id, pin))

struct Noted {
  Field<std::optional<std::string>, "The action's."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Noted, (), (receipt_id, verdict, speech))

Noted NoteCollected(Desk& desk, const Caller& caller, const std::optional<std::string>& event_id) {
  const std::vector<Cover> covers = desk.records.Covers(caller.household);
  const auto cover = std::find_if(covers.rbegin(), covers.rend(), [&](const Cover& one) {
    return one.event_id == event_id.value_or(one.event_id);
  });
  if (cover == covers.rend())
    throw Error(Fault::kNotFound, "Nobody was asked to do such a pickup.");
  // It stands everyone down and silences the alarm, so a stray tap must not do it.
  if (caller.role != Role::kAdult)
    throw Error(Fault::kForbidden, "Only an adult can report a pickup as done.");
  desk.records.UpdateCover(caller.household, cover->event_id, [&](Cover& stored) {
    stored.collected_by = caller.member_name;
    return true;
  });
  desk.follow_up();
  return {.speech = Said(caller.household,
                         fmt::format("Noted, on your word: {} is done.", cover->title))};
}

Noted ReportOutcome(Desk& desk, Call& call, const OutcomeArgs& args) {
  const Caller& caller = call.caller;
  if (*args.outcome == Told::kCollected) return NoteCollected(desk, caller, *args.event_id);
  if (!*args.plan_id || !*args.action_id)
    throw Error(Fault::kInvalid, "Give the plan_id and action_id of what is waiting.");
  if (!caller.scopes.Has(Scope::kApprove))
    throw Error(Fault::kForbidden,
                "That word settles a receipt, so it takes the approve scope. An adult can give it "
                "in Kept.");
  desk.spine.households.credentials.RequirePin(caller, *args.pin);
  const Action action =
      desk.spine.ledger.GetPlan(caller.household, **args.plan_id).Find(**args.action_id);
  const bool done = *args.outcome == Told::kDone;
  const bool is_ask = action.draft.kind == kMessage && MessageOf(action).purpose == Purpose::kAsk;
  const bool takes_back_a_yes = is_ask && !done && IsDone(action.state);
  if (action.state != State::kWaiting && !takes_back_a_yes)
    throw Error(Fault::kConflict, "That action is {}, and waits for nobody's word.",
                NameOf(action.state));
  if (is_ask) {
    NoteAnswer(desk, caller.household, MessageOf(action).event_id, action.id,
               done ? connectors::Reply::kYes : connectors::Reply::kNo,
               fmt::format("on {}'s word", caller.member_name), true);
  } else {
    desk.records.PutWord(caller.household, action.id, {done, caller.Describe()});
  }
  const Receipt receipt = desk.spine.CheckAgain(call, action.receipt_id, std::nullopt);
  desk.follow_up();
  return {*receipt.receipt_id, *receipt.verdict, *receipt.speech};
}

}  // namespace

void AddProposalTools(mcp::Catalog& catalog, Desk& desk) {
  AddTool(catalog,
          {.name = "propose_recovery_plan",
           .title = "Plan the way out",
           .description = "Turn an option for the current delay into actions that await approval, "
                          "each with its exact text. Nothing is sent or moved yet.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds,
           .card = mcp::Card::kOptions},
          desk, ProposePlan);
  AddTool(
      catalog,
      {.name = "find_recovery_options",
       .title = "Find a backup",
       .description = "After a booking fails, or a contact says no or nothing, propose the best "
                      "option that is left. There is no plan when none is really available.",
       .skill = kSkill,
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds,
       .card = mcp::Card::kOptions},
      desk, FindBackup);
  AddTool(
      catalog,
      {.name = "report_outcome",
       .title = "Say how it went",
       .description = "Pass on a person's word: a booking or text that was theirs to do is done or "
                      "not, a contact answered them directly, or the child is collected.",
       .skill = kSkill,
       .any_of = {Scope::kReport},
       .effect = mcp::Effect::kAdds},
      desk, ReportOutcome);
}

}  // namespace kept::recovery
