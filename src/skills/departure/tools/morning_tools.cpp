#include "departure/tools/morning_tools.h"

#include "core/text.h"
#include "departure/wording/wording.h"
#include "mcp/typed_tool.h"

namespace kept::departure {
namespace {

using namespace std::chrono_literals;
using mcp::Call;

const Effort kChoicesEffort{170ms};
constexpr std::chrono::milliseconds kDefaultPatience = 100ms;

std::vector<DepartureView> DeparturesOf(const Revision& revision, const Morning& morning) {
  const Day& day = revision.day;
  std::vector<DepartureView> views;
  for (const Exit& exit : day.Departures()) {
    views.push_back({{exit.name, day.zone.Format(exit.at), exit.who},
                     FormatInstant(InstantOf(exit.at)),
                     exit.at - ReadyFor(exit, morning, revision.outlook.Followed()),
                     day.HasLeft(exit)});
  }
  return views;
}

MorningView ViewOf(const Household& household, const Revision& revision, Minute now) {
  const Locale& locale = household.locale;
  const Day& day = revision.day;
  const Morning morning = day.ToMorning();
  MorningView view{revision.outlook,
                   revision.number,
                   FormatDate(day.date),
                   day.zone.Format(now),
                   day.zone.Format(day.state.deadline),
                   day.state.deadline - now,
                   now - day.state.planned_from,
                   FormatInstant(InstantOf(day.state.deadline)),
                   Capitalized(HeadlineAt(locale, day, revision.outlook, now)) + ".",
                   EncodeMorning(morning),
                   BoardAt(day, revision.outlook, now),
                   NotReportedAt(day, revision.outlook, now),
                   day.routine.StaysIn(),
                   DeparturesOf(revision, morning),
                   *day.state.absent,
                   *day.state.gone,
                   JobsLeft(day, AdultsOf(household))};
  if (!day.state.ran_over->empty() &&
      day.state.Get(*day.state.ran_over).ended >= now - kOverrunMinutes)
    view.ran_over = *day.state.ran_over;
  AddWords(locale, morning, static_cast<Outlook&>(view));
  return view;
}

// The morning as a change made now would find it.
Revision AsOfNow(const Household& household, const Revision& stored,
                 std::optional<Minute> given_now) {
  Revision revision = Mornings::WithChange(
      household, stored, [](Day&, Minute) {}, given_now);
  revision.number = stored.number;
  return revision;
}

// An assistant may helpfully pass the time that it really is, which is no what-if.
std::optional<Minute> OtherNow(const Household& household, const Day& day,
                               const std::optional<std::string>& now, const std::string& place) {
  if (now && !household.clock_stands_still) {
    const Minute real = household.Now();
    if (std::abs(day.zone.NearestTo(real, ParseTimeOfDay(*now, place)) - real) <= 1)
      return std::nullopt;
  }
  return GivenNow(day, now, place);
}

template <class Result>
void SayHowItStands(const Locale& locale, const Revision& revision, Minute now, Result& result) {
  result.speech = SpeechAt(locale, revision.day, revision.outlook, now);
  if (result.speech.asks)
    result.asks = Asks{AskedAbout::kProgress, NotReportedAt(revision.day, revision.outlook, now)};
}

}  // namespace

MorningReading ReadDeparture(Departure& departure, Call& call, const ReadArgs& args) {
  Mornings& mornings = departure.mornings();
  const Household household = mornings.HouseholdOf(call.caller.household);
  MorningReading reading{.time_zone = household.zone.name(),
                         .locale = household.locale.name(),
                         .speech = "No morning is planned yet. Set one up on the Routine page."};
  const Occasion occasion = OccasionOf(household, *args.date, *args.routine, "date");
  auto revision = mornings.Current(household, occasion);
  if (!revision && occasion.date)
    reading.speech =
        fmt::format("No routine is still to come on {}.", household.locale.Day(*occasion.date));
  if (!revision) return reading;

  const auto given_now = OtherNow(household, revision->day, *args.now, "now");
  reading.what_if = given_now.has_value();
  if (given_now) {
    const Revision stored = std::exchange(*revision, AsOfNow(household, *revision, given_now));
    Mornings::AddPlan(*revision, stored);
    revision->outlook.refining = false;
  } else {
    const auto usual = call.caller.channel == Channel::kShell ? 1min : kDefaultPatience;
    revision = mornings.AwaitRefined(household.id, *revision,
                                     *args.wait_ms ? **args.wait_ms * 1ms : usual, call.cancelled);
  }
  const Minute now = given_now.value_or(household.Now());
  reading.morning = ViewOf(household, *revision, now);
  for (const Day& day :
       mornings.DaysOn(household, departure.weeks().Get(household), revision->day.date))
    reading.morning->routines->push_back(*day.routine.name);
  if (now > revision->day.state.start) reading.morning->latest_start->reset();  // too late to ask
  reading.has_morning = true;
  reading.now_at = FormatInstant(given_now ? InstantOf(now) : household.clock);
  SayHowItStands(household.locale, *revision, now, reading);
  if (given_now)
    reading.speech = reading.speech.After(fmt::format("If it were {}, ", household.Time(now)));
  return reading;
}

DraftResult DraftUpdate(Departure& departure, Call& call, const DraftArgs& args) {
  const Household household = departure.mornings().HouseholdOf(call.caller.household);
  const Locale& locale = household.locale;
  Changes changes = *args.changes;
  // "Tomorrow" must mean the same day when it is approved.
  if (*changes.date)
    changes.date = FormatDate(*OccasionOf(household, *changes.date, {}, "changes.date").date);
  if (*changes.now &&
      !OtherNow(household,
                departure.mornings()
                    .Required(household, OccasionOf(household, *changes.date, *changes.routine,
                                                    "changes.date"))
                    .day,
                *changes.now, "changes.now"))
    changes.now->reset();
  const bool is_what_if = *changes.now && !household.clock_stands_still;
  const auto [from, previewed, proposed] =
      departure.Update(call, changes, is_what_if, *args.wait_ms);
  const std::string headline = Headline(locale, previewed.after.day, previewed.after.outlook);
  DraftResult result{.changed = previewed.changed,
                     .before = ShownPlan(locale, from),
                     .after = ShownPlan(locale, previewed.after),
                     .time_zone = household.zone.name(),
                     .locale = locale.name()};
  if (is_what_if) {
    result.speech =
        mcp::Speech::Of(headline + ".", "That's only a what-if, so nothing has changed.");
  } else if (!proposed) {
    result.changed->clear();
    result.speech = mcp::Speech::Of("I already have that.", *result.before->headline);
  } else if (!proposed->receipt) {
    result.plan = proposed->plan;
    result.speech = Offering(call.caller, "with that change, " + headline);
  } else {
    result.plan = proposed->plan;
    result.receipt_id = *proposed->receipt->receipt_id;
    result.verdict = *proposed->receipt->verdict;
    result.speech = proposed->speech;
    const auto made =
        departure.mornings().MadeBy(household.id, *result.plan->actions->front().action_id);
    if (made && *result.verdict == Verdict::kDoneAndProven)
      SayHowItStands(locale, *made, made->day.state.planned_from, result);
  }
  return result;
}

ChoiceList ListChoices(Departure& departure, Call& call, const ChoiceArgs& args) {
  const Household household = departure.mornings().HouseholdOf(call.caller.household);
  const Revision stored = departure.mornings().Required(
      household, OccasionOf(household, *args.date, *args.routine, "date"));
  const Morning morning = AsOfNow(household, stored, std::nullopt).day.ToMorning();
  const Slots& previous = stored.outlook.Followed();
  const bool is_fresh = morning.now == stored.day.state.planned_from;
  SolveResult result =
      is_fresh ? SolveResult(stored.outlook) : SolveMorning(morning, kQuickEffort, previous);
  ChoiceRequest request{morning, result, previous};
  if (household.Now() < morning.now) request.could_start_from = household.Now();
  std::vector<Choice> choices = RecoveryChoices(request, kChoicesEffort);
  AddWords(household.locale, morning, result);
  for (Choice& choice : choices) AddWords(household.locale, morning, choice);
  return {choices,
          *result.status,
          stored.number,
          morning.zone.Format(morning.now),
          morning.zone.Format(morning.deadline),
          SpeechOfChoices(household.locale, choices, result)};
}

void AddMorningTools(mcp::Catalog& catalog, Departure& departure) {
  AddTool(
      catalog,
      {.name = "read_departure",
       .title = "How is the morning going?",
       .description = "How the morning or bedtime routine is going: whether everyone can leave on "
                      "time, what is left, who does what next, and when to leave or get up.",
       .skill = "departure",
       .any_of = {Scope::kRead},
       .card = "departure",
       .spare =
           "routine/tasks/*/? schedule/*/offset schedule/*/minutes late_schedule most_at_risk "
           "departures/*/at_instant board routine/tasks/*/alternatives routine/departures "
           "deadline_at now_at minutes_in headline routines late_departures on_time_chance locale "
           "solve_ms proved routine/resources routine/tasks/*/after routine/tasks/*/uses"},
      departure, ReadDeparture);
  AddTool(
      catalog,
      {.name = "draft_update",
       .title = "Report or change the morning",
       .description = "Report on or change one day's routine. Reports apply at once: a task is "
                      "done, started (still under way) or not_done; the bathroom is busy or free; "
                      "someone is gone, or all have left. Changes wait for a yes: when to leave, "
                      "skipping a task or handing it over (edits). A task is its id, or its person "
                      "and label, as \"Leo Breakfast\"; read first only if that is refused.",
       .skill = "departure",
       .any_of = {Scope::kReport},
       .effect = mcp::Effect::kAdds,
       .card = "departure",
       .spare = "before after actions/*/preview/~ task changed"},
      departure, DraftUpdate);
  AddTool(
      catalog,
      {.name = "recovery_choices",
       .title = "Ways to save the morning",
       .description = "Only for a morning routine that is running late: what could be cut, swapped "
                      "or delayed, and what each costs whom. Pass a choice's changes to "
                      "draft_update. For a person who is late, use prepare_recovery_context.",
       .skill = "departure",
       .any_of = {Scope::kRead},
       .spare = "choices/*/schedule choices/*/costs"},
      departure, ListChoices);
  AddTopicResource(catalog, kSkill, "The morning's plan.", "read_departure",
                   {topic::kCalendar, week::kTopic});
}

}  // namespace kept::departure
