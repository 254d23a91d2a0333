#pragma once

#include "departure/departure.h"
#include "recovery/delays.h"

namespace kept::today {

// What joins the morning to the calendar. For one thread.
class MorningLink {
 public:
  MorningLink(Database& database, departure::Departure& departure, recovery::Delays& delays,
              week::Facts& facts, const Ledger& ledger, Notifier& notifier)
      : departure_(departure),
        delays_(delays),
        facts_(facts),
        ledger_(ledger),
        notifier_(notifier),
        memory_(database, "today") {}

  BackgroundJob Duty();

 private:
  // The first event, less its travel time, brings the morning's deadline forward.
  void FollowTheCalendar(const recovery::Scene& scene, const departure::Revision& morning);
  // A morning that cannot be saved becomes a delay, with its message ready to approve.
  void ReportALostMorning(recovery::Scene& scene, const departure::Revision& morning);
  // Asks once whether every child's school really is closed. A no makes those days usual.
  void AskAboutHolidays(const recovery::Scene& scene);
  void HearAboutHolidays(const recovery::Scene& scene);

  departure::Departure& departure_;
  recovery::Delays& delays_;
  week::Facts& facts_;
  const Ledger& ledger_;
  Notifier& notifier_;
  Shelf memory_;  // what has been seen or offered already, so that it is offered once
};

}  // namespace kept::today
