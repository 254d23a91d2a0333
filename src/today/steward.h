#pragma once

#include "agenda/agenda.h"
#include "notify/notifier.h"
#include "tools/skill.h"

namespace kept::today {

// The background work that is no one skill's: syncing calendars, asking for approvals, pushing
// notices, and owning up to having been off.
class Steward {
 public:
  Steward(Database& database, const Ledger& ledger, Credentials& credentials, Agenda& agenda,
          Notifier& notifier)
      : ledger_(ledger),
        credentials_(credentials),
        agenda_(agenda),
        notifier_(notifier),
        memory_(database, "today") {}

  std::vector<BackgroundJob> Duties();
  // Once its jobs have stopped.
  void NoteOrderlyStop(const Household& household);

 private:
  // For what was proposed, or wished for, by someone who cannot approve it.
  void AskForApprovals(const Household& household);
  void NoteAlive(const Household& household);

  const Ledger& ledger_;
  Credentials& credentials_;
  Agenda& agenda_;
  Notifier& notifier_;
  Shelf memory_;
  std::set<std::string> served_;  // the households, since this process began
};

}  // namespace kept::today
