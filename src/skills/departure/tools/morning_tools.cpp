#include "core/text.h"
#include "departure/departure.h"
#include "departure/engine/day/board.h"
#include "departure/engine/morning/choices.h"
#include "departure/engine/morning/morning_file.h"
#include "mcp/typed_tool.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;
using mcp::Call;

const Effort kChoicesEffort{170ms};
constexpr std::chrono::milliseconds kDefaultPatience = 100ms;

struct MorningView : Outlook {
  Field<std::int64_t, "Rises with each change."> revision;
  Field<std::string, "The morning's date."> date;
  Field<std::string, "The time of day."> now;
  Field<std::string, "When to leave."> deadline;
  Field<int, "Until the deadline; negative after it."> minutes_left;
  Field<int, "Of the plan, so far; negative before it begins."> minutes_in;
  Field<std::string, "The deadline, in UTC."> deadline_at;
  Field<std::string, "One sentence: whether it works."> headline;
  Field<
      Json,
      "The saved morning: now (where the plan begins), deadline, resources, people, tasks, blocks.">
      routine;
  Field<std::vector<PersonBoard>, "Who does what now and next."> board;
  Field<Texts, "Tasks assumed to have gone to plan. Ask whether they did."> not_reported;
};
BOOST_DESCRIBE_STRUCT(MorningView, (Outlook),
                      (revision, date, now, deadline, minutes_left, minutes_in, deadline_at,
                       headline, routine, board, not_reported))

struct Reading {
  Merged<MorningView> morning;
  Field<bool, "False until a routine is saved."> has_morning;
  Field<bool, "Simulated, with a clock that stands still."> demo;
  Field<bool, "For the given now only; nothing was saved."> what_if;
  Field<std::string, "The household's."> time_zone;
  Field<std::optional<std::string>, "The clock, in UTC."> now_at;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Reading, (), (morning, has_morning, demo, what_if, time_zone, now_at, speech))

MorningView ViewOf(const Revision& revision, Minute now) {
  const Day& day = revision.day;
  return {revision.outlook,
          revision.number,
          FormatDate(day.date),
          day.zone.Format(now),
          day.zone.Format(day.state.deadline),
          day.state.deadline - now,
          now - day.state.planned_from,
          FormatInstant(InstantOf(day.state.deadline)),
          HeadlineAt(day, revision.outlook, now),
          EncodeMorning(day.ToMorning()),
          BoardAt(day, revision.outlook, now),
          NotReportedAt(day, revision.outlook, now)};
}

// The morning as a change made now would find it.
Revision AsOfNow(Departure& departure, const std::string& household, const Revision& stored,
                 std::optional<Minute> given_now) {
  Revision revision = departure.mornings.Changed(
      household, stored, [](Day&, Minute) {}, given_now);
  revision.number = stored.number;
  return revision;
}

// An assistant may helpfully pass the time that it really is, which is no what-if.
std::optional<Minute> OtherNow(Departure& departure, const Call& call, const Day& day,
                               const std::optional<std::string>& now, const std::string& place) {
  if (now && !call.caller.IsDemo()) {
    const Minute real = departure.mornings.Now(call.caller.household, day);
    if (std::abs(day.zone.NearestTo(real, ParseTimeOfDay(*now, place)) - real) <= 1)
      return std::nullopt;
  }
  return GivenNow(day, now, place);
}

