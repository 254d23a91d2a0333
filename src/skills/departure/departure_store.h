#pragma once

#include "departure/engine/day/learning.h"
#include "departure/engine/morning/outlook.h"
#include "store/database.h"

namespace kept::departure {

// A day as it stood after one change, with its plan. Only its plan is ever updated, once, when a
// longer search ends.
struct Revision {
  std::int64_t number = 0;  // rises through all of a household's days, and is never used again
  std::string action_id;    // empty when Kept made it: a new day, or a changed routine
  Day day;
  DayState before;  // what an undo goes back to
  Outlook outlook;
};

struct WeekVersion {
  std::int64_t number = 0;
  Week week;
  std::string time_zone;  // the household's when it was saved
  Cast cast;
};

namespace departure_store {

Schema Tables();

// Returns its number.
std::int64_t InsertRevision(Connection& db, std::string_view household, const Revision& revision);
void UpdateOutlook(Connection& db, std::string_view household, const Revision& revision);
// The newest of a date's revisions of a routine, or of any, up to and including `up_to`.
std::optional<Revision> FindNewest(Connection& db, std::string_view household, Date date,
                                   std::string_view routine,
                                   std::int64_t up_to = std::numeric_limits<std::int64_t>::max());
std::optional<Revision> FindMadeBy(Connection& db, std::string_view household,
                                   std::string_view action_id);
// The newest revision's day, of each routine that someone has changed, from this date on.
std::vector<Day> ListDaysFrom(Connection& db, std::string_view household, Date first);
// How the last few weeks' mornings ended, newest first.
std::vector<PastDay> ListPastDays(Connection& db, std::string_view household);
// Numbers go on rising from the one that stays.
void DeleteDaysExcept(Connection& db, std::string_view household, std::int64_t revision);

void InsertWeek(Connection& db, std::string_view household, std::string_view action_id,
                const WeekVersion& version);
void UpdateCast(Connection& db, std::string_view household, const WeekVersion& version);
std::optional<WeekVersion> FindNewestWeek(
    Connection& db, std::string_view household,
    std::int64_t up_to = std::numeric_limits<std::int64_t>::max());
std::optional<WeekVersion> FindWeekMadeBy(Connection& db, std::string_view household,
                                          std::string_view action_id);

}  // namespace departure_store
}  // namespace kept::departure
