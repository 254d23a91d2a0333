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
  for (const std::string& adult : scene.picture.reader->roster.adults) {
    const Contact* contact = FindContact(scene.contacts, adult);
    add(scene.NameOf(adult), {.kind = OptionKind::kHandOver,
                              .name = adult,
                              .wait_minutes = contact != nullptr ? *contact->minutes_away : 0,
                              .is_adult = true});
  }
  for (const Contact& contact : scene.contacts) {
    if (!*contact.backup || scene.picture.reader->roster.IsAdult(contact.id())) continue;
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

void ApplyLimits(const Situation& situation, Assessment& assessed) {
  const std::vector<Effect> reached =
      situation.deadline ? Trace(assessed.day, situation.disruption) : std::vector<Effect>();
  for (Commitment& commitment : assessed.day.commitments) {
    if (!reached.empty() && commitment.id == reached.front().id)
      commitment.deadline = situation.deadline;
    if (commitment.flexibility == Flexibility::kProtected &&
        Contains(situation.let_go, commitment.id))
      commitment.flexibility = Flexibility::kFixed;
  }
}

// Only a confirmed booking changes the day. One that failed, or is under way, is not offered again.
void ApplyBookings(const Situation& situation, Disruption& disruption, Assessment& assessed) {
  for (const std::string& plan_id : situation.plan_ids) {
    for (const Action& action : assessed.scene.plans.at(plan_id).actions) {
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
            disruption);
      assessed.means.budget_cents =
          std::max(0, assessed.means.budget_cents - static_cast<int>(action.draft.cost_cents));
    }
  }
}

// Empty when nothing bars them from it.
std::optional<Why> BarTo(const Scene& scene, const Way& way, const Commitment& pickup) {
  if (const week::Followed* followed = scene.CoverOf(pickup.id)) {
    const week::Cover& cover = followed->cover;
    if (Contains(cover.refused, way.name)) return Why::kRefused;
    if (const week::Ask* asked = cover.Current(way.name); asked != nullptr && cover.Awaits(*asked))
      return Why::kAsked;
  }
  const bool is_out = way.is_adult ? !Contains(pickup.free_adults, way.name)
                                   : scene.picture.DayOf(way.name, scene.zone.DateOf(pickup.start))
                                         .IsGoneAt(pickup.start, pickup.end);
  return is_out ? std::optional(Why::kHelperAway) : std::nullopt;
}

void ApplyCovers(Assessment& assessed) {
  for (const week::Followed& followed : assessed.scene.covers) {
    const week::Cover& cover = followed.cover;
    if (assessed.day.Find(cover.run) == nullptr) continue;
    if (!cover.on.empty() || !cover.collected_by.empty())
      assessed.day.HandOver(cover.run, cover.collected_by.empty() ? cover.on : "someone");
    for (const week::Ask& ask : cover.asks) {
      if (!ask.was_sent && ask.is_current) assessed.unreached.push_back(ask.person);
    }
  }
}

void BarHelpers(Assessment& assessed) {
  for (const Effect& effect : assessed.breaks) {
    const Commitment& pickup = *assessed.day.Find(effect.id);
    for (Way& way : assessed.means.ways) {
      if (pickup.nature != Nature::kPickup || way.kind != OptionKind::kHandOver) continue;
      if (const auto why = BarTo(assessed.scene, way, pickup))
        way.barred[pickup.id] = {*why, way.name};
    }
  }
}

// With its limits and confirmed bookings, and those of the `others`.
Assessment Begun(const Scene& scene, Situation situation, const std::vector<Situation>& others) {
  Assessment assessed{.scene = scene, .situation = std::move(situation), .day = scene.day};
  assessed.disruption = assessed.situation.disruption;
  assessed.means = MeansOf(scene, assessed.situation);
  for (const Situation& other : others) {
    if (other.key == assessed.situation.key) continue;
    for (const std::string& id : other.plan_ids) assessed.plans.push_back(scene.plans.at(id));
    ApplyLimits(other, assessed);
    ApplyBookings(other, assessed.disruption.others.emplace_back(other.disruption), assessed);
  }
  for (const std::string& id : assessed.situation.plan_ids)
    assessed.plans.push_back(scene.plans.at(id));
  ApplyLimits(assessed.situation, assessed);
  ApplyBookings(assessed.situation, assessed.disruption, assessed);
  return assessed;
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
  for (const Effect& effect : breaks) {
    const Commitment& hit = *day.Find(effect.id);
    titles.insert(hit.is_unstaffed ? titles.begin() : titles.end(), hit.title);
  }
  return titles;
}

const Option* Assessment::Backup() const {
  std::vector<Option> untried = options;
  std::erase_if(untried, [this](const Option& option) {
    return option.kind == OptionKind::kTell ||
           (option.gives_up && option.kind != OptionKind::kHandOver) ||
           Contains(unreached, option.subject);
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

Assessment AssessAlone(const Scene& scene, Situation situation) {
  Assessment assessed = Begun(scene, std::move(situation), {});
  ApplyCovers(assessed);
  assessed.breaks = Breaks(assessed.day, assessed.disruption);
  return assessed;
}

bool BreaksUncovered(const Scene& scene, const std::string& run_id) {
  const Assessment assessed = Begun(scene, scene.known.back(), scene.known);
  const std::vector<Effect> effects = Trace(assessed.day, assessed.disruption);
  const Effect* effect = FindEffect(effects, run_id);
  return effect != nullptr && effect->breaks;
}

Assessment Assess(const Scene& scene, Situation situation) {
  Assessment assessed = Begun(scene, std::move(situation), scene.known);
  ApplyCovers(assessed);
  assessed.breaks = Breaks(assessed.day, assessed.disruption);
  BarHelpers(assessed);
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
