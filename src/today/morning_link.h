#pragma once

#include "departure/departure.h"
#include "recovery/delays.h"

namespace kept::today {

// What joins the morning to the calendar. For one thread.
class MorningLink {
 public:
  MorningLink(Database& database, departure::Departure& departure, recovery::Delays& delays,
              const Agenda& agenda, Notifier& notifier)
      : departure_(departure),
        delays_(delays),
        agenda_(agenda),
        notifier_(notifier),
        memory_(database, "today") {}

  BackgroundJob Duty();

 private:
  // The first event, less its travel time, brings the morning's deadline forward.
  void FollowTheCalendar(const recovery::Scene& scene, const departure::Revision& morning);
  // A morning that cannot be saved becomes a delay, with its message ready to approve.
  void ReportALostMorning(recovery::Scene& scene, const departure::Revision& morning);
  void AskAboutHolidays(const recovery::Scene& scene);

  departure::Departure& departure_;
  recovery::Delays& delays_;
  const Agenda& agenda_;
  Notifier& notifier_;
  Shelf memory_;  // what has been seen or offered already, so that it is offered once
};

}  // namespace kept::today
