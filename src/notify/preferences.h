#pragma once

#include "core/binding.h"
#include "core/time_zone.h"
#include "language/times.h"

namespace kept {

// An urgent notice is of an uncovered person or a deadline, and always gets through. A quiet one is
// only shown on the page.
enum class NoticeKind {
  kUrgent,
  kQuiet,
  kDelay,
  kApproval,
  kBackup,
  kLeave,
  kCalendar,
  kWeek,
  kRecording
};
constexpr auto NamesOf(NoticeKind) {
  return Names("urgent", "quiet", "delay", "approval", "backup", "leave", "calendar", "week",
               "recording");
}

struct Preferences {
  Defaulted<std::string, "When quiet hours begin, as HH:MM.", 1, 10> quiet_from = "21:30";
  Defaulted<std::string, "When they end.", 1, 10> quiet_until = "06:30";
  Defaulted<int, "For each adult, urgent ones aside.", 0, 100> daily_pushes = 3;
  Defaulted<std::vector<NoticeKind>, "Kinds that reach no phone.", 0, 10> muted;
  Defaulted<bool, "The board shows a plain countdown."> countdown;
  Defaulted<bool, "The first page no longer offers setting up."> setup_done;
  Defaulted<bool, "The first event may bring the morning's deadline forward."> follow_calendar =
      true;

  bool IsQuietAt(int time_of_day) const {
    const int from = ParseTimeOfDay(*quiet_from, "quiet_from");
    const int until = ParseTimeOfDay(*quiet_until, "quiet_until");
    return from <= until ? time_of_day >= from && time_of_day < until
                         : time_of_day >= from || time_of_day < until;
  }
};
BOOST_DESCRIBE_STRUCT(Preferences, (),
                      (quiet_from, quiet_until, daily_pushes, muted, countdown, setup_done,
                       follow_calendar))

}  // namespace kept
