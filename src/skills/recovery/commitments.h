#pragma once

#include "agenda/agenda.h"
#include "language/words.h"
#include "recovery/profile.h"

namespace kept::recovery {

// Reads an event as a commitment: whose it is, where, and how it gives. See docs/recovery.md.
class EventReader {
 public:
  EventReader(const Profile& profile, const std::vector<HouseholdMember>& members,
              const std::vector<CalendarState>& calendars, TimeZone zone);

  // A private event's title never reaches the engine, and so no plan or message.
  Commitment Read(const Event& event) const;
  const EventRule* RuleFor(const Event& event) const { return RuleFor(Words(event.title)); }

  // With those events that take someone's time, or that another depends on.
  Day DayOf(const std::vector<Event>& events, Minute now) const;

 private:
  const EventRule* RuleFor(const Words& title) const;
  std::string PlaceOf(const Event& event, const EventRule& rule, bool is_meal) const;
  People PeopleOf(const Event& event, const EventRule& rule, const CalendarState* calendar,
                  Nature nature) const;

  const Profile& profile_;
  const std::vector<HouseholdMember>& members_;
  const std::vector<CalendarState>& calendars_;
  TimeZone zone_;
  std::vector<Words> member_names_;
  std::vector<Words> rule_matches_;
  std::vector<std::pair<Words, std::string>> place_keys_;  // by name and by address
};

}  // namespace kept::recovery
