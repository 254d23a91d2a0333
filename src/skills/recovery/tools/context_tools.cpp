#include "recovery/tools/context_tools.h"

#include <ranges>

#include "recovery/actions/message_action.h"
#include "recovery/request.h"

namespace kept::recovery {
namespace {

using mcp::Call;

constexpr std::size_t kMaxContextEvents = 30;
constexpr std::size_t kMaxNotices = 10;

Choices ChoicesOf(const Scene& scene, const std::optional<Assessment>& assessed) {
  Choices choices{.blockers = Blockers(scene),
                  .currency = *scene.profile.currency,
                  .date = FormatDate(scene.household.Today()),
                  .time_zone = scene.zone.name(),
                  .locale = scene.household.locale.name(),
                  .speech = SpeechFor(scene, assessed)};
  if (assessed) {
    choices.options = OptionsOf(*assessed);
    choices.recommendation = RecommendationOf(*assessed);
  }
  return choices;
}

void AddSituation(const Assessment& assessed, Context& context) {
  const Scene& scene = assessed.scene;
  const Situation& situation = assessed.situation;
  context.disruption = ViewOf(scene, situation);
  context.impact = ImpactOf(assessed);
  if (situation.budget_cents) context.budget = *situation.budget_cents / 100.0;
  context.priority = assessed.means.priority;
  context.offers = situation.offers;
  if (situation.deadline) context.deadline = scene.zone.Format(*situation.deadline);
  for (const Situation& known : scene.known) context.disruptions->push_back(ViewOf(scene, known));
}

// The delays' own, and those that asked someone or stand them down, which outlast a delay.
void AddPlans(const Spine& spine, const Scene& scene, const std::optional<Assessment>& assessed,
              Context& context) {
  std::vector<Plan> plans = assessed ? assessed->plans : std::vector<Plan>();
  const auto is_new = [&](const std::string& id) {
    return std::ranges::count(plans, id, &Plan::id) == 0;
  };
  for (const week::Followed* followed : ShownCovers(scene)) {
    for (const week::Ask& ask : followed->cover.asks) {
      if (is_new(ask.plan_id))
        plans.push_back(spine.ledger.GetPlan(scene.household.id, ask.plan_id));
    }
  }
  for (Plan& plan : scene.covers.empty() ? std::vector<Plan>() : spine.Pending(scene.viewer)) {
    const Action& first = plan.actions.front();
    if (first.draft.kind == kMessage && scene.CoverOf(MessageOf(first).event_id) != nullptr &&
        is_new(plan.id))
      plans.push_back(std::move(plan));
  }
  std::ranges::stable_sort(plans, {}, &Plan::proposed_at);
  for (const Plan& plan : plans | std::views::reverse) {
    if (spine.MayRead(scene.viewer, plan)) context.plans->push_back(spine.View(scene.viewer, plan));
  }
}

Choices FindPickupOptions(const Scenes& scenes, Call& call, const mcp::NoArguments& /*args*/) {
  const Scene scene = scenes.For(call.caller);
  const auto assessed = AssessLatest(scene);
  Choices choices = ChoicesOf(scene, assessed);
  const auto is_a_pickup = [&](const Effect& effect) {
    return assessed->day.Find(effect.id)->nature == Nature::kPickup;
  };
  if (assessed && !assessed->breaks.empty() && std::ranges::none_of(assessed->breaks, is_a_pickup))
    choices.speech = "No pickup needs covering. These are the options for what else is at risk.";
  return choices;
}

}  // namespace

Context PrepareContext(const Briefing& briefing, Call& call, const Report& report) {
  Scene scene = briefing.delays.scenes.For(call.caller, report.event->value_or(""));
  const bool is_in_words =
      *report.request && !*report.clear && call.caller.scopes.Has(Scope::kReport);
  for (const Report& one :
       is_in_words ? ReportsInRequest(scene, briefing.hearing.SettingOf(call.caller), report)
                   : std::vector{report})
    briefing.delays.TakeReport(scene, one);
  const auto assessed = AssessLatest(scene);
  Context context{ChoicesOf(scene, assessed), scene.zone.Format(scene.now), *scene.profile.budget,
                  *scene.profile.priority};
  if (assessed) AddSituation(*assessed, context);
  AddPlans(briefing.spine, scene, assessed, context);
  context.covers = CoversOf(scene);
  const auto notices =
      call.caller.IsAdult() ? briefing.notifier.List(scene.household) : std::vector<Notice>();
  for (const Notice& notice : notices | std::views::reverse | std::views::take(kMaxNotices)) {
    if (notice.at > scene.now - kMinutesPerDay &&
        (notice.only_for.empty() || notice.only_for == call.caller.member_id))
      context.notices->push_back(
          {scene.Stamp(notice.at), FormatInstant(InstantOf(notice.at)), notice.text});
  }
  for (const week::Entry* entry : scene.entries) {
    if (entry->event.end >= scene.now && context.events->size() < kMaxContextEvents)
      context.events->push_back(ViewOf(scene, *entry));
  }
  if (const auto story = briefing.story_of(scene.household.id)) context.story = *story;
  return context;
}

void AddContextTools(mcp::Catalog& catalog, const Briefing& briefing) {
  AddTool(
      catalog,
      {.name = "prepare_recovery_context",
       .title = "Report a delay, and see what it breaks",
       .description =
           "RECORDS a delay when given any argument: someone is late or stuck, a meeting overruns, "
           "or a flight or delivery slips (request takes their own words; clear ends it). Returns "
           "what it puts at risk, the options and a recommendation. With no arguments it records "
           "nothing, and only reads. Never pass a question, a hope or a maybe.",
       .skill = kSkill,
       .any_of = {Scope::kRead, Scope::kReport},
       .effect = mcp::Effect::kAdds,
       .reads_without_arguments = true,
       .card = "options",
       .spare = "events plans notices scenarios disruptions options/*/steps "
                "options/*/arrival_at options/*/service offers"},
      briefing, PrepareContext);
  AddTool(
      catalog,
      {.name = "find_pickup_options",
       .title = "Who can do the pickup",
       .description =
           "Compare backup contacts and rides for a pickup that the current delay puts at risk.",
       .skill = kSkill,
       .any_of = {Scope::kRead},
       .card = "options",
       .spare = "options/*/steps options/*/arrival_at"},
      briefing.delays.scenes, FindPickupOptions);
  AddTopicResource(catalog, kSkill, "The current delay, and what it puts at risk.",
                   "prepare_recovery_context",
                   {topic::kCalendar, topic::kNotices, topic::kServices, topic::kPeople,
                    topic::kPlans, topic::kReceipts, week::kTopic});
}

}  // namespace kept::recovery
