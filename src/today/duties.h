#pragma once

// What Kept does unasked for the real household. Each looks at how things stand, and may be run
// any number of times.

#include <set>

#include "recovery/scene.h"
#include "today/home.h"

namespace kept::today {

struct Round {
  Home& home;
  const recovery::Scene& scene;
  const std::stop_token& stop;

  const std::string& household() const { return scene.household; }
  // True the first time that `what` is seen with this value.
  bool IsNew(std::string_view what, const Json& value) const {
    if (home.memory.Get(household(), what) == value) return false;
    home.memory.Put(household(), what, value);
    return true;
  }
  void Tell(Notice notice) const {
    notice.at = scene.now;
    home.desk.notifier.Once(household(), std::move(notice), stop);
  }
};

// The first event, less its travel time, brings the morning's deadline forward.
void FollowTheCalendar(const Round& round);
// A morning that cannot be saved becomes a delay, with its message ready to approve.
void ReportALostMorning(const Round& round);

void RemindToLeave(const Round& round);
void OfferACountdown(const Round& round);
void AskAboutHolidays(const Round& round);
void TellOfMissedChores(const Round& round);
// For what was proposed, or wished for, by someone who cannot approve it.
void AskForApprovals(const Round& round, const std::set<std::string>& wished_for);

}  // namespace kept::today
