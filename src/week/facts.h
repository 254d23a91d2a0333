#pragma once

#include "core/changes.h"
#include "store/database.h"
#include "week/engine/cover.h"
#include "week/engine/givens.h"

namespace kept::week {

// Announced whenever a fact is added.
inline constexpr Topic kTopic = "week";

// "It's fine."
struct Dismissal {
  std::string problem;
};
BOOST_DESCRIBE_STRUCT(Dismissal, (), (problem))

struct Reminder {
  std::string id;
  std::string person;
  Minute at = 0;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Reminder, (), (id, person, at, text))

// What one action adds.
struct Additions {
  Defaulted<std::vector<SaidDays>, "Days."> days;
  Defaulted<std::vector<Lesson>, "Readings."> lessons;
  Defaulted<std::vector<Dismissal>, "Problems."> dismissals;
  Defaulted<std::vector<Reminder>, "Reminders."> reminders;
  Defaulted<std::vector<CoverFact>, "Runs."> covers;
  Defaulted<Texts, "Ids of actions whose facts no longer count."> undoes;
};
BOOST_DESCRIBE_STRUCT(Additions, (), (days, lessons, dismissals, reminders, covers, undoes))

// All that people have said of the week, and all that has happened to each run's cover. It is only
// ever added to, and its order is that of adding. Each call joins the caller's transaction. Safe to
// share between threads.
class Facts {
 public:
  Facts(Database& database, OnChange on_change)
      : database_(database), on_change_(std::move(on_change)) {}

  static Schema Tables();

  void Add(const std::string& household, const std::string& action_id, const Additions& additions);
  void Add(const std::string& household, const CoverFact& fact);
  bool HasFrom(const std::string& household, const std::string& action_id) const;

  // Those that have not been undone, and concern a time from `since` on.
  std::vector<SaidDays> Days(const std::string& household, Minute since) const;
  std::vector<Lesson> Lessons(const std::string& household) const;
  Texts Dismissed(const std::string& household, Minute since) const;
  std::vector<Reminder> Reminders(const std::string& household, Minute since) const;
  std::map<std::string, std::vector<CoverFact>> Covers(const std::string& household,
                                                       Minute since) const;
  std::vector<CoverFact> OfRun(const std::string& household, const std::string& run) const;

  // Those that concern only times before this.
  void Forget(const std::string& household, Minute before);
  void Clear(const std::string& household);

 private:
  Database& database_;
  OnChange on_change_;
};

}  // namespace kept::week
