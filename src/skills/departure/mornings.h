#pragma once

#include <condition_variable>
#include <set>

#include "core/workers.h"
#include "departure/departure_store.h"
#include "household/settings.h"

namespace kept::departure {

// What a call can afford to wait for. A plan that is not final by then is refined in the
// background.
inline const Effort kQuickEffort{std::chrono::milliseconds(50)};

// Changes a day as of a time.
using DayChange = std::function<void(Day& day, Minute now)>;

// Each household's routines and days: which morning it is, and its stored plan.
// Safe to share between threads.
class Mornings {
 public:
  // `on_change` is told of each new revision and each refined plan, with no lock held.
  Mornings(Database& database, Settings& settings, const Clock& clock,
           std::function<void(const std::string& household)> on_change);
  ~Mornings();

  // The morning that is under way or, once that has closed, the next. Nothing with no routine.
  std::optional<Revision> Current(const std::string& household);
  // Throws Error(kNotFound) instead, saying how to make one.
  Revision Required(const std::string& household);
  std::optional<Revision> NewestOn(const std::string& household, Date date) const;
  std::optional<Revision> MadeBy(const std::string& household, const std::string& action_id) const;
  // Gives the revision again once its plan is final, or as it stands when the time is up.
  Revision AwaitRefined(const std::string& household, Revision revision,
                        std::chrono::milliseconds patience, const std::stop_token& stop);

  const Clock& clock() const { return clock_; }
  // The demo's clock stands still, where its plan begins.
  Minute Now(const std::string& household, const Day& day) const;

  // The revision that a change would make, without its plan. `given_now` stands in for the clock,
  // but nothing is assumed of time that has not really passed.
  Revision Changed(const std::string& household, const Revision& from, const DayChange& change,
                   std::optional<Minute> given_now) const;
  static void AddPlan(Revision& revision, const Revision& from);
  // Stores a change to a date's newest revision, which must be `expected` if that is given.
  Revision Commit(const std::string& household, Date date, std::optional<std::int64_t> expected,
                  const std::string& action_id, const DayChange& change,
                  const std::optional<std::string>& given_now);

  WeekVersion GetWeek(const std::string& household) const;
  std::optional<WeekVersion> WeekMadeBy(const std::string& household,
                                        const std::string& action_id) const;
  // `version` must be numbered one after the newest.
  void SaveWeek(const std::string& household, const std::string& action_id,
                const WeekVersion& version);
  std::vector<Suggestion> Suggestions(const std::string& household) const;

  void ResetDemo();

 private:
  std::optional<Revision> Reconcile(const std::string& household, bool& made);
  Revision Rebased(const std::string& household, const Revision& old, Day fresh) const;
  void Insert(const std::string& household, Revision& revision);
  void RefineLater(const std::string& household, const Revision& revision);
  void Refine(const std::string& household, Date date, std::int64_t number);

  Database& database_;
  Settings& settings_;
  const Clock& clock_;
  const std::function<void(const std::string&)> on_change_;
  std::mutex mutex_;  // held from reading a day's newest revision to storing its next

  std::mutex refining_mutex_;
  std::condition_variable_any refined_;
  std::set<std::pair<std::string, std::int64_t>> refining_;
  std::stop_source closing_;
  Workers refiner_{1};
};

}  // namespace kept::departure
