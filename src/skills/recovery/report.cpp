#include "recovery/report.h"

#include "core/text.h"
#include "language/times.h"

namespace kept::recovery {
namespace {

// What the report says happened. A number of minutes alone corrects the current delay.
Situation Reported(const Scene& scene, const Report& report) {
  const Situation* current = CurrentOf(scene);
  const std::string& reporter = scene.viewer.member_id;
  const std::string named = report.who->value_or("");
  const std::string event = report.event->value_or("");
  const bool is_own = current != nullptr && current->who == reporter &&
                      current->disruption.kind != DisruptionKind::kCannotMake;
  if (current != nullptr && !*report.kind && named.empty() && event.empty() &&
      (is_own || !*report.until)) {
    Situation corrected = *current;
    if (*report.delay_minutes && current->disruption.kind != DisruptionKind::kFlightCancelled) {
      corrected.disruption.minutes = **report.delay_minutes;
      corrected.disruption.source.clear();
      corrected.reported_by = reporter;
      corrected.is_measured = corrected.says_until = false;
    }
    return corrected;
  }
  Delay delay{.kind = report.kind->value_or(event.empty() ? DisruptionKind::kCommuteDelay
                                                          : DisruptionKind::kMeetingOverrun),
              .who = named.empty()
                         ? reporter
                         : AtPlace("who", [&] { return scene.household.people.Get(named).id; }),
              .minutes = report.delay_minutes->value_or(0),
              .reported_by = reporter};
  if (!*report.delay_minutes && !*report.until && delay.kind != DisruptionKind::kFlightCancelled &&
      delay.kind != DisruptionKind::kCannotMake) {
    throw Error(Fault::kInvalid, "Say how late it is, such as \"40 minutes late\".")
        .Coded("missing")
        .At("delay_minutes")
        .Hint("Or give delay_minutes, or until.")
        .Spoken("How many minutes late?");
  }
  if (!Contains(scene.household.people.Residents(), delay.who))
    throw Error(Fault::kInvalid, "Say who is late.").At("who").Spoken("Who is late?");
  if (!event.empty())
    delay.subject = scene.day.Find(event) != nullptr && scene.MaySee(event)
                        ? event
                        : scene.EventCalled(event).id;
  if (const Commitment* subject = scene.day.Find(delay.subject);
      subject != nullptr && !*report.kind) {
    if (subject->nature == Nature::kFlight) delay.kind = DisruptionKind::kFlightDelayed;
    if (subject->nature == Nature::kDelivery) delay.kind = DisruptionKind::kDeliveryLate;
  }
  delay.is_for_subject = delay.kind == DisruptionKind::kCommuteDelay;
  return Locate(scene.day, delay);
}

// "Not until 5:15". Of someone on the way to a named event, it is when they get there.
void SetUntil(const Scene& scene, const std::string& text, Situation& situation) {
  const Minute until = ParseClockTime(text, "until").FirstFrom(scene.now - 120, scene.zone);
  if (until <= scene.now)
    throw Error::In("until", "past", "is {}, which has passed.", scene.zone.Format(until))
        .Worded("That time has passed.")
        .Plain();
  Disruption& disruption = situation.disruption;
  const bool is_an_arrival = disruption.subject.empty() && !situation.subject_title.empty();
  if (!is_an_arrival) disruption.planned_free = std::min(disruption.planned_free, until);
  disruption.minutes =
      std::max(0, until - (is_an_arrival ? disruption.since : disruption.planned_free));
  disruption.usual_trip = 0;
  situation.says_until = !is_an_arrival;
}

void SetLimits(const Scene& scene, const Report& report, Situation& situation) {
  if (*report.budget) situation.budget_cents = CentsOf(**report.budget);
  if (*report.priority) situation.priority = *report.priority;
  if (*report.deadline) {
    situation.deadline.reset();
    if (!Trim(**report.deadline).empty()) {
      // One that has just gone by is missed, and not tomorrow's.
      situation.deadline =
          ParseClockTime(**report.deadline, "deadline").FirstFrom(scene.now - 120, scene.zone);
    }
  }
  if (*report.offers) situation.offers = **report.offers;
  for (Offer& offer : situation.offers) {
    offer.arrival = FormatTimeOfDay(ParseTimeOfDay(*offer.arrival, "arrival"));
    RequireWebLink(*offer.link);
    if (std::ranges::count(situation.offers, *offer.label,
                           [](const Offer& other) { return *other.label; }) > 1) {
      throw Error(Fault::kInvalid, "Two offers are called {}.", *offer.label);
    }
  }
  for (const std::string& name : *report.let_go) {
    if (const std::string& id = scene.EventCalled(name).id; !Contains(situation.let_go, id))
      situation.let_go.push_back(id);
  }
}

}  // namespace

bool SaysAnything(const Report& report) {
  return *report.request || *report.kind || *report.who || *report.delay_minutes || *report.event ||
         *report.deadline || *report.budget || *report.priority || *report.offers ||
         !report.let_go->empty() || *report.clear || *report.until;
}

const Situation* LatestOf(const Scene& scene, const std::string& who) {
  const std::string id = who.empty() ? "" : scene.household.people.Get(who).id;
  const auto latest =
      std::find_if(scene.known.rbegin(), scene.known.rend(),
                   [&](const Situation& one) { return id.empty() || one.who == id; });
  return latest == scene.known.rend() ? nullptr : &*latest;
}

const Situation* CurrentOf(const Scene& scene) {
  const auto own =
      std::find_if(scene.known.rbegin(), scene.known.rend(),
                   [&](const Situation& one) { return one.who == scene.viewer.member_id; });
  return own != scene.known.rend() ? &*own : LatestOf(scene);
}

Situation SituationAfter(const Scene& scene, const Report& report) {
  Situation situation = CarriedOn(scene, Reported(scene, report));
  if (*report.until) SetUntil(scene, **report.until, situation);
  SetLimits(scene, report, situation);
  return situation;
}

Situation CarriedOn(const Scene& scene, Situation situation) {
  const auto earlier = std::ranges::find(scene.situations, situation.key, &Situation::key);
  if (earlier == scene.situations.end()) return situation;
  // A second report is of the whole delay, unless the first has run out.
  const bool starts_afresh =
      earlier->disruption.subject.empty() &&
      earlier->disruption.planned_free + situation.disruption.minutes <= scene.now;
  if (starts_afresh && situation.reported_at > earlier->reported_at) return situation;
  Situation merged = *earlier;
  merged.disruption.kind = situation.disruption.kind;
  merged.disruption.minutes = situation.disruption.minutes;
  merged.disruption.source = situation.disruption.source;
  // "Late for" something else starts from there.
  if (situation.disruption.subject.empty() && !situation.subject_title.empty())
    merged.disruption = situation.disruption;
  merged.reported_by = situation.reported_by;
  merged.is_measured = situation.is_measured;
  merged.is_doubtful = situation.is_doubtful;
  merged.says_until = situation.says_until;
  merged.reported_at = situation.reported_at;
  return merged;
}

}  // namespace kept::recovery
