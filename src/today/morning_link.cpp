#include "today/morning_link.h"

#include "core/text.h"
#include "departure/engine/day/casting.h"
#include "departure/engine/morning/choices.h"
#include "recovery/actions/message_action.h"
#include "recovery/locate.h"
#include "recovery/wording/wording.h"

namespace kept::today {
namespace {

// An event that starts later than this after the usual leaving time is no part of the morning.
constexpr int kMorningReachMinutes = 180;

struct Outing {
  const recovery::Commitment* event = nullptr;
  std::string who;
  int travel = 0;

  Minute LeaveAt() const { return event->start - travel; }
  const std::string& Title() const {
    return event->occasion.empty() ? event->title : event->occasion;
  }
};

Minute UsualDeadline(const departure::Day& day) {
  return departure::Day::Fresh(day.routine, day.date, day.zone).state.deadline;
}

int TrafficTo(const recovery::Scene& scene, const recovery::Commitment& event) {
  for (const recovery::Reading& reading : scene.readings) {
    if (reading.event_id == event.id && reading.service == connectors::Service::kTravel)
      return reading.late_minutes;
  }
  return 0;
}

// The event that someone in the routine must set off for first. One with no place is at home.
std::optional<Outing> FirstOuting(const recovery::Scene& scene, const departure::Day& day) {
  const Minute latest = UsualDeadline(day) + kMorningReachMinutes;
  const departure::Morning morning = day.ToMorning();
  std::optional<Outing> first;
  for (const recovery::Commitment& event : scene.day.commitments) {
    if (event.place.empty() || event.place == "home" || event.start <= day.state.start ||
        event.start > latest)
      continue;
    for (const std::string& who : event.people) {
      const std::string name = scene.NameOf(who);
      if (!departure::HasPart(day.routine, name) || day.IsOut(name) || morning.LeavesAt(name))
        continue;
      const Outing outing{
          &event, who, scene.day.roads.Travel("home", event.place, who) + TrafficTo(scene, event)};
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

std::vector<Draft> SayWeAreLate(const recovery::Scene& scene, const std::optional<Outing>& outing,
                                int minutes) {
  const auto is_waiting = [&](const Contact& contact) {
    return outing && Contains(outing->event->waiting, contact.id());
  };
  const bool someone_waits = std::ranges::any_of(scene.contacts, is_waiting);
  const std::string text =
      fmt::format("We'll be {} late{}. Sorry!", recovery::FormatLength(minutes),
                  outing ? " for " + outing->Title() : " this morning");
  std::vector<Draft> drafts;
  for (const Contact& contact : scene.contacts) {
    if (someone_waits ? !is_waiting(contact) : !*contact.everyone) continue;
    drafts.push_back(recovery::DraftMessage(
        contact,
        {.subject = "Running late", .text = text, .lapses_at = scene.now + minutes + 120}));
  }
  return drafts;
}

}  // namespace

BackgroundJob MorningLink::Duty() {
  return {
      .name = "Following the calendar",
      .run =
          [this](const Household& household, const std::stop_token&) {
            if (departure_.weeks().Get(household).week.routines.empty()) return;
            recovery::Scene scene = delays_.scenes.ForKept(household.id);
            HearAboutHolidays(scene);
            AskAboutHolidays(scene);

            if (const auto morning = departure_.mornings().Current(household, {.must_leave = true}))
              FollowTheCalendar(scene, *morning);
            if (const auto morning = departure_.mornings().Current(household, {.must_leave = true}))
              ReportALostMorning(scene, *morning);
          },
      .woken_by = {departure::kSkill, recovery::kSkill, topic::kCalendar, topic::kHousehold,
                   topic::kReceipts},
      .rest = std::chrono::seconds(1)};
}

void MorningLink::FollowTheCalendar(const recovery::Scene& scene,
                                    const departure::Revision& morning) {
  const Household& household = scene.household;
  const departure::Day& day = morning.day;
  if (!*notifier_.GetPreferences(household.id).follow_calendar ||
      scene.IsOffline(connectors::Service::kCalendar) || day.state.deadline <= scene.now)
    return;
  const Minute usual = UsualDeadline(day);
  const auto outing = FirstOuting(scene, day);
  const Minute wanted = outing ? std::min(usual, outing->LeaveAt()) : usual;
  const Json last = memory_.Get(household.id, "deadline");
  const Minute set_before =
      Member(last, "usual") == usual ? last.at("wanted").get<Minute>() : usual;
  if (wanted == set_before) return;
  memory_.Put(household.id, "deadline", {{"usual", usual}, {"wanted", wanted}});
  // A time that an adult chose stands, unless the calendar now needs an earlier one.
  if (wanted == day.state.deadline ||
      (day.state.deadline != set_before && wanted > day.state.deadline))
    return;
  const std::string why =
      wanted == usual
          ? fmt::format("Leave at {} as usual.", scene.Time(usual))
          : fmt::format("Leave at {} on {}: {} is at {}, and {} away.", scene.Time(wanted),
                        household.locale.Weekday(day.date), outing->Title(),
                        scene.Time(outing->event->start), recovery::FormatLength(outing->travel));
  departure_.MoveDeadline(household, day, wanted, why);
  notifier_.Note(household, {.key = "deadline " + FormatDate(day.date),
                             .subject = "A different time to leave",
                             .text = why,
                             .kind = NoticeKind::kCalendar,
                             .until = wanted,
                             .page = "morning"});
}

void MorningLink::ReportALostMorning(recovery::Scene& scene, const departure::Revision& morning) {
  const Household& household = scene.household;
  const departure::Day& day = morning.day;
  // Silence is no sign of lateness, and before the morning begins it can still start earlier.
  if (scene.now < day.state.start || *morning.outlook.refining || morning.action_id.empty() ||
      memory_.Get(household.id, "judged_revision") == morning.number)
    return;
  const auto outing = FirstOuting(scene, day);
  int minutes = MinutesLost(morning);
  if (minutes > 0 && outing)
    minutes = std::max(0, minutes + day.state.deadline - outing->LeaveAt());
  const std::string key = "morning " + FormatDate(day.date);
  delays_.Change(scene, [&] {
    memory_.Put(household.id, "judged_revision", morning.number);
    if (!memory_.PutIfNew(household.id, "minutes_lost", {FormatDate(day.date), minutes})) return;
    if (minutes == 0) {
      delays_.End(scene, key);
      return notifier_.Retract(household.id, key);
    }
    recovery::Situation situation =
        recovery::Locate(scene.day, {.who = outing ? outing->who : household.people.Owner().id,
                                     .minutes = minutes,
                                     .subject = outing ? outing->event->id : "",
                                     .source = "The morning's plan",
                                     .is_for_subject = true});
    situation.key = key;
    delays_.Store(scene, CarriedOn(scene, situation));
    const std::vector<Draft> drafts = SayWeAreLate(scene, outing, minutes);
    notifier_.Note(
        household,
        {.key = key,
         .subject = "The morning is running late",
         .text = fmt::format("Nothing saves this morning: you'll be {} late.",
                             recovery::FormatLength(minutes)),
         .kind = NoticeKind::kUrgent,
         .until = day.state.deadline + minutes,
         .page = "delays",
         .plan_id =
             drafts.empty()
                 ? ""
                 : delays_.ProposeFor(scene, key, "The morning is running late.", drafts).plan_id});
  });
}

}  // namespace kept::today
