#include "chores/chores.h"

#include "chores/chores_store.h"
#include "chores/engine/places.h"
#include "chores/kinds.h"
#include "core/text.h"
#include "language/times.h"
#include "mcp/typed_tool.h"

namespace kept::chores {
namespace {

constexpr std::int64_t kMaxSteps = 32;
constexpr const char* kPlanning = "plan";
constexpr const char* kRulesPlanner = "rules";

enum class StepName { kBackup, kRestore, kOrganize, kSnapshot, kWeb, kSystem };
constexpr auto NamesOf(StepName) {
  return Names(kFileBackup, kFileRestore, kFileOrganize, kDirSnapshot, kWebCheck, kSysCheck);
}

struct StepArgs {
  Field<StepName, "Which executor."> action;
  Field<std::optional<Json>, kStepGuide> args;
};
BOOST_DESCRIBE_STRUCT(StepArgs, (), (action, args))

struct RunTaskArgs {
  Field<std::string, "The request in the person's own words.", 0, 2000> task;
  Field<std::optional<std::vector<StepArgs>>, "Exact steps, instead of planning from the words.", 0,
        kMaxSteps>
      steps;
  Field<std::optional<Every>, "Propose a schedule, instead of doing it now."> every;
  Field<std::optional<std::string>, "The schedule's time; 01:30 by default.", 1, 10> at;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(RunTaskArgs, (), (task, steps, every, at, wait_ms))

std::vector<PlannedStep> StepsOf(const std::vector<StepArgs>& given) {
  std::vector<PlannedStep> steps;
  steps.reserve(given.size());
  for (const StepArgs& step : given)
    steps.push_back({std::string(NameOf(*step.action)), step.args->value_or(Json::object())});
  return steps;
}

TaskResult RunTask(Chores& chores, mcp::Call& call, const RunTaskArgs& args) {
  Chores::Task task{.words = *args.task, .wait_ms = *args.wait_ms};
  if (*args.steps && !args.steps->value().empty()) task.steps = StepsOf(**args.steps);
  if (*args.at && !*args.every) throw Error(Fault::kInvalid, R"("at" goes with "every".)");
  if (*args.every) task.recurrence = Recurrence{**args.every};
  if (*args.at) task.recurrence->time_of_day = ParseTimeOfDay(**args.at, "at");
  return chores.Run(call, task);
}

}  // namespace

std::vector<PlannedStep> ReadSteps(const Json& steps) {
  return StepsOf(FromJson<std::vector<StepArgs>>(steps, "steps"));
}

Chores::Chores(const Workshop& shop, Spine& spine, Planner planner, mcp::Catalog& catalog)
    : shop_(shop),
      spine_(spine),
      planner_(std::move(planner)),
      chores_{{kFileBackup, MakeBackup(shop_)}, {kFileRestore, MakeRestore(shop_)},
              {kFileOrganize, MakeTidy(shop_)}, {kDirSnapshot, MakeSnapshot(shop_)},
              {kWebCheck, MakeWebCheck(shop_)}, {kSysCheck, MakeSysCheck(shop_)}},
      schedules_(shop_, spine.ledger, std::bind_front(&Chores::Preview, this)) {
  chores_[kCheckBackup] = MakeBackupCheck(shop_, chores_.at(kFileBackup));
  for (const auto& [name, chore] : chores_) spine.ledger.AddKind(name, chore);
  spine.ledger.AddKind(kFileUnorganize, chores_.at(kFileOrganize));
  AddTool(catalog,
          {.name = "run_task",
           .title = "Do a chore",
           .description = "Back up, restore, tidy or list the household's folders, or check a disk "
                          "or a web site: \"back up my photos every night\". Gives a "
                          "receipt, or a plan when a step needs approval.",
           .skill = "chores",
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds,
           .open_world = true,
           .card = mcp::Card::kReceipt},
          *this, RunTask);
  AddFileResources(catalog, shop_);
  AddPrompts(catalog, shop_);
}

TaskResult Chores::Run(mcp::Call& call, const Task& task) {
  Planned planned{task.steps.value_or(std::vector<PlannedStep>())};
  std::optional<Recurrence> recurrence = task.recurrence;
  try {
    if (!task.steps) {
      std::string words = task.words;
      if (const auto said = TakeRecurrence(words); !recurrence) recurrence = said;
      planned = planner_(call, words, SurroundingsOf(call.caller.household), task.wait_ms);
    }
    if (planned.steps.empty() || std::ssize(planned.steps) > kMaxSteps)
      throw Error(Fault::kInvalid, "A task takes from 1 to {} steps.", kMaxSteps);
  } catch (const Error& error) {
    return Failed(call, task.words, {.kind = kPlanning, .planner = kRulesPlanner}, error);
  }
  try {
    return Propose(call, task, planned, recurrence);
  } catch (const Error& error) {
    if (planned.model.empty() || !error.IsBadRequest()) throw;
    return Failed(
        call, task.words, {.kind = kPlanning, .planner = kRulesPlanner},
        Error(Fault::kInvalid, "Kept did not understand that, and refused the model's plan. {}",
              error.what())
            .Spoken("I didn't understand that, so I did nothing."));
  }
}

TaskResult Chores::Propose(mcp::Call& call, const Task& task, const Planned& planned,
                           const std::optional<Recurrence>& recurrence) {
  const std::string& household = call.caller.household;
  const auto attribute = [&](Draft draft) {
    if (!task.steps) draft.planner = kRulesPlanner;
    if (!planned.model.empty()) draft.AttributeToModel(planned.model);
    return draft;
  };
  std::vector<Draft> drafts;
  if (recurrence) drafts = {attribute(schedules_.DraftOf(household, planned.steps, *recurrence))};
  for (std::size_t i = 0; i < planned.steps.size() && !recurrence; ++i) {
    const auto& [action, args] = planned.steps[i];
    try {
      const StepRequest request{household, args, fmt::format("steps[{}].args", i), task.reach};
      std::ranges::transform(Preview(request, action), std::back_inserter(drafts), attribute);
    } catch (const Error& error) {
      if (error.IsBadRequest()) throw;
      return Failed(call, task.words, attribute({.kind = action}), error);
    }
  }
  if (drafts.size() == 1 && drafts.front().kind == kCheckBackup) {
    // A lone check joins the series of the backup's own receipt, unless that covers other work too.
    const std::string receipt_id = drafts.front().args.at("backup_receipt");
    if (spine_.ledger.receipts().Get(household, receipt_id).steps->size() == 1) {
      return ResultOf(spine_.CheckAgain(call, receipt_id, task.wait_ms));
    }
  }
  for (Draft& draft : drafts) {
    call.Log(mcp::LogLevel::kInfo, "Planned: " + draft.summary);
    // A child or the kitchen screen only ever asks.
    draft.needs_approval |= call.caller.role != Role::kAdult;
    if (call.caller.role != Role::kAdult) draft.rule.reset();
  }
  const std::string title = Trim(task.words).empty() ? drafts.front().summary : task.words;
  return spine_.Propose(call, title, std::move(drafts), task.wait_ms);
}

std::vector<Draft> Chores::Preview(StepRequest request, const std::string& action) {
  if (action == kUndoLast)
    return {spine_.ledger.DraftUndo(request.household, std::nullopt, kFileOrganize)};
  if (action == kFileBackup && request.args.contains("disk") &&
      !request.args.contains("dest_dir")) {
    request.args = WithFolderOnDisk(request.household, request.args);
  }
  return chores_.at(action)->Preview(request);
}

// Chooses the folder on the disk as plain words would: the one used last time, if there is one.
Json Chores::WithFolderOnDisk(const std::string& household, Json args) const {
  const Folders& folders = shop_.households.folders;
  const std::string source = folders.Resolve(household, TextMember(args, "source_dir"));
  const std::string disk = folders.Resolve(household, TextMember(args, "disk"));
  args.erase("disk");
  args["dest_dir"] = DestinationFor({"source", folders.NameFor(household, source), source},
                                    Folder{.id = "disk", .path = disk}, SurroundingsOf(household));
  return args;
}

TaskResult Chores::Failed(mcp::Call& call, const std::string& task, const Draft& attempt,
                          const Error& error) {
  call.Log(mcp::LogLevel::kWarning, error.what());
  const std::string receipt_id = spine_.ledger.RecordFailure(call.caller, task, attempt, error);
  return ResultOf(spine_.ledger.receipts().GetWithEvidence(call.caller.household, receipt_id));
}

Surroundings Chores::SurroundingsOf(const std::string& household) const {
  const Folders& folders = shop_.households.folders;
  const TimeZone zone = shop_.households.settings.Zone(household);
  Surroundings around{.granted = folders.List(household),
                      .today = zone.DateOf(MinuteOf(shop_.clock.Now()))};

  for (const BackupSet& set : chores_store::ListBackupSets(*shop_.database.Read(), household)) {
    if (IsGranted(around.granted, set.source) && IsGranted(around.granted, set.destination)) {
      around.backups.push_back({set.source, set.destination});
    }
  }
  for (const Folder& folder : around.granted) {
    // A backup disk holds a "Photos" too, which is never the one that is meant.
    if (folder.role == FolderRole::kBackup) continue;
    try {
      if (ListFolder(OpenAbsolute(folder.path).get()).empty()) around.empty.push_back(folder.path);
      for (const std::string& name : folders.SubfolderNames(folder.path)) {
        const std::string path = std::filesystem::path(folder.path) / name;
        around.below.push_back({folder.id, name, path, GuessRole(name)});
      }
    } catch (const SystemError&) {
      continue;  // unplugged; its own name still counts
    }
  }
  return around;
}

}  // namespace kept::chores
