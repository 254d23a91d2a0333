#include "recovery/report.h"

#include "core/text.h"
#include "language/times.h"
#include "recovery/request.h"

namespace kept::recovery {
namespace {

bool SaysAnything(const Report& report) {
  return *report.request || *report.kind || *report.who || *report.delay_minutes || *report.event ||
         *report.deadline || *report.budget || *report.priority || *report.offers ||
         !report.let_go->empty() || *report.clear;
}

// What the report says happened. A number of minutes alone corrects the current delay.
Situation Reported(const Desk& desk, const Scene& scene, const Caller& caller, const Report& report,
                   const Situation* current) {
  const std::string source = fmt::format("{}'s own report", caller.member_name);
  const std::string named = report.who->value_or("");
  const std::string event = report.event->value_or("");
  if (current != nullptr && !*report.kind && named.empty() && event.empty()) {
    Situation corrected = *current;
    if (*report.delay_minutes && current->disruption.kind != DisruptionKind::kFlightCancelled) {
      corrected.disruption.minutes = **report.delay_minutes;
      corrected.disruption.source = source;
      corrected.is_measured = false;
    }
    return corrected;
  }
  Delay delay{.kind = report.kind->value_or(event.empty() ? DisruptionKind::kCommuteDelay
                                                          : DisruptionKind::kMeetingOverrun),
              .who = named.empty()
                         ? caller.member_name
                         : desk.spine.households.members.Find(scene.household, named).name,
              .minutes = report.delay_minutes->value_or(0),
              .source = source};
  if (!*report.delay_minutes && delay.kind != DisruptionKind::kFlightCancelled) {
    throw Error(Fault::kInvalid,
                "Say how late it is, such as \"40 minutes late\", or give delay_minutes.")
        .Spoken("How many minutes late?");
  }
  if (!Contains(scene.MemberNames(), delay.who))
    throw Error(Fault::kInvalid, "Say who is late.").Spoken("Who is late?");
  if (!event.empty()) delay.subject = scene.EventCalled(event).id;
  if (const Commitment* subject = scene.day.Find(delay.subject);
      subject != nullptr && !*report.kind) {
    if (subject->nature == Nature::kFlight) delay.kind = DisruptionKind::kFlightDelayed;
    if (subject->nature == Nature::kDelivery) delay.kind = DisruptionKind::kDeliveryLate;
  }
  delay.is_for_subject = delay.kind == DisruptionKind::kCommuteDelay;
  return Locate(scene.day, delay);
}

Situation CarriedOn(const Desk& desk, const Scene& scene, Situation situation) {
  for (const Situation& earlier : desk.records.Situations(scene.household, scene.now)) {
    if (earlier.key != situation.key) continue;
    Situation merged = earlier;
    // A second report is of the whole delay, unless the first has run out.
    const bool starts_afresh =
        earlier.disruption.subject.empty() &&
        earlier.disruption.planned_free + situation.disruption.minutes <= scene.now;
    if (starts_afresh && situation.reported_at > earlier.reported_at) return situation;
    merged.disruption.kind = situation.disruption.kind;
    merged.disruption.minutes = situation.disruption.minutes;
    merged.disruption.source = situation.disruption.source;
    // "Late for" something else starts from there.
    if (situation.disruption.subject.empty() && !situation.subject_title.empty())
      merged.disruption = situation.disruption;
    merged.is_measured = situation.is_measured;
    merged.is_doubtful = situation.is_doubtful;
    merged.reported_at = situation.reported_at;
    return merged;
  }
  return situation;
}

void SetLimits(const Scene& scene, const Report& report, Situation& situation) {
  if (*report.budget) situation.budget = *report.budget;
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

// Only what a plan rests on, so that saying the same thing again withdraws nothing.
Json TermsOf(Situation situation) {
  situation.disruption.source.clear();
  situation.is_measured = false;
  situation.reported_at = 0;
  return ToJson(situation);
}

void Store(Desk& desk, const Scene& scene, const Situation& situation) {
  for (const Situation& earlier : desk.records.Situations(scene.household, scene.now)) {
    if (earlier.key == situation.key && TermsOf(earlier) != TermsOf(situation)) {
      WithdrawPlans(desk, scene.household, earlier,
                    "The delay or its limits changed after the preview.");
    }
  }
  desk.records.PutSituation(scene.household, situation, true);
}

}  // namespace

void End(Desk& desk, const std::string& household, const Situation& situation) {
  WithdrawPlans(desk, household, situation, "The delay is over.");
  desk.records.RemoveSituation(household, situation.key);
  for (const Cover& cover : desk.records.Covers(household)) {
    if (cover.situation != situation.key || !cover.covered_by.empty()) continue;
    desk.records.UpdateCover(household, cover.event_id,
                             [](Cover& stored) { return stored.called_off = true; });
  }
  desk.follow_up();
}

void TakeReport(Desk& desk, const Scene& scene, const Caller& caller, Report report) {
  if (!SaysAnything(report)) return;
  if (!caller.scopes.Has(Scope::kReport))
    throw Error(Fault::kForbidden,
                "Reporting a delay takes the report scope. Call with no arguments to read.");
  if (!report.let_go->empty() && !caller.scopes.Has(Scope::kApprove))
    throw Error(Fault::kForbidden, "Letting a protected plan go takes the approve scope.");
  const std::scoped_lock lock(desk.planning);
  const std::vector<Situation> known = Known(desk, scene);
  const Situation* current = known.empty() ? nullptr : &known.back();
  if (*report.request && !*report.clear) ReadRequest(scene, caller, current, report);
  if (*report.clear) {
    if (current != nullptr) End(desk, scene.household, *current);
    return;
  }
  Situation situation = CarriedOn(desk, scene, Reported(desk, scene, caller, report, current));
  SetLimits(scene, report, situation);
  Store(desk, scene, situation);
}

Situation Update(Desk& desk, const Scene& scene, Situation situation) {
  const std::scoped_lock lock(desk.planning);
  situation = CarriedOn(desk, scene, std::move(situation));
  Store(desk, scene, situation);
  return situation;
}

std::vector<Situation> Known(const Desk& desk, const Scene& scene) {
  std::vector<Situation> known = desk.records.Situations(scene.household, scene.now);
  std::erase_if(known, [&](const Situation& situation) {
    return situation.is_measured && desk.services.IsOffline(scene.household, situation.Service());
  });
  return known;
}

void WithdrawPlans(Desk& desk, const std::string& household, const Situation& situation,
                   const std::string& why) {
  for (const std::string& plan_id : situation.plan_ids)
    desk.spine.ledger.Withdraw(household, plan_id, why);
}

}  // namespace kept::recovery
