#include "chores/chores.h"

#include "chores/chores_store.h"
#include "chores/kinds.h"
#include "chores/planning/places.h"
#include "core/text.h"
#include "mcp/typed_tool.h"

namespace kept::chores {
namespace {

constexpr std::int64_t kMaxSteps = 32;
constexpr const char* kPlanning = "plan";

enum class StepName { kBackup, kRestore, kOrganize, kSnapshot, kWeb, kSystem };
constexpr auto NamesOf(StepName) {
  return Names(kFileBackup, kFileRestore, kFileOrganize, kDirSnapshot, kWebCheck, kSysCheck);
}

struct StepArgs {
  Field<StepName, "Which executor."> action;
  Field<std::optional<Json>,
        "file_backup(source_dir, dest_dir or disk, new_disk?), file_restore(name?, date?, older?, "
        "backup_dir?, to_dir?), file_organize(source_dir, by?: kind|date), dir_snapshot(path), "
        "web_check(url, expect_status?, expect_text?), sys_check(path?). A path is absolute, or "
        "starts with a granted folder's name.">
      args;
};
BOOST_DESCRIBE_STRUCT(StepArgs, (), (action, args))

struct RunTaskArgs {
  Field<std::string, "The request in the person's own words.", 0, 2000> task;
  Field<std::optional<std::vector<StepArgs>>, "Exact steps, instead of planning from the words.", 0,
        kMaxSteps>
      steps;
  WaitMs wait_ms;
};
BOOST_DESCRIBE_STRUCT(RunTaskArgs, (), (task, steps, wait_ms))

TaskResult RunTask(Chores& chores, mcp::Call& call, const RunTaskArgs& args) {
  std::optional<std::vector<PlannedStep>> steps;
  for (const StepArgs& step : args.steps->value_or(std::vector<StepArgs>())) {
    if (!steps) steps.emplace();
    steps->push_back({std::string(NameOf(*step.action)), step.args->value_or(Json::object())});
  }
  return chores.Run(call, *args.task, steps, *args.wait_ms);
}

}  // namespace

Chores::Chores(const Workshop& shop, Spine& spine, const Planner& planner, mcp::Catalog& catalog)
    : shop_(shop),
      spine_(spine),
      planner_(planner),
      chores_{{kFileBackup, MakeBackup(shop_)}, {kFileRestore, MakeRestore(shop_)},
              {kFileOrganize, MakeTidy(shop_)}, {kDirSnapshot, MakeSnapshot(shop_)},
              {kWebCheck, MakeWebCheck(shop_)}, {kSysCheck, MakeSysCheck(shop_)}} {
  chores_[kCheckBackup] = MakeBackupCheck(shop_, chores_.at(kFileBackup));
  for (const auto& [name, chore] : chores_) spine.ledger.AddKind(name, chore);
  spine.ledger.AddKind(kFileUnorganize, chores_.at(kFileOrganize));
  AddTool(catalog,
          {.name = "run_task",
           .title = "Do a chore",
           .description = "Back up, restore, tidy or list the household's folders, or check a disk "
                          "or a web site: \"back up my photos and check the disk\". Gives a "
                          "receipt, or a plan when a step needs approval.",
           .skill = "chores",
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds,
           .open_world = true},
          *this, RunTask);
  AddFileResources(catalog, shop_);
  AddPrompts(catalog, shop_);
}

TaskResult Chores::Run(mcp::Call& call, const std::string& task,
                       const std::optional<std::vector<PlannedStep>>& steps,
                       const std::optional<int>& wait_ms, Reach reach) {
  const std::string& household = call.caller.household;
  std::vector<PlannedStep> planned;
  try {
    planned = steps ? *steps : planner_.Plan(task, SurroundingsOf(household));
    if (planned.empty() || std::ssize(planned) > kMaxSteps) {
      throw Error(Fault::kInvalid, "A task takes from 1 to {} steps.", kMaxSteps);
    }

  } catch (const Error& error) {
    return Failed(call, task, kPlanning, error);
  }
  std::vector<Draft> drafts;
  for (std::size_t i = 0; i < planned.size(); ++i) {
    try {
      const StepRequest request{household, planned[i].args, fmt::format("steps[{}].args", i),
                                reach};
      std::ranges::move(Preview(request, planned[i].action), std::back_inserter(drafts));
    } catch (const Error& error) {
      if (error.IsBadRequest()) throw;
      return Failed(call, task, planned[i].action, error);
    }
  }
  if (drafts.size() == 1 && drafts.front().kind == kCheckBackup) {
    // A lone check joins the series of the backup's own receipt, unless that covers other work too.
    const std::string receipt_id = drafts.front().args.at("backup_receipt");
    if (spine_.ledger.receipts().Get(household, receipt_id).steps->size() == 1) {
      return ResultOf(spine_.CheckAgain(call, receipt_id, wait_ms));
    }
  }
  for (const Draft& draft : drafts) call.Log(mcp::LogLevel::kInfo, "Planned: " + draft.summary);
  const std::string title = Trim(task).empty() ? drafts.front().summary : task;
  return spine_.Propose(call, title, std::move(drafts), wait_ms);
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

TaskResult Chores::Failed(mcp::Call& call, const std::string& task, const std::string& action,
                          const Error& error) {
  call.Log(mcp::LogLevel::kWarning, error.what());
  const std::string receipt_id = spine_.ledger.RecordFailure(call.caller, task, action, error);
  return ResultOf(spine_.ledger.receipts().GetWithEvidence(call.caller.household, receipt_id));
}

Surroundings Chores::SurroundingsOf(const std::string& household) const {
  const Folders& folders = shop_.households.folders;
  Surroundings around{.granted = folders.List(household)};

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
