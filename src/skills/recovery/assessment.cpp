#include "recovery/assessment.h"

#include "core/text.h"
#include "language/times.h"
#include "recovery/actions/booking_action.h"
#include "recovery/drafts.h"
#include "recovery/report.h"

namespace kept::recovery {
namespace {

using connectors::Service;

std::string OutageOf(const Desk& desk, const Scene& scene, Service service) {
  return desk.services.IsOffline(scene.household, service) ? connectors::OfflineMessage(service)
                                                           : "";
}

Means MeansOf(const Desk& desk, const Scene& scene, const Situation& situation) {
  Means means{CentsOf(situation.budget.value_or(*scene.profile.budget)),
              situation.priority.value_or(*scene.profile.priority), *scene.profile.currency};
  for (const Contact& contact : scene.contacts) {
    if (!*contact.backup) continue;
    means.ways.push_back({.kind = OptionKind::kHandOver,
                          .name = *contact.name,
                          .cost_cents = CentsOf(*contact.cost),
                          .wait_minutes = *contact.minutes_away,
                          .outage = desk.services.Obstacle(scene.household, *contact.via)});
  }
  for (const Ride& ride : *scene.profile.rides) {
    means.ways.push_back({.kind = OptionKind::kRide,
                          .name = *ride.name,
                          .cost_cents = CentsOf(*ride.cost),
                          .wait_minutes = *ride.wait_minutes,
                          .ride_minutes = *ride.minutes,
                          .outage = OutageOf(desk, scene, Service::kRides)});
  }
  // Nothing arrives before it could have set off, so a time of day has one reading.
  const Minute earliest = std::max(situation.reported_at - 60, situation.disruption.since - 6 * 60);
  for (const Offer& offer : situation.offers) {
    means.ways.push_back(
        {.kind = OptionKind::kRebook,
         .name = *offer.label,
         .cost_cents = CentsOf(*offer.cost),
         .arrival = scene.zone.FirstFrom(earliest, ParseTimeOfDay(*offer.arrival, "arrival")),
         .outage = OutageOf(desk, scene, situation.Service())});
  }
  return means;
}

void RuleOut(Means& means, OptionKind kind, const std::string& name, const std::string& why) {
  for (Way& way : means.ways) {
    if (way.kind == kind && way.name == name) way.ruled_out = why;
  }
}

void ApplyLimits(Assessment& assessed) {
  const Situation& situation = assessed.situation;
  const std::vector<Effect> reached =
      situation.deadline ? Trace(assessed.day, assessed.disruption) : std::vector<Effect>();
  for (Commitment& commitment : assessed.day.commitments) {
    if (!reached.empty() && commitment.id == reached.front().id)
      commitment.deadline = situation.deadline;
    if (commitment.flexibility == Flexibility::kProtected &&
        Contains(situation.let_go, commitment.id))
      commitment.flexibility = Flexibility::kFixed;
  }
}

// Only a confirmed booking changes the day. One that failed, or is under way, is not offered again.
void ApplyBookings(Assessment& assessed) {
  for (const Plan& plan : assessed.plans) {
    for (const Action& action : plan.actions) {
      const bool untried = action.state == State::kProposed || action.state == State::kStale ||
                           action.state == State::kDeclined;
      if (action.draft.kind != kBooking || untried) continue;
      const BookingTerms booking = BookingOf(action);
      const bool failed = action.state == State::kFailed || action.state == State::kInterrupted;
      const bool booked = action.state == State::kVerified;
      RuleOut(assessed.means, booking.kind, booking.provider,
              failed   ? "That booking failed."
              : booked ? "It is already booked."
                       : "It is being booked.");
      if (!booked || booking.kind == OptionKind::kMove) continue;
      Apply({booking.kind, booking.event_id, booking.provider, booking.arrival}, assessed.day,
            assessed.disruption);
      assessed.means.budget_cents =
          std::max(0, assessed.means.budget_cents - static_cast<int>(action.draft.cost_cents));
    }
  }
}

void ApplyCovers(const Desk& desk, Assessment& assessed) {
  for (const Cover& cover : desk.records.Covers(assessed.scene.household)) {
    if (assessed.day.Find(cover.event_id) == nullptr || cover.called_off) continue;
    if (!cover.covered_by.empty() || !cover.collected_by.empty()) {
      assessed.day.HandOver(cover.event_id,
                            cover.covered_by.empty() ? "someone" : cover.covered_by);
      continue;
    }
    for (const Ask& ask : cover.asks) {
      RuleOut(
          assessed.means, OptionKind::kHandOver, ask.contact,
          fmt::format("{} {}.", ask.contact,
                      ask.answer == connectors::Reply::kNo ? ask.Standing() : "has been asked"));
    }
  }
}

// Telling is no option with nobody to tell.
void RequireSomethingToDo(const Desk& desk, Assessment& assessed) {
  for (Option& option : assessed.options) {
    if (option.kind != OptionKind::kTell || !option.IsEligible() ||
        !DraftsFor(assessed, option).empty())
      continue;
    const std::vector<Note> notes = NotesFor(assessed, option);
    option.reason = notes.empty() ? "Kept has nobody to tell. Add a contact under Connections."
                                  : "They have been told.";
    for (const Note& note : notes) {
      if (!Contains(assessed.unreachable, *note.to->name)) continue;
      option.reason = desk.services.Obstacle(assessed.scene.household, *note.to->via);
      option.service_up = false;
    }
  }
}

}  // namespace

const Option& Assessment::Find(const std::string& option_id) const {
  const auto found = std::ranges::find(options, option_id, &Option::id);
  if (found == options.end())
    throw Error(Fault::kNotFound,
                "There is no option \"{}\" now. prepare_recovery_context lists them.",
                Shorten(option_id, 80));
  return *found;
}

std::vector<std::string> Assessment::TitlesAtRisk() const {
  std::vector<std::string> titles;
  titles.reserve(breaks.size());
  for (const Effect& effect : breaks) titles.push_back(day.Find(effect.id)->title);
  return titles;
}

const Option* Assessment::Backup() const {
  std::vector<Option> untried = options;
  std::erase_if(untried, [](const Option& option) {
    return option.kind == OptionKind::kTell || option.gives_up;
  });
  const auto best = Recommend(untried, means);
  return best ? &Find(*best->option_id) : nullptr;
}

Assessment Assess(Desk& desk, const Scene& scene, Situation situation) {
  Assessment assessed{.scene = scene, .situation = std::move(situation), .day = scene.day};
  assessed.disruption = assessed.situation.disruption;
  assessed.means = MeansOf(desk, scene, assessed.situation);
  for (const std::string& id : assessed.situation.plan_ids)
    assessed.plans.push_back(desk.spine.ledger.GetPlan(scene.household, id));
  for (const Contact& contact : scene.contacts) {
    if (!desk.services.Obstacle(scene.household, *contact.via).empty())
      assessed.unreachable.push_back(*contact.name);
  }
  ApplyLimits(assessed);
  ApplyBookings(assessed);
  ApplyCovers(desk, assessed);
  assessed.breaks = Breaks(assessed.day, assessed.disruption);
  assessed.options = FindOptions(assessed.day, assessed.disruption, assessed.means);
  RequireSomethingToDo(desk, assessed);
  assessed.recommendation = Recommend(assessed.options, assessed.means);
  return assessed;
}

std::optional<Assessment> AssessLatest(Desk& desk, const Scene& scene, const std::string& plan_id) {
  const std::vector<Situation> known = Known(desk, scene);
  if (known.empty()) return std::nullopt;
  const auto planned = std::ranges::find_if(
      known, [&](const Situation& one) { return Contains(one.plan_ids, plan_id); });
  return Assess(desk, scene, planned != known.end() ? *planned : known.back());
}

std::vector<Blocker> Blockers(const Desk& desk, const Scene& scene) {
  std::vector<Blocker> blockers;
  const auto add = [&](Service service, const std::string& reason) {
    const bool is_new = std::ranges::none_of(
        blockers, [&](const Blocker& other) { return *other.reason == reason; });
    if (!reason.empty() && is_new) blockers.push_back({service, reason});
  };
  for (std::size_t i = 0; i < NamesOf(Service{}).size(); ++i)
    add(Service(i), OutageOf(desk, scene, Service(i)));
  for (const Contact& contact : scene.contacts)
    add(Service::kMessages, desk.services.Obstacle(scene.household, *contact.via));
  for (const CalendarState& calendar : scene.calendars)
    add(Service::kCalendar, calendar.standing.problem);
  for (const Reading& reading : desk.records.Readings(scene.household))
    add(reading.service, reading.problem);
  return blockers;
}

}  // namespace kept::recovery
