#include "recovery/scene.h"

#include "core/text.h"

namespace kept::recovery {
namespace {

// Far enough back to know where everyone is.
constexpr int kLookBackMinutes = 6 * 60;

Day WithoutSchoolOnDaysOff(const Desk& desk, const std::string& household, Day day) {
  std::erase_if(day.commitments, [&](const Commitment& commitment) {
    return commitment.nature == Nature::kPickup && desk.is_day_off &&
           Words(commitment.title + " " + commitment.place).Has("school") &&
           desk.is_day_off(household, day.zone.DateOf(commitment.start));
  });
  return day;
}

}  // namespace

Scene::Scene(const Desk& desk, std::string the_household)
    : household(std::move(the_household)),
      now(desk.Now(household)),
      zone(desk.Zone(household)),
      profile(desk.records.GetProfile(household)),
      members(desk.spine.households.members.List(household)),
      contacts(desk.contacts.List(household)),
      calendars(desk.agenda.Calendars(household)),
      events(desk.agenda.Between(household, now - kLookBackMinutes, now + kHorizonMinutes)),
      reader(profile, members, calendars, zone),
      day(WithoutSchoolOnDaysOff(desk, household, reader.DayOf(events, now))) {}

const Event* Scene::FindEvent(std::string_view id) const {
  const auto found = std::ranges::find(events, id, &Event::id);
  return found == events.end() ? nullptr : &*found;
}

const Event& Scene::EventCalled(const std::string& name) const {
  const Event* found = FindEvent(name);
  if (found != nullptr) return *found;
  for (const Event& event : events) {
    if (!Words(event.title).Has(name)) continue;
    found = &event;
    // One that has just ended on paper may be the one that is running late.
    if (event.end + 60 >= now) break;
  }
  if (found == nullptr)
    throw Error(
        Fault::kNotFound,
        "Nothing in the next day and a half is called \"{}\". get_calendar_events lists what is.",
        Shorten(name, 80))
        .Spoken("I can't find that in the calendar.");
  return *found;
}

std::string Scene::When(Minute minute) const {
  const Date date = zone.DateOf(minute);
  return date == zone.DateOf(now) ? zone.Format(minute)
                                  : fmt::format("{} {}", FormatDay(date), zone.Format(minute));
}

People Scene::MemberNames() const {
  People names;
  for (const HouseholdMember& member : members) {
    if (member.role != Role::kScreen) names.push_back(member.name);
  }
  return names;
}

}  // namespace kept::recovery
