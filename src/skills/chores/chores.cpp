#include "chores/chores.h"

#include "chores/chores_store.h"
#include "chores/engine/steps.h"
#include "chores/kinds.h"
#include "chores/news.h"
#include "chores/offsite/off_sites.h"
#include "chores/planner.h"
#include "chores/standing.h"
#include "chores/tools/backup_view.h"
#include "chores/tools/run_task.h"
#include "core/listed.h"
#include "core/log.h"
#include "core/text.h"
#include "language/reader/reader.h"

namespace kept::chores {
namespace {

constexpr const char* kPlanning = "plan";
constexpr const char* kRulesPlanner = "rules";
// Of a granted folder, for its subfolders' names. Every sentence about a chore would wait for more.
constexpr std::size_t kMostEntriesRead = 20'000;

// What went wrong may name the household's files.
Error AsToldTo(const Caller& caller, const Error& error) {
  if (caller.IsAdult()) return error;
  return Error(error.fault(), "{}",
               error.speech().empty() ? "I couldn't do that. Ask a grown-up." : error.speech())
      .Coded(error.code())
      .Plain();
}

}  // namespace

Chores::Chores(const Workshop& shop, Spine& spine, const Hearing& hearing,
               connectors::Models& models, Notifier& notifier)
    : shop_(shop),
      spine_(spine),
      hearing_(hearing),
      models_(models),
      notifier_(notifier),
      chores_{
          MakeBackup(shop_),
          KEPT_LISTED(ChoreMaker, MakeRestore)(shop_),
          KEPT_LISTED(ChoreMaker, MakeTidy)(shop_),
          KEPT_LISTED(ChoreMaker, MakeSnapshot)(shop_),
          KEPT_LISTED(ChoreMaker, MakeWebCheck)(shop_),
          KEPT_LISTED(ChoreMaker, MakeSysCheck)(shop_),
          KEPT_LISTED(ChoreMaker, MakeBackupCheck)(shop_),
          KEPT_LISTED(ChoreMaker, MakeThinRule)(shop_),
          KEPT_LISTED(ChoreMaker, MakeForget)(shop_),
          KEPT_LISTED(ChoreMaker, MakeDuplicates)(shop_),
      },
      schedules_(shop_, spine.ledger, std::bind_front(&Chores::Preview, this)) {}

Schema Chores::Tables() { return chores_store::Tables(); }

Skill Chores::Describe() {
  Skill skill{.name = kSkill,
              .title = "Chores",
              .kinds = {{kSchedule, schedules_.MakeAction()}, {kFileUpload, uploads_.MakeAction()}},
              .deeds = {{kFileBackup, "backup", "backups", {"backup", "backups", "backed"}},
                        {kFileUnorganize, "tidy undone", "tidies undone"},
                        {kFileOrganize, "tidy", "tidies", {"tidy", "tidied", "tidying", "files"}},
                        {kFileRestore, "restore", "restores"},
                        {kCheckBackup, "old backup read again", "old backups read again"}},
              .planner_tools = {RunTask},
              .jobs = {{.name = "Running schedules",
                        .run = [this](const Household& household,
                                      const std::stop_token&) { RunSchedules(household); },
                        .woken_by = {topic::kReceipts, topic::kHousehold},
                        .rest = std::chrono::seconds(1)},
                       {.name = "Watching the backups",
                        .run =
                            [this](const Household& household, const std::stop_token& stop) {
                              WatchBackups(shop_, household, notifier_, {stop});
                            },
                        .period = std::chrono::hours(1),
                        .woken_by = {topic::kReceipts},
                        .rest = std::chrono::seconds(2)}},
              .add_to_today = [this](Glance& glance) { AddToToday(shop_, schedules_, glance); }};
  for (const auto& chore : chores_) skill.kinds[chore->step_name] = chore;
  skill.kinds[kFileUnorganize] = skill.kinds.at(kFileOrganize);
  AddRunTask(skill.offers, *this);
  AddBackupsTool(skill.offers, shop_);
  KEPT_LISTED(void(mcp::Catalog&, const Workshop&), AddFileResources)(skill.offers, shop_);
  KEPT_LISTED(void(mcp::Catalog&, const Workshop&), AddPrompts)(skill.offers, shop_);
  KEPT_LISTED(void(Skill&, Chores&), AddTalk)(skill, *this);
  return skill;
}

void Chores::RunSchedules(const Household& household) {
  for (const std::string& change : schedules_.DropWhatIsOutOfReach(household)) {
    notifier_.Note(household, {.key = fmt::format("unscheduled {} {}", household.Now(), change),
                               .subject = "A schedule has changed",
                               .text = change,
                               .until = household.Now() + kMinutesPerDay,
                               .page = "folders"});
  }
  schedules_.Tick(household);
  TellOfMissedChores(household, schedules_, notifier_);
  uploads_.EndAbandoned();
}

// A lone check joins the series of the backup's own receipt, unless that covers other work too.
std::optional<std::string> Chores::ReceiptToCheck(const std::string& household,
                                                  const std::vector<Draft>& drafts) const {
  if (drafts.size() != 1 || drafts.front().kind != kCheckBackup ||
      drafts.front().args.contains("all"))
    return std::nullopt;
  std::string receipt_id = TextMember(drafts.front().preview, "backup_receipt");
  if (receipt_id.empty()) return std::nullopt;
  const Receipt receipt = spine_.ledger.receipts().Get(household, receipt_id);
  const bool is_alone = receipt.steps->size() == 1 && *receipt.steps->front().ok &&
                        !(Member(*receipt.steps->front().evidence, "held") > 0);
  return is_alone ? std::optional(receipt_id) : std::nullopt;
}

Receipt Chores::CheckBackups(mcp::Call& call, const std::optional<int>& wait_ms) {
  const std::string& household = call.caller.household;
  if (BackupsOf(shop_, household).empty())
    throw Error(Fault::kNotFound, "There is no backup to check yet.");
  std::vector<Draft> drafts = Preview({household, Json::object()}, kCheckBackup);
  if (const auto receipt_id = ReceiptToCheck(household, drafts))
    return spine_.CheckAgain(call, *receipt_id, wait_ms);
  if (!call.caller.IsAdult())
    throw Error(Fault::kForbidden, "Backups are for the grown-ups.").Coded("adults_only");
  Caller checker = call.caller;
  checker.scopes.Add(Scope::kPropose);
  const Proposal proposal =
      spine_.ledger.Propose(checker, "Check every backup.", std::move(drafts));
  if (!proposal.receipt_id)
    throw Error(Fault::kForbidden, "That check waits for an adult's approval.");
  return spine_.Follow(call, *proposal.receipt_id, wait_ms, OnCancel::kStopWaiting);
}

std::vector<std::string_view> Chores::StepNames() const {
  std::vector<std::string_view> names;
  for (const auto& chore : chores_) {
    if (!chore->arguments.empty()) names.emplace_back(chore->step_name);
  }
  return names;
}

std::string Chores::StepGuide() const {
  Texts calls;
  for (const auto& chore : chores_) {
    if (!chore->arguments.empty())
      calls.push_back(fmt::format("{}({})", chore->step_name, chore->arguments));
  }
  return fmt::format("{}. A path is absolute, or starts with a granted folder's name.",
                     fmt::join(calls, ", "));
}

std::vector<PlannedStep> Chores::ReadSteps(const std::vector<StepArgs>& given) const {
  std::vector<PlannedStep> steps;
  for (const StepArgs& step : given) {
    binding::ReadChoice(*step.action, fmt::format("steps[{}].action", steps.size()), StepNames());
    steps.push_back({*step.action, step.args->value_or(Json::object())});
  }
  return steps;
}

Chores::Planned Chores::PlanOf(const mcp::Call& call, const Task& task) const {
  if (task.steps) return {*task.steps, task.recurrence};
  const auto readings = language::ReadChores(task.words, hearing_.SettingOf(call.caller));
  std::optional<Recurrence> recurrence = task.recurrence;
  for (const language::Reading& reading : readings) {
    if (!recurrence) recurrence = RecurrenceOf(reading);
  }
  const Surroundings around = SurroundingsOf(call.caller.household);
  try {
    return {PlanFrom(readings, around), recurrence};
  } catch (const Error&) {
    if (readings.front().is_withdrawn) throw;
    const auto answer = AskForSteps(models_, call, task.words, around, StepGuide(), task.wait_ms);
    try {
      const auto steps = answer ? ReadSteps(FromJson<std::vector<StepArgs>>(
                                      Member(answer->Object(), "steps"), "steps"))
                                : std::vector<PlannedStep>();
      if (!steps.empty()) return {steps, recurrence, answer->model};
    } catch (const Error& error) {
      Log(Severity::kWarning, "The model's plan was refused. {}", error.what());
    }
    throw;
  }
}

TaskResult Chores::Run(mcp::Call& call, const Task& task) {
  const Draft planning{.kind = kPlanning, .planner = kRulesPlanner};
  Planned planned;
  try {
    planned = PlanOf(call, task);
    if (planned.steps.empty() || std::ssize(planned.steps) > kMaxSteps)
      throw Error(Fault::kInvalid, "A task takes from 1 to {} steps.", kMaxSteps).Plain();
  } catch (const Error& error) {
    return Failed(call, task.words, planning, error);
  }
  try {
    return Propose(call, task, planned);
  } catch (const Error& error) {
    if (planned.model.empty() || !error.IsBadRequest()) throw AsToldTo(call.caller, error);
    return Failed(
        call, task.words, planning,
        Error(Fault::kInvalid, "Kept did not understand that, and refused the model's plan. {}",
              error.what())
            .Spoken("I didn't understand that, so I did nothing."));
  }
}

TaskResult Chores::Propose(mcp::Call& call, const Task& task, const Planned& planned) {
  const std::optional<Recurrence>& recurrence = planned.recurrence;
  const bool is_adult = call.caller.IsAdult();
  const std::string& household = call.caller.household;
  const auto attribute = [&](Draft draft) {
    if (task.is_from_words) draft.planner = kRulesPlanner;
    if (!planned.model.empty()) draft.AttributeToModel(planned.model);
    return draft;
  };
  std::vector<Draft> drafts;
  if (recurrence) drafts = {attribute(schedules_.DraftOf(household, planned.steps, *recurrence))};
  for (std::size_t i = 0; i < planned.steps.size() && !recurrence; ++i) {
    const auto& [action, args] = planned.steps[i];
    try {
      const StepRequest request{household,
                                args,
                                fmt::format("steps[{}].args", i),
                                task.reach,
                                {call.cancelled, [&](const Progress& now) {
                                   call.ReportProgress(*now.done, *now.total, *now.message);
                                 }}};
      std::ranges::transform(Preview(request, action), std::back_inserter(drafts), attribute);
    } catch (const Error& error) {
      if (error.IsBadRequest()) throw;
      return Failed(call, task.words, attribute({.kind = action}), error);
    }
  }
  if (const auto receipt_id = is_adult ? ReceiptToCheck(household, drafts) : std::nullopt)
    return ResultOf(spine_.CheckAgain(call, *receipt_id, task.wait_ms));
  for (Draft& draft : drafts) {
    if (is_adult) call.Log(mcp::LogLevel::kInfo, "Planned: " + draft.summary);
    // A child or the kitchen screen only ever asks.
    draft.needs_approval |= !is_adult;
    if (!is_adult) draft.rule.reset();
  }
  const std::string title = !Trim(task.words).empty() ? task.words
                            : is_adult                ? drafts.front().summary
                                                      : "A chore";
  return spine_.Propose(call, title, std::move(drafts), task.wait_ms);
}

std::vector<Draft> Chores::Preview(StepRequest request, const std::string& action) {
  if (action == kUndoLast)
    return spine_.ledger.DraftUndo(spine_.ledger.NewestUndoable(request.household, kFileOrganize));
  if (action == kFileBackup && request.args.contains("disk") &&
      !request.args.contains("dest_dir")) {
    request.args = WithFolderOnDisk(request.household, request.args);
  }
  return (*std::ranges::find(chores_, action, &Chore::step_name))->Preview(request);
}

// Chooses the folder on the disk as plain words would: the one used last time, if there is one.
Json Chores::WithFolderOnDisk(const std::string& household, Json args) const {
  const Folders& folders = shop_.folders;
  const std::string source = folders.Resolve(household, TextMember(args, "source_dir"));
  const auto off_site = FindOffSite(shop_, household, TextMember(args, "disk"));
  const std::string disk =
      off_site ? off_site->Destination() : folders.Resolve(household, TextMember(args, "disk"));
  args.erase("disk");
  args["dest_dir"] = DestinationFor({"source", folders.NameFor(household, source), source},
                                    Folder{.id = "disk", .path = disk}, SurroundingsOf(household));
  return args;
}

TaskResult Chores::Failed(mcp::Call& call, const std::string& task, const Draft& attempt,
                          const Error& error) {
  const Error told = AsToldTo(call.caller, error);
  call.Log(mcp::LogLevel::kWarning, told.what());
  const std::string receipt_id = spine_.ledger.RecordFailure(call.caller, task, attempt, told);
  return ResultOf(spine_.ledger.receipts().GetWithEvidence(call.caller.household, receipt_id));
}

Surroundings Chores::SurroundingsOf(const std::string& household) const {
  const Folders& folders = shop_.folders;

  Surroundings around{.granted = folders.List(household)};

  for (const OffSite& place : ListOffSites(shop_, household))
    around.off_site.push_back({*place.id, *place.name, place.Destination(), FolderRole::kBackup});
  std::vector<BackupSet> sets = BackupsOf(shop_, household);
  // With no place named, a disk at home is meant before one that is off-site.
  std::ranges::stable_partition(sets, std::not_fn(&BackupSet::IsOffSite));
  for (const BackupSet& set : sets) {
    if (IsGranted(around.granted, set.source) &&
        (set.IsOffSite() || IsGranted(around.granted, set.destination)))
      around.backups.push_back({set.source, set.destination});
  }
  for (const Folder& folder : around.granted) {
    // A backup disk holds a "Photos" too, which is never the one that is meant.
    if (folder.role == FolderRole::kBackup) continue;
    try {
      const std::size_t entries = CountEntries(OpenAbsolute(folder.path).get(), kMostEntriesRead);
      if (entries == 0) around.empty.push_back(folder.path);
      if (entries == kMostEntriesRead) continue;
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
