#pragma once

#include <string>
#include <vector>

#include "core/binding.h"
#include "core/time_zone.h"
#include "household/records.h"
#include "mcp/call.h"

namespace kept::chores {

// What a planner may know of the household.
struct Surroundings {
  struct PastBackup {
    std::string source;
    std::string destination;
  };
  std::vector<Folder> granted;
  std::vector<Folder> below;        // directly inside a granted folder, whose id they have
  std::vector<PastBackup> backups;  // most recent first
  std::vector<std::string> empty;   // granted folders with nothing in them
  Date today;
};

// Besides the executors, a plan may ask for these, which act on earlier work.
inline constexpr const char* kUndoLast = "undo";
inline constexpr const char* kCheckBackup = "check_backup";

struct PlannedStep {
  std::string action;
  Json args;
};
BOOST_DESCRIBE_STRUCT(PlannedStep, (), (action, args))

// Plans all of a task or none of it, by fixed phrases. It guesses nothing, so a negation or an
// exception matches no phrase. Throws Error, saying what was not understood.
std::vector<PlannedStep> PlanByRules(const std::string& task, const Surroundings& surroundings);

struct Planned {
  std::vector<PlannedStep> steps;
  std::string model;  // that planned them; empty for the rules
};

// Turns plain words into steps. They are validated like any client's, and can only propose.
// Throws Error.
using Planner =
    std::function<Planned(const mcp::Call& call, const std::string& task,
                          const Surroundings& surroundings, std::optional<int> wait_ms)>;

// Steps as a client or a model writes them. Throws Error(kInvalid).
std::vector<PlannedStep> ReadSteps(const Json& steps);
// The executors and their arguments, for whoever writes steps.
inline constexpr Literal kStepGuide =
    "file_backup(source_dir, dest_dir or disk, new_disk?), file_restore(name?, date?, older?, "
    "backup_dir?, to_dir?), file_organize(source_dir, by?: kind|date), dir_snapshot(path), "
    "web_check(url, expect_status?, expect_text?), sys_check(path?). A path is absolute, or "
    "starts with a granted folder's name.";

}  // namespace kept::chores
