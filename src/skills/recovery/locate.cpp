#include "recovery/locate.h"

#include "core/error.h"
#include "core/text.h"

namespace kept::recovery {
namespace {

// Someone who reports a hold-up may still be on the way to what began this long ago.
constexpr int kJustBegunMinutes = 15;
constexpr int kJustEndedMinutes = 30;
// With no saved trip, they are taken to have set off just in time for what starts within this.
constexpr int kLongestAssumedTrip = 60;
constexpr int kCancelledMinutes = 24 * 60;

const Commitment* FindNext(const Day& day, Nature nature, const std::string& who) {
  const Commitment* best = nullptr;
  const auto rank = [&](const Commitment& one) {
    return std::pair(!Contains(one.people, who), one.end + kJustEndedMinutes < day.now);
  };
  for (const Commitment& commitment : day.commitments) {
    if (commitment.nature == nature && (best == nullptr || rank(commitment) < rank(*best)))
      best = &commitment;
  }
  return best;
}

// The latest to have begun, so that a meeting wins over the working day around it.
const Commitment* FindMeeting(const Day& day, const std::string& who) {
  const Commitment* meeting = nullptr;
  for (const Commitment& commitment : day.commitments) {
    if (!Contains(commitment.people, who) || commitment.nature != Nature::kPlain) continue;
    const bool is_on = commitment.start <= day.now && commitment.end + kJustEndedMinutes >= day.now;
    // Dinner that began five minutes ago is what they are missing, not what they are in.
    const bool is_missed = meeting != nullptr && commitment.start + kJustBegunMinutes >= day.now &&
                           meeting->end <= commitment.start;
    if (is_on && !is_missed) meeting = &commitment;
  }
  return meeting;
}

const Commitment* SubjectOf(const Day& day, const Delay& delay) {
  if (delay.kind == DisruptionKind::kCommuteDelay) return nullptr;
  if (!delay.subject.empty()) return day.Find(delay.subject);
  if (delay.kind == DisruptionKind::kMeetingOverrun) return FindMeeting(day, delay.who);
  const bool is_delivery = delay.kind == DisruptionKind::kDeliveryLate;
  if (const Commitment* found =
          FindNext(day, is_delivery ? Nature::kDelivery : Nature::kFlight, delay.who))
    return found;
  const std::string_view what = is_delivery ? "delivery" : "flight";
  throw Error(Fault::kNotFound,
              "The calendar shows no {0} in the next day and a half. Add one with \"{0}\" in its "
              "title, or name the event.",
              what)
      .Spoken(fmt::format("I can't find a {} in the calendar.", what));
}

// What they are on the way to. For a child's activity that is the run to it.
const Commitment* GoalOf(const Day& day, const std::string& id, const std::string& who) {
  const Commitment* named = day.Find(id);
  const Commitment* run =
      named != nullptr && !Contains(named->people, who) ? day.Find(id + "-take") : nullptr;
  return run != nullptr ? run : named;
}

// With nothing named, it is their next run, or else whatever they have next.
Situation CannotMake(const Day& day, const Delay& delay, Situation situation) {
  const Commitment* goal = GoalOf(day, delay.subject, delay.who);
  for (const bool only_runs : {true, false}) {
    const auto next = std::ranges::find_if(day.commitments, [&](const Commitment& one) {
      return one.start >= day.now - kJustBegunMinutes &&
             day.zone.DateOf(one.start) == day.zone.DateOf(day.now) &&
             Contains(one.people, delay.who) && (!only_runs || one.nature == Nature::kPickup);
    });
    if (goal == nullptr && delay.subject.empty() && next != day.commitments.end()) goal = &*next;
  }
  if (goal == nullptr)
    throw Error(Fault::kNotFound, "Say what it is that they cannot make.")
        .Coded("unknown_event")
        .At("event")
        .Spoken("What can't you make? I see nothing more for you today.");
  situation.key = fmt::format("cannot {} {}", delay.who, goal->id);
  situation.subject_title = goal->title;
  situation.disruption = {.kind = delay.kind,
                          .held = {delay.who},
                          .subject = goal->id,
                          .since = goal->start,
                          .planned_free = goal->start,
                          .source = delay.source};
  return situation;
}

void HoldOnTheWay(const Day& day, const std::string& who, Disruption& disruption) {
  disruption.since = day.now - kJustBegunMinutes;
  disruption.planned_free = day.now;
  const Commitment* last = nullptr;
  for (const Commitment& commitment : day.commitments) {
    if (!Contains(commitment.people, who)) continue;
    if (commitment.start < disruption.since || commitment.end <= day.now - kJustBegunMinutes) {
      last = &commitment;
      disruption.origin = last->place;
      continue;
    }
    if (last != nullptr && last->end <= commitment.start)
      disruption.planned_free = std::max(day.now, last->end);
    disruption.usual_trip =
        std::clamp(commitment.start - disruption.planned_free, 0, kLongestAssumedTrip);
    return;
  }
}

// They would have set off just in time for it, so it is late by the whole delay.
void HoldBefore(const Day& day, const Commitment& goal, const std::string& who,
                Disruption& disruption) {
  for (const Commitment& earlier : day.commitments) {
    if (earlier.start < goal.start && Contains(earlier.people, who))
      disruption.origin = earlier.place;
  }
  disruption.since = goal.start;
  disruption.planned_free = goal.start - day.roads.Travel(disruption.origin, goal.place, who);
}

void HoldAt(const Day& day, const Commitment& subject, Disruption& disruption) {
  disruption.subject = subject.id;
  disruption.since = subject.start;
  disruption.planned_free = subject.end;
  disruption.origin = subject.place;
  if (disruption.kind != DisruptionKind::kDeliveryLate) return;
  disruption.held = {subject.id};
  for (const Commitment& commitment : day.commitments) {
    if (commitment.needs == subject.id)
      disruption.planned_free = std::min(disruption.planned_free, commitment.start);
  }
}

}  // namespace

Situation Locate(const Day& day, const Delay& delay) {
  Situation situation{.disruption = {.kind = delay.kind,
                                     .held = {delay.who},
                                     .minutes = delay.minutes,
                                     .source = delay.source},
                      .who = delay.who,
                      .reported_by = delay.reported_by,
                      .reported_at = day.now};
  if (delay.kind == DisruptionKind::kCannotMake)
    return CannotMake(day, delay, std::move(situation));
  Disruption& disruption = situation.disruption;
  const Commitment* subject = SubjectOf(day, delay);
  if (subject == nullptr) {
    if (const Commitment* goal =
            delay.is_for_subject ? GoalOf(day, delay.subject, delay.who) : nullptr) {
      HoldBefore(day, *goal, delay.who, disruption);
      situation.subject_title = goal->title;
    } else {
      HoldOnTheWay(day, delay.who, disruption);
    }
    situation.key = "way " + delay.who;
    return situation;
  }
  situation.key = subject->id;
  situation.subject_title = subject->title;
  if (!subject->people.empty() && !Contains(subject->people, delay.who))
    situation.who = subject->people.front();
  // An event that names nobody is every adult's, but only one of them is known to be held in it.
  disruption.held = {situation.who};
  HoldAt(day, *subject, disruption);
  if (delay.kind == DisruptionKind::kFlightCancelled) disruption.minutes = kCancelledMinutes;
  return situation;
}

}  // namespace kept::recovery
