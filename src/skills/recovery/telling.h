#pragma once

#include "notify/notifier.h"
#include "recovery/scene.h"
#include "store/documents.h"

namespace kept::recovery {

// Tells the adults of the week's problems: in Sunday's digest, once when one appears, and again the
// evening before. For one thread.
class Telling {
 public:
  Telling(Database& database, const Scenes& scenes, const Agenda& agenda, week::Facts& facts,
          Ledger& ledger, Notifier& notifier)
      : database_(database),
        scenes_(scenes),
        agenda_(agenda),
        facts_(facts),
        ledger_(ledger),
        notifier_(notifier),
        told_(database, "week_told") {}

  // `watch` looks first, at the same events, so that a slip is told as a delay and not also as a
  // problem.
  void Look(const std::string& household_id, const std::function<void()>& watch);
  void Remind(const Household& household);

  // What has been said of one problem.
  struct Said {
    std::string problem;
    std::optional<Minute> at;  // nothing while it waits for a digest
    std::string notice;        // its key
    std::string plan_id;       // of what Kept proposed with it
    Texts runs;
  };
  struct Memory {
    Minute digest = 0;  // when the last was due
    std::vector<Said> said;
  };

 private:
  using Problems = std::vector<const week::Problem*>;

  void Tell(const Scene& scene, const Problems& problems, const std::string& subject,
            Memory& memory);

  // Unless it was so late in appearing that telling of it was the last call.
  void RaiseLastCalls(const Scene& scene, const week::Problem& problem, Minute told_at);
  // Takes back what was said and proposed of a problem that is no longer open.
  void TakeBack(const std::string& household, const Said& said, const Memory& memory);

  Database& database_;
  const Scenes& scenes_;
  const Agenda& agenda_;
  week::Facts& facts_;
  Ledger& ledger_;
  Notifier& notifier_;
  Documents<Memory> told_;
};
BOOST_DESCRIBE_STRUCT(Telling::Said, (), (problem, at, notice, plan_id, runs))
BOOST_DESCRIBE_STRUCT(Telling::Memory, (), (digest, said))

}  // namespace kept::recovery
