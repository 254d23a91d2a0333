#include "recovery/delays.h"

#include "recovery/actions/message_action.h"
#include "recovery/cover/requests.h"
#include "recovery/drafts.h"
#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

constexpr std::size_t kMaxPlans = 20;

// A plan that nobody touched says nothing about what has been tried.
Texts WorthKeeping(const std::vector<Plan>& plans, bool withdrawn) {
  Texts ids;
  for (const Plan& plan : plans) {
    const bool touched = std::ranges::any_of(plan.actions, [withdrawn](const Action& action) {
      return action.approval || (action.state == State::kProposed && !withdrawn);
    });
    if (touched) ids.push_back(plan.id);
  }
  if (ids.size() >= kMaxPlans) ids.erase(ids.begin());
  return ids;
}

// So that saying the same thing again withdraws nothing.
Json TermsOf(Situation situation) {
  situation.disruption.source.clear();
  return ToJson(situation);
}

}  // namespace

void Delays::WithdrawPlans(const Scene& scene, const Situation& situation, const std::string& why) {
  for (const std::string& plan_id : situation.plan_ids)
    ledger_.Withdraw(scene.household.id, plan_id, why);
}

void Delays::Store(Scene& scene, const Situation& situation) {
  for (const Situation& earlier : scene.situations) {
    if (earlier.key == situation.key && TermsOf(earlier) != TermsOf(situation))
      WithdrawPlans(scene, earlier, "The delay or its limits changed after the preview.");
  }
  records_.PutSituation(scene.household.id, situation);
  scenes.Refresh(scene);
}

void Delays::End(
    Scene& scene,
    std::string key) {  // NOLINT(performance-unnecessary-value-param): it may be the scene's own
  for (const Situation& situation : scene.situations) {
    if (situation.key == key) WithdrawPlans(scene, situation, "The delay is over.");
  }
  records_.RemoveSituation(scene.household.id, key);

  scenes.Refresh(scene);
}

std::string Delays::Propose(Scene& scene, const Assessment& assessed, const Option& option,
                            Motive motive) {
  if (!option.IsEligible()) {
    const std::string reason = ReasonOf(assessed, option);
    throw Error(Fault::kConflict, "That option cannot be chosen. {}", reason)
        .Spoken("That one won't work. " + reason);
  }
  if (!assessed.MaySee(option))
    throw Error(Fault::kForbidden, "That one is for a grown-up to choose.").Coded("adults_only");
  const std::string& household = scene.household.id;
  const Situation& situation = assessed.situation;
  std::vector<Draft> drafts = DraftsFor(assessed, option);
  const bool only_asks = motive != Motive::kChosen && option.kind == OptionKind::kHandOver;
  if (only_asks) drafts.resize(1);
  if (const Contact* asked = scene.Reachable(option.subject);
      only_asks && motive == Motive::kFallback && asked != nullptr)
    drafts.front().rule = FallbackRule(*asked);
  const std::string task =
      fmt::format("{} {}.", SummaryOf(assessed), Capitalized(LabelOf(assessed, option)));
  std::string plan_id = ledger_.Propose(scene.viewer, task, std::move(drafts)).plan_id;

  // It answers every delay that is known, so it replaces the plans of them all.
  for (const Plan& earlier : assessed.plans) {
    if (!only_asks && earlier.id != plan_id)
      ledger_.Withdraw(household, earlier.id, "Another option was chosen.");
  }
  if (!Contains(situation.plan_ids, plan_id)) {
    std::vector<Plan> own = assessed.plans;
    std::erase_if(own, [&](const Plan& plan) { return !Contains(situation.plan_ids, plan.id); });
    Texts plan_ids = WorthKeeping(own, !only_asks);
    plan_ids.push_back(plan_id);
    records_.SetPlans(household, situation.key, plan_ids);
  }
  // One run has one question waiting, though one that did not leave may still be sent again.
  Texts run_ids;
  for (const Step& step : option.steps) run_ids.push_back(step.commitment);
  if (motive != Motive::kFallback || assessed.unreached.empty())
    WithdrawAsks(ledger_, household, run_ids, plan_id);
  scenes.Refresh(scene);
  return plan_id;
}

Proposal Delays::ProposeFor(Scene& scene, const std::string& key, const std::string& task,
                            std::vector<Draft> drafts) {
  Proposal proposal = ledger_.Propose(KeptItself(scene.household.id), task, std::move(drafts));
  for (Situation& situation : scene.situations) {
    if (situation.key != key) continue;
    situation.plan_ids.push_back(proposal.plan_id);
    records_.SetPlans(scene.household.id, key, situation.plan_ids);
  }
  scenes.Refresh(scene);
  return proposal;
}

void Delays::TakeReport(Scene& scene, const Report& report) {
  if (!SaysAnything(report)) return;
  const Scopes& scopes = scene.viewer.scopes;
  if (!scopes.Has(Scope::kReport))
    throw Error(Fault::kForbidden, "This device may not report a delay.")
        .Coded("needs_scope")
        .Hint("That takes the report scope. Call with no arguments to read.");
  if (!report.let_go->empty() && !scopes.Has(Scope::kApprove))
    throw Error(Fault::kForbidden, "Only someone who may approve can let a protected plan go.")
        .Coded("needs_scope")
        .Hint("That takes the approve scope.");
  Change(scene, [&] {
    if (!*report.clear) return Store(scene, SituationAfter(scene, report));
    const Situation* over = *report.who ? LatestOf(scene, **report.who) : CurrentOf(scene);
    if (over != nullptr && *report.kind) {
      const auto named = std::ranges::find_if(scene.known, [&](const Situation& one) {
        return one.disruption.kind == **report.kind && (!*report.who || one.who == over->who);
      });
      over = named == scene.known.end() ? over : &*named;
    }
    if (over == nullptr) return;
    const auto [over_key, who] = std::pair(over->key, over->who);
    // "I'm on time now" ends all of theirs.
    for (const Situation& situation : std::vector(scene.known)) {
      if (situation.key == over_key || (*report.who && !*report.kind && situation.who == who &&
                                        situation.Service() != connectors::Service::kDeliveries))
        End(scene, situation.key);
    }
  });
}

}  // namespace kept::recovery
