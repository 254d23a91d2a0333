// From an option to a plan, and a person's word on how it went.

#include "recovery/tools/proposal_tools.h"

#include "core/text.h"
#include "recovery/actions/message_action.h"
#include "recovery/actions/week_action.h"
#include "recovery/delays.h"
#include "recovery/tools/views.h"
#include "tools/spine.h"

namespace kept::recovery {
namespace {

using mcp::Call;

Proposed ProposalOf(const Proposing& proposing, Scene& scene, const Assessment& assessed,
                    const Option& option, Motive motive) {
  const Plan plan = proposing.spine.ledger.GetPlan(
      scene.household.id, proposing.delays.Propose(scene, assessed, option, motive));
  Texts deeds;
  for (const Action& action : plan.actions) deeds.push_back(action.draft.speech);
  return {proposing.spine.View(scene.viewer, plan), option.id, Blockers(scene),
          Offering(scene.viewer, "I can " + JoinWords(deeds, 3))};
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

Proposed FindBackup(const Proposing& proposing, Call& call, const BackupArgs& args) {
  if (*args.plan_id) {
    const Plan failed = proposing.spine.GetPlan(call.caller, **args.plan_id);
    if (*args.action_id) failed.Find(**args.action_id);
  }
  Scene scene = proposing.delays.scenes.For(call.caller);
  return proposing.delays.Change(scene, [&]() -> Proposed {
    const auto assessed = AssessLatest(scene, args.plan_id->value_or(""));
    if (!assessed || assessed->breaks.empty())
      return {.blockers = Blockers(scene), .speech = SpeechFor(scene, assessed)};
    const Option* backup = assessed->Backup();
    if (backup == nullptr)
      return {
          .blockers = Blockers(scene),
          .speech =
              "No backup is available. Everything else is too late, over the budget or offline."};
    return ProposalOf(proposing, scene, *assessed, *backup,
                      NeedsBackup(*assessed) ? Motive::kBackup : Motive::kChosen);
  });
}

// It goes on the spine, so that a stray tap can be undone.
Noted NoteCollected(const Proposing& proposing, Call& call,
                    const std::optional<std::string>& run_id) {
  const Caller& caller = call.caller;
  const Scene scene = proposing.delays.scenes.For(caller);
  const week::Run* run = run_id ? scene.picture.FindRun(*run_id) : nullptr;
  for (const week::Followed& one : scene.covers) {
    if (run_id || one.run == nullptr || one.cover.asks.empty() ||
        std::abs(one.run->due - scene.now) > kSoonMinutes)
      continue;
    if (run == nullptr || std::abs(one.run->due - scene.now) < std::abs(run->due - scene.now))
      run = one.run;
  }
  if (run == nullptr) throw Error(Fault::kNotFound, "Nobody was asked to do such a pickup.");
  // It stands everyone down and silences the alarm.
  if (caller.role != Role::kAdult)
    throw Error(Fault::kForbidden, "Only an adult can report a pickup as done.")
        .Coded("needs_adult");
  const std::string title = scene.reader.Read(*run).title;
  if (!run->cover.collected_by.empty())
    return {.speech = fmt::format("I already have {} as done.", title)};
  const week::CoverFact fact{.run = run->id,
                             .what = week::Happened::kCollected,
                             .person = caller.member_id,
                             .asking = week::Asking{}};
  Draft draft = DraftWeekChange(
      {.additions = {.covers = std::vector{fact}}}, fmt::format("note that {} is done", title),
      {fmt::format("{} says that {} is done.", caller.member_name, title)});
  draft.needs_approval = false;
  draft.is_report = true;
  const TaskResult noted = proposing.spine.ProposeAlone(call, draft.summary, draft, 2000);
  if (!noted.receipt) return {.speech = noted.speech};
  const Receipt& receipt = *noted.receipt;
  const int early = run->due - scene.now;
  return {*receipt.receipt_id, *receipt.verdict, *receipt.plan_id,
          *receipt.steps->front().action_id,
          mcp::Speech::Of(fmt::format("Noted, on your word: {} is done.", title),
                          early > 15
                              ? fmt::format("That is {} early, so say \"undo\" if it was a slip.",
                                            FormatLength(early))
                              : "")};
}

}  // namespace

Proposed ProposePlan(const Proposing& proposing, Call& call, const ProposeArgs& args) {
  Scene scene = proposing.delays.scenes.For(call.caller);
  return proposing.delays.Change(scene, [&]() -> Proposed {
    const auto assessed = AssessLatest(scene);
    if (!assessed && *args.option_id)
      throw Error(Fault::kNotFound, "There is no delay, and so no option.")
          .Hint("Report one with prepare_recovery_context.");
    if (!assessed || (!*args.option_id && !assessed->recommendation))
      return {.blockers = Blockers(scene), .speech = SpeechFor(scene, assessed)};
    return ProposalOf(
        proposing, scene, *assessed,
        assessed->Find(*args.option_id ? **args.option_id : assessed->recommendation->option_id),
        Motive::kChosen);
  });
}

Noted ReportOutcome(const Proposing& proposing, Call& call, const OutcomeArgs& args) {
  const Caller& caller = call.caller;
  if (*args.outcome == Told::kCollected) return NoteCollected(proposing, call, *args.event_id);
  if (!*args.plan_id || !*args.action_id)
    throw Error(Fault::kInvalid, "Say what this is about.")
        .Coded("missing")
        .Hint("Give the plan_id and action_id of what is waiting.");
  if (!caller.scopes.Has(Scope::kApprove))
    throw Error(Fault::kForbidden, "That word settles a receipt, so an adult must give it in Kept.")
        .Coded("needs_scope")
        .Hint("It takes the approve scope.");
  proposing.credentials.RequirePin(caller, *args.pin);
  const Action action = proposing.spine.GetPlan(caller, **args.plan_id).Find(**args.action_id);
  const bool done = *args.outcome == Told::kDone;
  const bool is_ask = action.draft.kind == kMessage && MessageOf(action).purpose == Purpose::kAsk;
  // Whoever was asked may change their mind, either way.
  const bool was_put = is_ask && action.outcome && action.outcome->ending == Ending::kCompleted;
  if (action.state != State::kWaiting && !was_put)
    throw Error(Fault::kConflict, "That action is {}, and waits for nobody's word.",
                NameOf(action.state))
        .Plain();
  if (is_ask) {
    proposing.answers.PassOn(caller, action, done);
  } else {
    proposing.records.PutWord(caller.household, action.id, {done, caller.Describe()});
  }
  const Receipt receipt = proposing.spine.CheckAgain(call, action.receipt_id, std::nullopt);
  return {*receipt.receipt_id, *receipt.verdict, {}, {}, *receipt.speech};
}

void AddProposalTools(mcp::Catalog& catalog, const Proposing& proposing) {
  AddTool(catalog,
          {.name = "propose_recovery_plan",
           .title = "Plan the way out",
           .description = "Turn an option for the current delay into actions that await approval, "
                          "each with its exact text. Nothing is sent or moved yet.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds,
           .card = "options"},
          proposing, ProposePlan);
  AddTool(
      catalog,
      {.name = "find_recovery_options",
       .title = "Find a backup",
       .description =
           "Only after an approved action has failed, or a contact has said no or nothing: propose "
           "the best option that is left. For a new delay, use prepare_recovery_context.",
       .skill = kSkill,
       .any_of = {Scope::kPropose},
       .effect = mcp::Effect::kAdds,
       .card = "options"},
      proposing, FindBackup);
  AddTool(
      catalog,
      {.name = "report_outcome",
       .title = "Say how it went",
       .description = "Pass on a person's word: a booking or text that was theirs to do is done or "
                      "not, a contact answered them directly, or the child is collected.",
       .skill = kSkill,
       .any_of = {Scope::kReport},
       .effect = mcp::Effect::kAdds},
      proposing, ReportOutcome);
}

}  // namespace kept::recovery
