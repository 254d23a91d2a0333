#pragma once

#include "agenda/agenda.h"
#include "core/caller.h"
#include "recovery/engine/day.h"
#include "recovery/profile.h"
#include "week/engine/picture.h"

namespace kept::recovery {

// Turns the week's picture into commitments: how each gives, whom to tell, and what the viewer may
// see of it. See docs/recovery.md.
class EventReader {
 public:
  EventReader(const Household& household, const Caller& viewer, const Profile& profile,
              const std::vector<CalendarState>& calendars, const week::Reader& reader);

  // The title of a private event, or of one that is not the viewer's to see, never reaches the
  // engine, and so no plan or message.
  Commitment Read(const week::Entry& entry) const;
  Commitment Read(const Event& event) const { return Read(reader_.Read(event)); }
  Commitment Read(const week::Run& run) const;
  bool IsHidden(const week::Entry& entry) const;
  const EventRule* RuleFor(const Event& event) const;
  // With the runs, the events that take someone's time, and those that another depends on.
  Day DayOf(const week::Picture& picture, Minute from, Minute to) const;

 private:
  Nature NatureOf(const week::Entry& entry, const EventRule& rule) const;
  Texts PeopleOf(const week::Entry& entry, Nature nature) const;

  const Household& household_;
  const Caller& viewer_;
  const Profile& profile_;
  const std::vector<CalendarState>& calendars_;
  const week::Reader& reader_;
  const week::Roster& roster_ = reader_.roster;
};

}  // namespace kept::recovery
