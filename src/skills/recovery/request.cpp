#include "recovery/request.h"

#include "language/reader/reader.h"

namespace kept::recovery {
namespace {

using language::Cue;
using language::Lack;

constexpr auto kIntents = std::to_array<std::pair<std::string_view, DisruptionKind>>({
    {"disruption.commute", DisruptionKind::kCommuteDelay},
    {"disruption.meeting_overrun", DisruptionKind::kMeetingOverrun},
    {"disruption.flight_delay", DisruptionKind::kFlightDelayed},
    {"disruption.flight_cancelled", DisruptionKind::kFlightCancelled},
    {"disruption.delivery_late", DisruptionKind::kDeliveryLate},
    {"run.cannot", DisruptionKind::kCannotMake},
});

std::optional<DisruptionKind> KindOf(const language::Reading& reading) {
  const auto* found =
      std::ranges::find(kIntents, reading.intent, &decltype(kIntents)::value_type::first);
  const bool is_a_guess = reading.doubt && reading.doubt->lack == Lack::kSureness;
  return found == kIntents.end() || is_a_guess ? std::nullopt : std::optional(found->second);
}

// What they are on their way to: what was named or, for "I'll be there at four", whatever is next.
std::optional<std::string> GoalOf(const Scene& scene, const language::Reading& reading,
                                  const std::string& who) {
  const std::string named = !reading.run_ids.empty() ? reading.run_ids.front()
                            : reading.event          ? reading.event->id
                                                     : "";
  if (const Commitment* goal = scene.day.Find(named);
      goal != nullptr && Contains(goal->people, who))
    return named;
  if (!reading.until || !reading.Has(Cue::kArrival) || reading.Has(Cue::kReturn))
    return std::nullopt;
  for (const Commitment& next : scene.day.commitments) {
    if (next.start >= scene.now - 15 && Contains(next.people, who)) return next.id;
  }
  return std::nullopt;
}

void AddLimits(const language::Reading& reading, Report& report) {
  if (!*report.deadline && reading.deadline) report.deadline = FormatTimeOfDay(*reading.deadline);
  if (!*report.budget) report.budget = reading.budget;
  if (!*report.priority && reading.Has(Cue::kCheap)) report.priority = Priority::kLowerCost;
  if (!*report.priority && reading.Has(Cue::kSoon)) report.priority = Priority::kLargerBuffer;
}

Report ReportOf(const Scene& scene, const language::Reading& reading, Report report,
                const std::string& who) {
  report.request->reset();
  if (reading.intent == "delay.over" && !*report.delay_minutes) return {.who = who, .clear = true};
  if (!*report.delay_minutes && !*report.until) {
    report.delay_minutes = reading.minutes;
    if (reading.until) report.until = FormatTimeOfDay(*reading.until);
  }
  // "Another ten minutes" is of the delay that they already have.
  const Situation* current = LatestOf(scene, who);
  const auto kind = *report.kind ? *report.kind : KindOf(reading);
  const bool adds =
      current != nullptr && reading.minutes && reading.Has(Cue::kMore) &&
      current->disruption.kind != DisruptionKind::kFlightCancelled &&
      (!kind || kind == current->disruption.kind || kind == DisruptionKind::kCommuteDelay);
  report.kind = adds ? current->disruption.kind : kind;
  if (adds) **report.delay_minutes += current->disruption.minutes;
  if (who != scene.viewer.member_id) report.who = who;
  if (!*report.event &&
      (kind == DisruptionKind::kCommuteDelay || kind == DisruptionKind::kCannotMake))
    report.event = GoalOf(scene, reading, who);
  AddLimits(reading, report);
  if (report.delay_minutes->value_or(0) > DelayMinutes::kBounds.max)
    throw Error(Fault::kInvalid, "Kept plans for delays of up to two days.")
        .Spoken("I plan for delays of up to two days.");
  return report;
}

}  // namespace

std::string IntentOf(DisruptionKind kind) {
  return std::string(
      std::ranges::find(kIntents, kind, &decltype(kIntents)::value_type::second)->first);
}

std::vector<Report> ReportsOf(const Scene& scene, const language::Reading& reading,
                              const Report& given) {
  Texts who = reading.who.empty() ? Texts{scene.viewer.member_id} : reading.who;
  if (!given.who->value_or("").empty())
    who = {AtPlace("who", [&] { return scene.household.people.Get(**given.who).id; })};
  std::vector<Report> reports;
  for (const std::string& one : who) reports.push_back(ReportOf(scene, reading, given, one));
  return reports;
}

std::vector<Report> ReportsInRequest(const Scene& scene, const language::Setting& setting,
                                     const Report& report) {
  const Texts intents = {"disruption.commute", "disruption.", "run.cannot", "delay.over"};
  const language::Reading reading = language::ReadAmong(intents, **report.request, setting);
  const auto lack = reading.doubt ? std::optional(reading.doubt->lack) : std::nullopt;
  if (lack == Lack::kWho && report.who->value_or("").empty())
    throw Error(Fault::kInvalid, "Say who is late, by name.")
        .At("who")
        .Spoken("Tell me again, with their name.");
  if (lack == Lack::kLeftOver)
    throw Error(Fault::kInvalid, "Kept could not place \"{}\", and recorded nothing.",
                Shorten(reading.doubt->words, 60))
        .Coded("unclear")
        .At("request")
        .Hint("Ask what was meant, or give kind, who and delay_minutes.")
        .Spoken("I'm not sure what you mean. What's late, and by how much?");
  std::vector<Report> reports = ReportsOf(scene, reading, report);
  const Report& first = reports.front();
  if (*first.kind || *first.delay_minutes || *first.until || *first.clear || *first.deadline ||
      *first.budget || *first.priority)
    return reports;
  throw Error(Fault::kInvalid,
              "Say what is late and by how much, such as \"I'm stuck, forty minutes late\".")
      .Spoken("What's late, and by how much?");
}

}  // namespace kept::recovery
