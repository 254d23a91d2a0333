#pragma once

#include "chores/chore.h"
#include "chores/planning/planner.h"
#include "tools/spine.h"

namespace kept::chores {

// The skill that backs up, tidies and checks things. Safe to share between threads.
class Chores {
 public:
  // Adds its kinds of action to the ledger, and its tool, resources and prompts to the catalog.
  // It must outlive their use.
  Chores(const Workshop& shop, Spine& spine, const Planner& planner, mcp::Catalog& catalog);

  // With no steps, they are planned from the task's words.
  TaskResult Run(mcp::Call& call, const std::string& task,
                 const std::optional<std::vector<PlannedStep>>& steps,
                 const std::optional<int>& wait_ms, Reach reach = Reach::kGranted);

 private:
  Surroundings SurroundingsOf(const std::string& household) const;
  std::vector<Draft> Preview(StepRequest request, const std::string& action);
  Json WithFolderOnDisk(const std::string& household, Json args) const;
  TaskResult Failed(mcp::Call& call, const std::string& task, const std::string& action,
                    const Error& error);

  const Workshop shop_;
  Spine& spine_;
  const Planner& planner_;
  std::map<std::string, std::shared_ptr<Chore>> chores_;
};

void AddFileResources(mcp::Catalog& catalog, const Workshop& shop);
void AddPrompts(mcp::Catalog& catalog, const Workshop& shop);

}  // namespace kept::chores
