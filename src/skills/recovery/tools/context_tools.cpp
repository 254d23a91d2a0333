// The whole picture in one call, and the demo's scenarios.

#include <ranges>

#include "mcp/typed_tool.h"
#include "recovery/demo.h"
#include "recovery/recovery.h"
#include "recovery/report.h"
#include "recovery/views.h"

namespace kept::recovery {
namespace {

using mcp::Call;

constexpr std::size_t kMaxContextEvents = 30;
constexpr std::size_t kMaxNotices = 10;

struct NoticeView {
  Field<std::string, "When."> at;
  Field<std::string, "What the adults were told."> text;
};
BOOST_DESCRIBE_STRUCT(NoticeView, (), (at, text))

struct Choices {
  Field<std::vector<OptionView>, "Side by side; none when nothing breaks."> options;
  Field<std::optional<Recommendation>, "Where any option is eligible."> recommendation;
  Field<std::vector<Blocker>, "Services that are offline or failing."> blockers;
  Field<bool, "True in the demo, where nothing is real."> simulated;
  Field<std::string, "Of every amount."> currency;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Choices, (), (options, recommendation, blockers, simulated, currency, speech))

struct Context : Choices {
  Field<std::string, "On the household's clock, as all times here are."> now;
  Field<std::string, "Today."> date;
  Field<std::string, "The household's."> time_zone;
  Field<double, "The most to spend."> budget;
  Field<Priority, "What decides."> priority;
  Field<std::optional<std::string>, "The latest arrival."> deadline;
  Field<std::optional<DisruptionView>, "The latest one."> disruption;
  Field<std::vector<Offer>, "Other flights or delivery windows."> offers;
  Field<Impact, "What it puts at risk, as a graph."> impact;
  Field<std::vector<CoverView>, "Who has been asked for a pickup, and who has confirmed."> covers;
  Field<std::vector<NoticeView>, "The last day's, newest first."> notices;
  Field<std::vector<Json>, "As list_plans gives them, newest first."> plans;
  Field<std::vector<EventView>, "The next ones."> events;
  Field<std::optional<std::string>, "The demo's."> scenario;
  Field<std::optional<connectors::Mishap>, "What is set to go wrong in it."> fault;
  Field<std::optional<std::vector<ScenarioView>>, "All of the demo's."> scenarios;
};
BOOST_DESCRIBE_STRUCT(Context, (Choices),
                      (now, date, time_zone, budget, priority, deadline, disruption, offers, impact,
                       covers, notices, plans, events, scenario, fault, scenarios))

Choices ChoicesOf(const Desk& desk, const Scene& scene, const std::optional<Assessment>& assessed) {
  Choices choices{.blockers = Blockers(desk, scene),
                  .simulated = scene.household == kDemoHousehold,
                  .currency = *scene.profile.currency,
                  .speech = SpeechFor(desk, scene, assessed ? &*assessed : nullptr)};
  if (assessed) {
    choices.options = OptionsOf(*assessed);
    choices.recommendation = assessed->recommendation;
  }
  return choices;
}

void AddSituation(const Desk& desk, const Assessment& assessed, Context& context) {
  const Situation& situation = assessed.situation;
  context.disruption = ViewOf(assessed.scene, situation);
  context.impact = ImpactOf(assessed);
  context.budget = situation.budget.value_or(*context.budget);
  context.priority = assessed.means.priority;
  context.offers = situation.offers;
  if (situation.deadline) context.deadline = assessed.scene.zone.Format(*situation.deadline);
  for (const Plan& plan : assessed.plans | std::views::reverse)
    context.plans->push_back(ToJson(desk.spine.View(plan)));
}

Context PrepareContext(Desk& desk, Call& call, const Report& report) {
  const Scene scene = SceneFor(desk, call);
  TakeReport(desk, scene, call.caller, report);
  const auto assessed = AssessLatest(desk, scene);
  Context context{ChoicesOf(desk, scene, assessed),
                  scene.zone.Format(scene.now),
                  FormatDate(scene.zone.DateOf(scene.now)),
                  scene.zone.name(),
                  *scene.profile.budget,
                  *scene.profile.priority};
  if (assessed) AddSituation(desk, *assessed, context);
  context.covers = CoversOf(desk, scene);
  const std::vector<Notice> notices = desk.notifier.List(scene.household);
  for (const Notice& notice : notices | std::views::reverse | std::views::take(kMaxNotices)) {
    if (notice.at > scene.now - kMinutesPerDay)
      context.notices->push_back({scene.When(notice.at), notice.text});
  }
  for (const Event& event : scene.events) {
    if (event.end >= scene.now && context.events->size() < kMaxContextEvents)
      context.events->push_back(ViewOf(scene, call.caller, event));
  }
  if (const auto demo = call.caller.IsDemo() ? desk.records.GetDemo() : std::nullopt) {
    context.scenario = demo->scenario;
    context.fault = demo->fault;
    context.scenarios = ListScenarios();
  }
  return context;
}

Choices FindPickupOptions(Desk& desk, Call& call, const mcp::NoArguments& /*args*/) {
  const Scene scene = SceneFor(desk, call);
  const auto assessed = AssessLatest(desk, scene);
  Choices choices = ChoicesOf(desk, scene, assessed);
  const bool others_break = assessed && !assessed->breaks.empty();
  if (others_break && std::ranges::none_of(assessed->breaks, [&](const Effect& effect) {
        return assessed->day.Find(effect.id)->nature == Nature::kPickup;
      })) {
    choices.speech =
        Said(scene.household,
             "No pickup needs covering. These are the options for what else is at risk.");
  }
  return choices;
}

struct ScenarioArgs {
  Field<ScenarioName, "Which."> scenario;
  Defaulted<connectors::Mishap, "Something to go wrong, once."> fault;
};
BOOST_DESCRIBE_STRUCT(ScenarioArgs, (), (scenario, fault))

struct ScenarioSet : ScenarioView {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ScenarioSet, (ScenarioView), (speech))

ScenarioSet SetDemoScenario(Desk& desk, Call& call, const ScenarioArgs& args) {
  PlayScenario(desk, *args.scenario, *args.fault);
  const std::vector<ScenarioView> all = ListScenarios();
  return {*std::ranges::find(all, *args.scenario,
                             [](const ScenarioView& one) { return *one.scenario; }),
          Said(call.caller.household,
               desk.records.Situations(call.caller.household, 0).back().Summary())};
}

}  // namespace

void AddContextTools(mcp::Catalog& catalog, Desk& desk) {
  AddTool(
      catalog,
      {.name = "prepare_recovery_context",
       .title = "Report a delay, and see what it breaks",
       .description =
           "Start here when someone is late or stuck, a meeting overruns, or a flight or delivery "
           "slips. Records it, and returns what it puts at risk, the options with cost and buffer, "
           "a recommendation, and who has confirmed. With no arguments it only reads.",
       .skill = kSkill,
       .any_of = {Scope::kRead, Scope::kReport},
       .effect = mcp::Effect::kAdds,
       .card = mcp::Card::kOptions},
      desk, PrepareContext);
  AddTool(
      catalog,
      {.name = "find_pickup_options",
       .title = "Who can do the pickup",
       .description =
           "Compare backup contacts and rides for a pickup that the current delay puts at risk.",
       .skill = kSkill,
       .any_of = {Scope::kRead},
       .card = mcp::Card::kOptions},
      desk, FindPickupOptions);
  AddTool(catalog,
          {.name = "set_demo_scenario",
           .title = "Play a demo scenario",
           .description = "Put the simulated demo household at the start of a scenario.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kChanges,
           .demo_only = true},
          desk, SetDemoScenario);
  AddTopicResource(catalog, Topic::kRecovery, "The current delay, and what it puts at risk.",
                   "prepare_recovery_context");
}

}  // namespace kept::recovery