struct ReadArgs {
  Field<std::optional<std::string>, "HH:MM: plan as if it were this time, saving nothing."> now;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(ReadArgs, (), (now, wait_ms))

Reading ReadDeparture(Departure& departure, Call& call, const ReadArgs& args) {
  const std::string& household = call.caller.household;
  Mornings& mornings = departure.mornings;
  Reading reading{.demo = call.caller.IsDemo(),

                  .time_zone = departure.spine.households.settings.Zone(household).name(),
                  .speech = "No morning is planned yet. Set one up on the Routine page."};
  auto revision = mornings.Current(household);
  if (!revision) return reading;
  const auto given_now = OtherNow(departure, call, revision->day, *args.now, "now");
  reading.what_if = given_now.has_value();
  if (given_now) {
    const Revision stored =
        std::exchange(*revision, AsOfNow(departure, household, *revision, given_now));
    Mornings::AddPlan(*revision, stored);
    revision->outlook.refining = false;
  } else {
    const auto usual = call.caller.channel == Channel::kShell ? 1min : kDefaultPatience;
    revision = mornings.AwaitRefined(household, *revision,
                                     *args.wait_ms ? **args.wait_ms * 1ms : usual, call.cancelled);
  }
  const Minute now = given_now.value_or(mornings.Now(household, revision->day));
  reading.morning = ViewOf(*revision, now);
  if (now > revision->day.state.start) reading.morning->latest_start->reset();  // too late to ask
  reading.has_morning = true;
  reading.now_at =
      FormatInstant(given_now || *reading.demo ? InstantOf(now) : mornings.clock().Now());
  std::string speech = SpeechAt(revision->day, revision->outlook, now);
  if (given_now)
    speech =
        fmt::format("If it were {}, {}", revision->day.zone.Spoken(now), Uncapitalized(speech));
  reading.speech = Announced(household, speech);
  return reading;
}

struct DraftArgs {
  Field<Changes, "What has changed, or should."> changes;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(DraftArgs, (), (changes, wait_ms))

struct DraftResult {
  Merged<PlanView> plan;
  Field<std::optional<std::string>, "Present when it applied at once."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
  Field<Json, "The plan before, as read_departure gives it."> before;
  Field<Json, "The plan with the changes."> after;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(DraftResult, (), (plan, receipt_id, verdict, before, after, speech))

DraftResult DraftUpdate(Departure& departure, Call& call, const DraftArgs& args) {
  const std::string& household = call.caller.household;
  const std::scoped_lock lock(departure.reporting);
  const Revision from = departure.mornings.Required(household);
  Changes changes = *args.changes;
  if (!OtherNow(departure, call, from.day, *changes.now, "changes.now")) changes.now->reset();
  auto [draft, after, changes_nothing, at_once] = departure.days->Preview(household, from, changes);
  const std::string headline = Headline(after.day, after.outlook);
  DraftResult result{.before = PlanAndMorning(from), .after = PlanAndMorning(after)};
  if (*changes.now && !call.caller.IsDemo()) {
    result.speech = headline + " That's only a what-if, so nothing has changed.";
    return result;
  }
  if (changes_nothing && at_once) {
    result.speech = "I already have that. " + Headline(from.day, from.outlook);
    return result;
  }
  const std::string task = Shorten(draft.summary, 160);
  const TaskResult proposed =
      departure.spine.ProposeAlone(call, task, std::move(draft), *args.wait_ms);
  if (proposed.receipt) {
    result.plan = departure.spine.View(
        departure.spine.ledger.GetPlan(household, proposed.receipt->plan_id->value()));
    result.receipt_id = *proposed.receipt->receipt_id;
    result.verdict = *proposed.receipt->verdict;
    result.speech = *proposed.speech;
  } else {
    result.plan = proposed.plan.value();
    result.speech = Announced(
        household,
        fmt::format("With that change, {} {}", Uncapitalized(headline), WhoDecides(call.caller)));
  }
  return result;
}

struct ChoiceList {
  Field<std::vector<Choice>, "Those on time first, cheapest first."> choices;
  Field<Status, "Of the morning as it stands."> status;
  Field<std::int64_t, "The revision that they were worked out for."> revision;
  Field<std::string, "Where their plans begin, unless they start earlier."> now;
  Field<std::string, "Today's deadline."> deadline;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ChoiceList, (), (choices, status, revision, now, deadline, speech))

std::string SpeechFor(const std::vector<Choice>& choices, const SolveResult& result) {
  if (result.HasPlan()) return "The plan works as it is, so nothing needs to change.";
  if (choices.empty())
    return "I found no way to finish within three hours. " + result.explanation->value_or("");
  Texts ways;
  for (const Choice& choice : choices) {
    if (ways.size() >= 2 && *choice.kind != ChoiceKind::kLeaveLater) continue;
    ways.push_back(*choice.on_time ? fmt::format("{}, ready at {}{}", *choice.label, *choice.finish,
                                                 *choice.fragile ? " with nothing spare" : "")
                                   : *choice.label);
  }
  return fmt::format("{} {}.", ways.size() == 1 ? "There is one way:" : "You could choose:",
                     fmt::join(ways, "; or "));
}

ChoiceList ListChoices(Departure& departure, Call& call, const mcp::NoArguments& /*args*/) {
  const std::string& household = call.caller.household;
  const Revision stored = departure.mornings.Required(household);
  const Morning morning = AsOfNow(departure, household, stored, std::nullopt).day.ToMorning();
  const Slots& previous = stored.outlook.Followed();
  const bool is_fresh = morning.now == stored.day.state.planned_from;
  const SolveResult result =
      is_fresh ? SolveResult(stored.outlook) : SolveMorning(morning, kQuickEffort, previous);
  ChoiceRequest request{morning, result, previous};
  if (const Minute now = departure.mornings.Now(household, stored.day); now < morning.now) {
    request.could_start_from = now;
  }
  const std::vector<Choice> choices = RecoveryChoices(request, kChoicesEffort);
  return {choices,
          *result.status,
          stored.number,
          morning.zone.Format(morning.now),
          morning.zone.Format(morning.deadline),
          Announced(household, SpeechFor(choices, result))};
}

}  // namespace

void AddMorningTools(mcp::Catalog& catalog, Departure& departure) {
  AddTool(
      catalog,
      {.name = "read_departure",
       .title = "How is the morning going?",
       .description = "Get today's or the next morning's plan: whether everyone can leave on time, "
                      "who does what next, and when to get up at the latest.",
       .skill = "departure",
       .any_of = {Scope::kRead},
       .card = mcp::Card::kDeparture},
      departure, ReadDeparture);
  AddTool(
      catalog,
      {.name = "draft_update",
       .title = "Report or change the morning",
       .description = "Report progress or a hold-up (\"the bathroom's busy until five to\"), or "
                      "change today's morning. A report applies at once; anything else is "
                      "previewed, and waits for execute_approved_action.",
       .skill = "departure",
       .any_of = {Scope::kReport},
       .effect = mcp::Effect::kAdds,
       .card = mcp::Card::kDeparture},
      departure, DraftUpdate);
  AddTool(catalog,
          {.name = "recovery_choices",
           .title = "Ways to save the morning",
           .description = "Compare the ways out of a morning that is running late, with what each "
                          "costs whom. Pass a choice's changes to draft_update.",
           .skill = "departure",
           .any_of = {Scope::kRead}},
          departure, ListChoices);
  AddTopicResource(catalog, Topic::kDeparture, "The morning's plan.", "read_departure");
}

}  // namespace kept::departure
