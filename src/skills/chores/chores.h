#pragma once

#include "chores/actions/schedule/schedules.h"
#include "chores/actions/upload/uploads.h"
#include "connectors/model.h"
#include "notify/notifier.h"
#include "tools/hearing.h"
#include "tools/skill.h"

namespace kept::chores {

inline constexpr const char* kSkill = "chores";
inline constexpr std::int64_t kMaxSteps = 32;

struct Task {
  std::string words;
  std::optional<std::vector<PlannedStep>> steps;  // otherwise planned from the words
  std::optional<Recurrence> recurrence;           // unless the words have one
  std::optional<int> wait_ms;
  Reach reach = Reach::kGranted;
  bool is_from_words = !steps;
};

struct StepArgs {
  Field<std::string, "Which executor."> action;
  Field<std::optional<Json>, "Its arguments."> args;
};
BOOST_DESCRIBE_STRUCT(StepArgs, (), (action, args))

// The skill that backs up, tidies and checks things. Safe to share between threads.
class Chores {
 public:
  Chores(const Workshop& shop, Spine& spine, const Hearing& hearing, connectors::Models& models,
         Notifier& notifier);
  static Schema Tables();
  Skill Describe();

  TaskResult Run(mcp::Call& call, const Task& task);
  // Reads every backup again, which changes nothing of the household's and so takes no right to
  // propose.
  Receipt CheckBackups(mcp::Call& call, const std::optional<int>& wait_ms);
  Surroundings SurroundingsOf(const std::string& household) const;
  Uploads& uploads() { return uploads_; }
  Schedules& schedules() { return schedules_; }
  const Schedules& schedules() const { return schedules_; }
  const Spine& spine() const { return spine_; }
  const Workshop& shop() const { return shop_; }

  // The steps that a client or a model may write.
  std::vector<std::string_view> StepNames() const;
  std::string StepGuide() const;
  // Throws Error(kInvalid) for any other.
  std::vector<PlannedStep> ReadSteps(const std::vector<StepArgs>& given) const;

 private:
  struct Planned {
    std::vector<PlannedStep> steps;
    std::optional<Recurrence> recurrence;
    std::string model;  // that planned them; empty for the rules
  };

  void RunSchedules(const Household& household);
  std::optional<std::string> ReceiptToCheck(const std::string& household,
                                            const std::vector<Draft>& drafts) const;
  Planned PlanOf(const mcp::Call& call, const Task& task) const;
  TaskResult Propose(mcp::Call& call, const Task& task, const Planned& planned);
  std::vector<Draft> Preview(StepRequest request, const std::string& action);
  Json WithFolderOnDisk(const std::string& household, Json args) const;
  TaskResult Failed(mcp::Call& call, const std::string& task, const Draft& attempt,
                    const Error& error);

  const Workshop shop_;
  Spine& spine_;
  const Hearing& hearing_;
  connectors::Models& models_;
  Notifier& notifier_;
  const std::vector<std::shared_ptr<Chore>> chores_;
  Schedules schedules_;
  Uploads uploads_{shop_};
};

}  // namespace kept::chores
