#pragma once

#include "recovery/commitments.h"
#include "recovery/desk.h"

namespace kept::recovery {

// How far ahead a disruption is traced.
inline constexpr int kHorizonMinutes = 36 * 60;

// One household as it stands now, read once from the store. Nothing here waits for the network.
struct Scene {
  Scene(const Desk& desk, std::string the_household);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const Event* FindEvent(std::string_view id) const;
  // By id, or by words of its title: the first that is not over. Throws Error(kNotFound).
  const Event& EventCalled(const std::string& name) const;
  // "17:30", with the day if it is not today.
  std::string When(Minute minute) const;
  People MemberNames() const;

  const std::string household;
  const Minute now;
  const TimeZone zone;
  const Profile profile;
  const std::vector<HouseholdMember> members;
  const std::vector<Contact> contacts;
  const std::vector<CalendarState> calendars;
  const std::vector<Event> events;
  const EventReader reader;
  const Day day;
};

}  // namespace kept::recovery
