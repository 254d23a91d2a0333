#include "core/text.h"
#include "departure/engine/morning/choices.h"
#include "recovery/actions/message_action.h"
#include "recovery/engine/recommend.h"
#include "recovery/locate.h"
#include "recovery/report.h"
#include "today/duties.h"

namespace kept::today {
namespace {

// An event that starts later than this after the usual leaving time is no part of the morning.
constexpr int kMorningReachMinutes = 180;

struct Outing {
  const recovery::Commitment* event = nullptr;
  std::string who;
  int travel = 0;

  Minute LeaveAt() const { return event->start - travel; }
};

Minute UsualDeadline(const departure::Day& day) {
  return departure::Day::Fresh(day.routine, day.date, day.zone).state.deadline;
}

int TrafficTo(const Round& round, const recovery::Commitment& event) {
  for (const recovery::Reading& reading : round.home.desk.records.Readings(round.household())) {
    if (reading.event_id == event.id && reading.service == connectors::Service::kTravel)
      return reading.late_minutes;
  }
  return 0;
}

// The event that someone in the routine must set off for first. One with no place is at home.
std::optional<Outing> FirstOuting(const Round& round, const departure::Day& day) {
  const Minute latest = UsualDeadline(day) + kMorningReachMinutes;
  std::optional<Outing> first;
  for (const recovery::Commitment& event : round.scene.day.commitments) {
    if (event.place.empty() || event.place == "home" || event.start <= day.state.start ||
        event.start > latest)
      continue;
    for (const std::string& who : event.people) {
      if (std::ranges::count(*day.routine.people, FoldCase(who), FoldCase) == 0) continue;
      const Outing outing{
          &event, who, round.scene.day.Travel("home", event.place, who) + TrafficTo(round, event)};
      if (outing.LeaveAt() > day.state.start && (!first || outing.LeaveAt() < first->LeaveAt()))
        first = outing;
    }
  }
  return first;
}

// How late everyone will leave, once no choice is on time.
int MinutesLost(const departure::Revision& morning) {
  const departure::Outlook& outlook = morning.outlook;
  if (outlook.HasPlan() || *outlook.way_out || !*outlook.buffer_minutes || morning.day.state.left)
    return 0;
  const departure::Morning left = morning.day.ToMorning();
  const auto choices =
      departure::RecoveryChoices({left, outlook, outlook.Followed()}, {std::chrono::seconds(1)});
  const bool can_be_saved =
      std::ranges::any_of(choices, [](const auto& choice) { return *choice.on_time; });
  return can_be_saved ? 0 : -**outlook.buffer_minutes;
}

std::vector<Draft> SayWeAreLate(const Round& round, const std::optional<Outing>& outing,
                                int minutes) {
  const auto is_waiting = [&](const Contact& contact) {
    return outing &&
           std::ranges::count(outing->event->waiting, FoldCase(*contact.name), FoldCase) > 0;
  };
  const bool someone_waits = std::ranges::any_of(round.scene.contacts, is_waiting);
  const std::string text =
      fmt::format("We'll be {} late{}. Sorry!", recovery::FormatLength(minutes),
                  outing ? " for " + outing->event->title : " this morning");
  std::vector<Draft> drafts;
  for (const Contact& contact : round.scene.contacts) {
    if (someone_waits ? !is_waiting(contact) : !*contact.everyone) continue;
    drafts.push_back(recovery::DraftMessage(
        contact,
        {.subject = "Running late", .text = text, .lapses_at = round.scene.now + minutes + 120}));
  }
  return drafts;
}

}  // namespace

void FollowTheCalendar(const Round& round) {
  Home& home = round.home;
  if (!*home.desk.notifier.GetPreferences(round.household()).follow_calendar ||
      home.desk.services.IsOffline(round.household(), connectors::Service::kCalendar))
    return;
  const std::scoped_lock lock(home.departure.reporting);
  const auto morning = home.departure.mornings.Current(round.household());
  if (!morning || morning->day.state.deadline <= round.scene.now) return;
  const departure::Day& day = morning->day;
  const Minute usual = UsualDeadline(day);
  const auto outing = FirstOuting(round, day);
  const Minute wanted = outing ? std::min(usual, outing->LeaveAt()) : usual;
  const Json last = home.memory.Get(round.household(), "deadline");
  const Minute set_before =
      Member(last, "usual") == usual ? last.at("wanted").get<Minute>() : usual;
  if (wanted == set_before) return;
  home.memory.Put(round.household(), "deadline", {{"usual", usual}, {"wanted", wanted}});
  // A time that an adult chose stands, unless the calendar now needs an earlier one.
  if (wanted == day.state.deadline ||
      (day.state.deadline != set_before && wanted > day.state.deadline))
    return;
  Draft draft = home.departure.days
                    ->Preview(round.household(), *morning, {.deadline = day.zone.Format(wanted)})
                    .draft;
  draft.needs_approval = false;
  const std::string why =
      wanted == usual ? fmt::format("Leave at {} as usual.", day.zone.Spoken(usual))
                      : fmt::format("Leave at {} on {}: {} is at {}, and {} away.",
                                    day.zone.Spoken(wanted), WeekdayName(day.date),
                                    outing->event->title, day.zone.Spoken(outing->event->start),
                                    recovery::FormatLength(outing->travel));
  home.spine.ledger.Propose(KeptItself(round.household()), why, {draft});
  round.Tell({.key = "deadline " + FormatDate(day.date),
              .subject = "A different time to leave",
              .text = why,
              .kind = NoticeKind::kCalendar,
              .until = wanted,
              .page = "morning"});
}

void ReportALostMorning(const Round& round) {
  recovery::Desk& desk = round.home.desk;
  const recovery::Scene& scene = round.scene;
  const auto morning = round.home.departure.mornings.Current(scene.household);
  // Silence is no sign of lateness, and before the morning begins it can still start earlier.
  if (!morning || scene.now < morning->day.state.start || *morning->outlook.refining ||
      morning->action_id.empty() || !round.IsNew("judged_revision", morning->number))
    return;
  const departure::Day& day = morning->day;
  const auto outing = FirstOuting(round, day);
  int minutes = MinutesLost(*morning);
  if (minutes > 0 && outing)
    minutes = std::max(0, minutes + day.state.deadline - outing->LeaveAt());
  if (!round.IsNew("minutes_lost", {FormatDate(day.date), minutes})) return;

  const std::string key = "morning " + FormatDate(day.date);
  std::unique_lock lock(desk.planning);
  if (minutes == 0) {
    for (const recovery::Situation& situation :
         desk.records.Situations(scene.household, scene.now)) {
      if (situation.key == key) recovery::End(desk, scene.household, situation);
    }
    return desk.notifier.Retract(scene.household, key);
  }
  recovery::Situation situation =
      recovery::Locate(scene.day, {.who = outing ? outing->who : scene.MemberNames().front(),
                                   .minutes = minutes,
                                   .subject = outing ? outing->event->id : "",
                                   .source = "The morning's plan",
                                   .is_for_subject = true});
  situation.key = key;
  situation = recovery::Update(desk, scene, std::move(situation));
  std::string plan_id;
  if (std::vector<Draft> drafts = SayWeAreLate(round, outing, minutes); !drafts.empty()) {
    plan_id =
        desk.spine.ledger
            .Propose(KeptItself(scene.household), "The morning is running late.", std::move(drafts))
            .plan_id;
    situation.plan_ids.push_back(plan_id);
    desk.records.PutSituation(scene.household, situation, false);
  }
  lock.unlock();
  round.Tell({.key = key,
              .subject = "The morning is running late",
              .text = fmt::format("Nothing saves this morning: you'll be {} late.",
                                  recovery::FormatLength(minutes)),
              .kind = NoticeKind::kUrgent,
              .until = day.state.deadline + minutes,
              .page = "delays",
              .plan_id = plan_id});
}

}  // namespace kept::today
