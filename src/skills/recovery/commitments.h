#pragma once

#include "agenda/agenda.h"
#include "core/caller.h"
#include "language/words.h"
#include "recovery/profile.h"

namespace kept::recovery {

// Reads an event as a commitment: whose it is, where, and how it gives. See docs/recovery.md.
class EventReader {
 public:
  EventReader(const Household& household, const Caller& viewer, const Profile& profile,
              const std::vector<CalendarState>& calendars);

  // The title of a private event, or of one that is not the viewer's to see, never reaches the
  // engine, and so no plan or message.
  Commitment Read(const Event& event) const;
  const EventRule* RuleFor(const Event& event) const { return RuleFor(Words(event.title)); }

  // With those events that take someone's time, or that another depends on.
  Day DayOf(const std::vector<Event>& events, Minute now) const;

 private:
  const EventRule* RuleFor(const Words& title) const;
  std::string PlaceOf(const Event& event, const EventRule& rule, bool is_meal) const;
  Nature NatureOf(const Words& title, const EventRule& rule) const;
  bool IsAChildsRun(const Words& title) const;
  Texts NamedIn(const Event& event, const EventRule& rule) const;
  Texts PeopleOf(Texts named, const Texts& owners, Nature nature) const;
  bool MaySee(const Commitment& commitment, const Words& title, const Texts& named,
              const Texts& owners) const;

  const Profile& profile_;
  const Caller& viewer_;
  const std::vector<CalendarState>& calendars_;
  TimeZone zone_;

  Texts adults_;
  Texts children_;
  std::vector<std::pair<Words, std::string>> ids_by_name_;  // with their other names
  std::vector<Words> rule_matches_;
  std::vector<std::pair<Words, std::string>> place_keys_;  // by name and by address
};

}  // namespace kept::recovery
