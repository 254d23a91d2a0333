#pragma once

#include "core/repeater.h"
#include "recovery/desk.h"
#include "recovery/watch.h"

namespace kept::recovery {

inline constexpr const char* kSkill = "recovery";

// The skill that traces what a delay puts at risk, and fixes it. Safe to share between threads.
class Recovery {
 public:
  // Adds its kinds of action to the ledger, and its tools and resource to the catalog. It must
  // outlive their use.
  Recovery(Database& database, Spine& spine, connectors::Services& services, Agenda& agenda,
           Contacts& contacts, Notifier& notifier, const Clock& clock, const OnChange& on_change,
           mcp::Catalog& catalog);

  // Begins to sync the calendars, watch, and listen for answers. `period` replaces the usual ones.
  void StartBackground(std::optional<std::chrono::milliseconds> period);
  void StopBackground();

  Desk& desk() { return desk_; }

 private:
  Desk desk_;
  Watch watch_{desk_};
  double pace_ = 1;
  Repeater watcher_;
  Repeater syncer_;
  Repeater follower_;
};

// The scene of the caller's household, with the demo set up if that is theirs.
Scene SceneFor(Desk& desk, const mcp::Call& call);

void AddContextTools(mcp::Catalog& catalog, Desk& desk);
void AddStatusTools(mcp::Catalog& catalog, Desk& desk);
void AddProposalTools(mcp::Catalog& catalog, Desk& desk);
void AddCalendarTools(mcp::Catalog& catalog, Desk& desk);
void AddAlternativesTool(mcp::Catalog& catalog, Desk& desk);
void AddProfileTools(mcp::Catalog& catalog, Desk& desk);

}  // namespace kept::recovery
