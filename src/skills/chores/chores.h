#pragma once

#include "chores/actions/schedule/schedules.h"
#include "chores/chore.h"
#include "chores/engine/planner.h"
#include "tools/spine.h"

namespace kept::chores {

// The skill that backs up, tidies and checks things. Safe to share between threads.
class Chores {
 public:
  // Adds its kinds of action to the ledger, and its tool, resources and prompts to the catalog.
  // It must outlive their use.
  Chores(const Workshop& shop, Spine& spine, Planner planner, mcp::Catalog& catalog);

  struct Task {
    std::string words;
    std::optional<std::vector<PlannedStep>> steps;  // otherwise planned from the words
    std::optional<Recurrence> recurrence;           // unless the words have one
    std::optional<int> wait_ms;
    Reach reach = Reach::kGranted;
  };
  TaskResult Run(mcp::Call& call, const Task& task);

  Surroundings SurroundingsOf(const std::string& household) const;
  Schedules& schedules() { return schedules_; }

 private:
  TaskResult Propose(mcp::Call& call, const Task& task, const Planned& planned,
                     const std::optional<Recurrence>& recurrence);
  std::vector<Draft> Preview(StepRequest request, const std::string& action);
  Json WithFolderOnDisk(const std::string& household, Json args) const;
  TaskResult Failed(mcp::Call& call, const std::string& task, const Draft& attempt,
                    const Error& error);

  const Workshop shop_;
  Spine& spine_;
  const Planner planner_;
  std::map<std::string, std::shared_ptr<Chore>> chores_;
  Schedules schedules_;
};

void AddFileResources(mcp::Catalog& catalog, const Workshop& shop);
void AddPrompts(mcp::Catalog& catalog, const Workshop& shop);

}  // namespace kept::chores
