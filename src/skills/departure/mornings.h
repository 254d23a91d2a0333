#pragma once

#include <condition_variable>
#include <set>

#include "core/workers.h"
#include "departure/departure_store.h"
#include "departure/engine/day/turnout.h"
#include "departure/weeks.h"
#include "week/pictures.h"

namespace kept::departure {

// What a call can afford to wait for. A plan that is not final by then is refined in the
// background.
inline const Effort kQuickEffort{std::chrono::milliseconds(50)};

// How far ahead the next morning is looked for.
inline constexpr std::chrono::days kLookAhead{400};

// Everyone has left, or should have long ago.
bool IsOver(const Revision& revision, Minute now);

// Which routine is meant. What is left out is the next.
struct Occasion {
  std::optional<Date> date;
  std::string routine;
  bool must_leave = false;  // and so not bedtime
};

// From a tool's arguments. Throws Error(kInvalid), naming the place, for a date that has passed.
Occasion OccasionOf(const Household& household, const std::optional<std::string>& date,
                    const std::optional<std::string>& routine, const std::string& place);

// Changes a day as of a time.
using DayChange = std::function<void(Day& day, Minute now)>;

// Each household's days: which morning it is, and its stored plan. Call none of it within a
// transaction. Safe to share between threads.
class Mornings {
 public:
  // `on_change` is told of each new revision and each refined plan, with no lock held.
  Mornings(Database& database, Households& households, const Weeks& weeks,
           const week::Pictures& pictures,
           std::function<void(const std::string& household)> on_change);
  ~Mornings();

  // At the time of its morning's story, if its clock stands still.
  Household HouseholdOf(const std::string& id) const { return households_.Get(id, kSkill); }

  // The routine that is under way or, once that has closed, the next. One that nobody leaves from
  // is next only in the hour before it. Nothing with no routine.
  std::optional<Revision> Current(const Household& household, const Occasion& occasion = {});
  // Throws Error(kNotFound) instead, saying how to make one.
  Revision Required(const Household& household, const Occasion& occasion = {});
  // The same day, as it was last stored. This stores nothing, so a dry run may ask.
  std::optional<Day> Coming(const Household& household, const Occasion& occasion = {}) const;
  std::vector<Day> DaysOn(const Household& household, const WeekVersion& version, Date date) const;
  std::optional<Revision> NewestOn(const std::string& household, Date date,
                                   std::string_view routine = "") const;
  std::optional<Revision> MadeBy(const std::string& household, const std::string& action_id) const;
  // Gives the revision again once its plan is final, or as it stands when the time is up.
  Revision AwaitRefined(const std::string& household, Revision revision,
                        std::chrono::milliseconds patience, const std::stop_token& stop);

  // The revision that a change would make, without its plan. `given_now` stands in for the clock,
  // but nothing is assumed of time that has not really passed.
  static Revision WithChange(const Household& household, const Revision& from,
                             const DayChange& change, std::optional<Minute> given_now);
  static void AddPlan(Revision& revision, const Revision& from);
  // Stores a change to a date's newest revision, which must be `expected` if that is given.
  Revision Commit(const std::string& household, Date date, std::string_view routine,
                  std::optional<std::int64_t> expected, const std::string& action_id,
                  const DayChange& change, const std::optional<std::string>& given_now);

  // Forgets every day, and sets a clock that stands still to the start of this date's morning.
  void Restart(const std::string& household_id, Date date);

 private:
  // Shows `take` each day that may be meant, with the others of its date, until it takes one.
  void Search(const Household& household, const Occasion& occasion,
              const std::function<bool(const Day&, std::span<const Day>)>& take) const;
  // Nothing once it is over.
  std::optional<Revision> Reconcile(const Household& household, const Day& fresh,
                                    std::span<const Day> all, bool& made);
  void Insert(const std::string& household, Revision& revision);
  void RefineLater(const std::string& household, const Revision& revision);
  void Refine(const std::string& household, Date date, const std::string& routine,
              std::int64_t number);

  Database& database_;
  Households& households_;
  const Weeks& weeks_;
  const week::Pictures& pictures_;
  const std::function<void(const std::string&)> on_change_;
  std::mutex mutex_;  // held from reading a day's newest revision to storing its next

  std::mutex refining_mutex_;
  std::condition_variable_any refined_;
  std::set<std::pair<std::string, std::int64_t>> refining_;
  std::stop_source closing_;
  Workers refiner_{1};
};

}  // namespace kept::departure
