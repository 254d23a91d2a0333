#include "recovery/assessment.h"

#include "core/crypto.h"
#include "core/text.h"
#include "language/times.h"
#include "recovery/actions/booking_action.h"
#include "recovery/drafts.h"

namespace kept::recovery {
namespace {

using connectors::Service;

std::optional<Objection> OutageOf(const Scene& scene, Service service) {
  return scene.IsOffline(service) ? std::optional(Objection{Why::kServiceDown}) : std::nullopt;
}

Means MeansOf(const Scene& scene, const Situation& situation) {
  Means means{situation.budget_cents.value_or(CentsOf(*scene.profile.budget)),
              situation.priority.value_or(*scene.profile.priority)};
  const auto add = [&](const std::string& name, Way way) {
    way.option_id = fmt::format("{}_{}", NameOf(way.kind), Sha256Hex(name).substr(0, 6));
    if (way.name.empty()) way.name = name;
    means.ways.push_back(std::move(way));
  };
  for (const Contact& contact : scene.contacts) {
    if (!*contact.backup) continue;
    add(*contact.name, {.kind = OptionKind::kHandOver,
                        .name = contact.id(),
                        .cost_cents = CentsOf(*contact.cost),
                        .wait_minutes = *contact.minutes_away});
    if (!scene.ObstacleTo(contact.id()).empty())
      means.ways.back().outage = {Why::kUnreachable, contact.id()};
  }
  for (const Ride& ride : *scene.profile.rides) {
    add(*ride.name, {.kind = OptionKind::kRide,
                     .cost_cents = CentsOf(*ride.cost),
                     .wait_minutes = *ride.wait_minutes,
                     .ride_minutes = *ride.minutes,
                     .outage = OutageOf(scene, Service::kRides)});
  }
  // Nothing arrives before it could have set off, so a time of day has one reading.
  const Minute earliest = std::max(situation.reported_at - 60, situation.disruption.since - 6 * 60);
  for (const Offer& offer : situation.offers) {
    add(*offer.label,
        {.kind = OptionKind::kRebook,
         .cost_cents = CentsOf(*offer.cost),
         .arrival = scene.zone.FirstFrom(earliest, ParseTimeOfDay(*offer.arrival, "arrival")),
         .outage = OutageOf(scene, situation.Service())});
  }
  return means;
}

void RuleOut(Means& means, OptionKind kind, const std::string& name, Why why) {
  for (Way& way : means.ways) {
    if (way.kind == kind && way.name == name) way.ruled_out = {why, name};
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
              failed   ? Why::kBookingFailed
              : booked ? Why::kBooked
                       : Why::kBeingBooked);
      if (!booked || booking.kind == OptionKind::kMove) continue;
      Apply({booking.kind, booking.event_id, booking.provider, booking.arrival}, assessed.day,
            assessed.disruption);
      assessed.means.budget_cents =
          std::max(0, assessed.means.budget_cents - static_cast<int>(action.draft.cost_cents));
    }
  }
}

void ApplyCovers(Assessment& assessed) {
  for (const Cover& cover : assessed.scene.covers) {
    if (assessed.day.Find(cover.event_id) == nullptr || cover.called_off) continue;
    if (const std::string helper = cover.CoveredBy();
        !helper.empty() || !cover.collected_by.empty()) {
      assessed.day.HandOver(cover.event_id, helper.empty() ? "someone" : helper);
      continue;
    }
    for (const Ask& ask : cover.asks) {
      RuleOut(assessed.means, OptionKind::kHandOver, ask.contact,
              !ask.was_sent                          ? Why::kNotReached
              : ask.answer == connectors::Reply::kNo ? Why::kRefused
                                                     : Why::kAsked);
    }
  }
}

// Telling is no option with nobody to tell.
void RequireSomethingToDo(Assessment& assessed) {
  for (Option& option : assessed.options) {
    if (option.kind != OptionKind::kTell || !option.IsEligible() ||
        !DraftsFor(assessed, option).empty())
      continue;
    const std::vector<Note> notes = NotesFor(assessed, option);
    option.objection = {notes.empty() ? Why::kNobodyToTell : Why::kTold};
    for (const Note& note : notes) {
      if (assessed.scene.ObstacleTo(note.to->id()).empty()) continue;
      option.objection = {Why::kUnreachable, note.to->id()};
      option.service_up = false;
    }
  }
}

}  // namespace

const Option& Assessment::Find(const std::string& option_id) const {
  const auto found = std::ranges::find(options, option_id, &Option::id);
  if (found == options.end())
    throw Error(Fault::kNotFound, "There is no option \"{}\" now.", Shorten(option_id, 80))
        .Worded("That option is no longer open.")
        .Plain()
        .Hint("prepare_recovery_context lists them.");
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
  return best ? &Find(best->option_id) : nullptr;
}

Service Assessment::ServiceOf(OptionKind kind) const {
  if (kind == OptionKind::kRebook) return situation.Service();
  return kind == OptionKind::kRide   ? Service::kRides
         : kind == OptionKind::kMove ? Service::kCalendar
                                     : Service::kMessages;
}

bool Assessment::MaySee(const Option& option) const {
  return std::ranges::all_of(option.steps, [this](const Step& step) {
    return scene.MaySee(step.commitment.empty() ? disruption.subject : step.commitment);
  });
}

Assessment Assess(const Scene& scene, Situation situation) {
  Assessment assessed{.scene = scene, .situation = std::move(situation), .day = scene.day};
  assessed.disruption = assessed.situation.disruption;
  assessed.means = MeansOf(scene, assessed.situation);
  for (const std::string& id : assessed.situation.plan_ids)
    assessed.plans.push_back(scene.plans.at(id));
  ApplyLimits(assessed);
  ApplyBookings(assessed);
  ApplyCovers(assessed);
  assessed.breaks = Breaks(assessed.day, assessed.disruption);
  assessed.options = FindOptions(assessed.day, assessed.disruption, assessed.means);
  RequireSomethingToDo(assessed);
  assessed.recommendation = Recommend(assessed.options, assessed.means);
  return assessed;
}

std::optional<Assessment> AssessLatest(const Scene& scene, const std::string& plan_id) {
  const std::vector<Situation>& known = scene.known;
  if (known.empty()) return std::nullopt;
  const auto planned = std::ranges::find_if(
      known, [&](const Situation& one) { return Contains(one.plan_ids, plan_id); });
  return Assess(scene, planned != known.end() ? *planned : known.back());
}

std::vector<Blocker> Blockers(const Scene& scene) {
  std::vector<Blocker> blockers;
  const auto add = [&](Service service, const std::string& reason) {
    const bool is_new = std::ranges::none_of(
        blockers, [&](const Blocker& other) { return *other.reason == reason; });
    if (!reason.empty() && is_new) blockers.push_back({service, reason});
  };
  // What a service said may name a path or a flight.
  const auto add_problem = [&](Service service, const std::string& problem) {
    add(service, problem.empty() || scene.viewer.IsAdult()
                     ? problem
                     : "A service can't be reached just now.");
  };
  for (const Service service : scene.offline) add(service, connectors::OfflineMessage(service));
  for (const Contact& contact : scene.contacts)
    add(Service::kMessages, scene.ObstacleTo(contact.id()));
  for (const CalendarState& calendar : scene.calendars)
    add_problem(Service::kCalendar, calendar.standing.problem);
  for (const Reading& reading : scene.readings) add_problem(reading.service, reading.problem);
  return blockers;
}

}  // namespace kept::recovery
