#include "chores/kinds.h"
#include "chores/offsite/off_sites.h"
#include "chores/standing.h"
#include "chores/tools/backup_view.h"
#include "chores/tools/run_task.h"
#include "tools/access.h"
#include "tools/plan_tools.h"
#include "tools/receipt_tools.h"

namespace kept::chores {
namespace {

using Said = std::optional<Speech>;

constexpr const char* kAwaitsStop = "unschedule";
constexpr const char* kNoFolders =
    "There are no folders or sites here. Try that in your own household.";

bool IsAChore(const Heard& heard) {
  return heard.intent.starts_with("task.") && !heard.kind.empty();
}

// Chores that are asked for in one breath are one task, with one receipt.
Said DoChore(const Chores& chores, Turn& turn, const Heard& heard) {
  if (turn.household.is_sealed) return kNoFolders;
  Task task{.words = heard.text,
            .steps = std::vector<PlannedStep>(),
            .wait_ms = turn.Patience(),
            .is_from_words = true};
  if (const auto* earlier = std::any_cast<Task>(&turn.carried)) {
    task.words = earlier->words + " " + heard.text;
    task.steps = earlier->steps;
    turn.carried.reset();
  }
  task.recurrence = RecurrenceOf(heard);
  if (!heard.kind.empty()) {
    AddSteps(heard, chores.SurroundingsOf(turn.household.id), *task.steps);
  } else if (task.steps->empty() && turn.context.last_steps) {
    task.steps = FromJson<std::vector<PlannedStep>>(Json(*turn.context.last_steps));
    task.words = turn.context.last_chore + " " + Describe(turn.household.locale, *task.recurrence);
  }
  if (task.steps->empty())
    return "Tell me the chore with it, like \"back up my photos every night\".";
  if (!task.recurrence && !turn.later.empty() && IsAChore(turn.later.front())) {
    turn.carried = task;
    return "";
  }
  turn.context.last_steps = ToJson(*task.steps).get<std::vector<Json>>();
  if (!task.recurrence) turn.context.last_chore = task.words;
  task.words = Shorten(task.words, 1900);
  return turn.Use(RunTask, {.task = task.words, .understood = task}).speech;
}

// The clause "Photos was last backed up at 1:30, and that was proven".
std::string StandingOf(const Turn& turn, const std::string& name, const BackupSet* set,
                       const std::optional<Receipt>& receipt) {
  if (set == nullptr || !receipt) return fmt::format("{} has never been backed up", name);
  const std::string when = turn.household.At(MinuteOf(set->last_run));
  if (set->unfinished) return fmt::format("the last backup of {} did not finish", name);
  if (*receipt->verdict != Verdict::kDoneAndProven)
    return fmt::format("the backup of {} {} is not proven", name, when);
  return fmt::format("{} was backed up and proven {}, with {}", name, when,
                     Count(set->files, "file"));
}

std::string FirstProblemOf(const Chores& chores, const std::string& household) {
  for (const BackupView& view : ViewBackups(chores.shop(), household)) {
    if (*view.alarm || *view.damage) return *view.alarm ? **view.alarm : **view.damage;
  }
  for (const Schedule& schedule : chores.schedules().List(household)) {
    if (!schedule.problem.empty()) return schedule.problem;
  }
  return {};
}

Said TellBackups(const Chores& chores, Turn& turn, const Heard& heard) {
  if (turn.household.is_sealed) return kNoFolders;
  if (!turn.caller().IsAdult()) return "That's one for a grown-up.";
  const Workshop& shop = chores.shop();
  std::vector<language::Folder> folders = heard.folders;
  for (const Folder& folder :
       folders.empty() ? shop.folders.List(turn.household.id) : std::vector<Folder>()) {
    if (folder.role == FolderRole::kFiles) folders.push_back({folder.name, folder.path});
  }
  // Asked first, so that a backup which ends meanwhile is among the sets.
  Texts under_way;
  for (const language::Folder& folder : folders) {
    if (shop.ledger.runner().IsAtWork(turn.household.id, kFileBackup, {folder.path}))
      under_way.push_back(folder.path);
  }
  const std::vector<BackupSet> sets = BackupsOf(shop, turn.household.id);
  Texts clauses;
  for (const language::Folder& folder : folders) {
    if (Contains(under_way, folder.path)) {
      clauses.push_back(fmt::format("{} is being backed up now", folder.name));
      continue;
    }
    const auto set = std::ranges::find_if(
        sets, [&](const BackupSet& one) { return IsWithin(folder.path, one.source); });
    const bool has_run = set != sets.end() && !set->receipt_id.empty();
    const auto receipt =
        has_run ? std::optional(chores.spine().GetReceipt(turn.caller(), set->receipt_id))
                : std::nullopt;
    if (has_run) turn.reply.receipt_id = set->receipt_id;
    clauses.push_back(StandingOf(turn, folder.name, has_run ? &*set : nullptr, receipt));
  }
  if (clauses.empty()) return "I have no folder to back up yet. Grant one on the Folders page.";
  return Speech::Of(fmt::format("{}.", fmt::join(clauses, "; ")),
                    FirstProblemOf(chores, turn.household.id));
}

Said AskToStop(const Chores& chores, Turn& turn, const Heard& heard) {
  if (!turn.caller().IsAdult()) return "That's one for a grown-up.";
  std::vector<Schedule> schedules = chores.schedules().List(turn.household.id);
  std::erase_if(schedules, [&](const Schedule& schedule) {
    const auto is_in_it = [&](const std::string& claim) {
      return IsWithin(claim, heard.folders.front().path);
    };
    return std::ranges::count(schedule.terms.steps,
                              heard.Has(language::Cue::kTidy) ? kFileOrganize : kFileBackup,
                              &PlannedStep::action) == 0 ||
           (!heard.folders.empty() && std::ranges::none_of(schedule.terms.claims, is_in_it));
  });
  if (schedules.empty()) return "Nothing like that is scheduled.";
  if (schedules.size() > 1) return "Several are scheduled. Say which folder, or choose on Today.";
  const Schedule& schedule = schedules.front();
  const std::string what =
      schedule.terms.what + " " + Describe(turn.household.locale, schedule.terms.when);
  return turn.Ask(kAwaitsStop,
                  Speech::Asking(fmt::format("I {}.", what), "Stop doing that for good?"),
                  {{"rule", schedule.rule_id}, {"what", what}});
}

Said StopRepeating(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return kDoingNothing;
  if (!heard.IsAYes()) return std::nullopt;
  turn.Use(RevokeRule, {TextMember(turn.asked, "rule")});
  return fmt::format("I'll no longer {}. What I've already done stays as it is.",
                     TextMember(turn.asked, "what"));
}

Said FinishChore(const ActionKinds& kinds, Turn& turn, const Heard& /*heard*/) {
  const ReceiptList list = turn.Use(ListReceipts, {30});
  for (const Receipt& receipt : *list.receipts) {
    for (const Step& step : *receipt.steps) {
      if (*step.can_finish && kinds.contains(*step.action))
        return turn.Use(FinishAction, {**receipt.plan_id, **step.action_id, turn.Patience()})
            .speech;
    }
  }
  return "No chore is waiting to be finished.";
}

std::vector<language::Folder> AsSpokenOf(const std::vector<Folder>& folders) {
  std::vector<language::Folder> spoken;
  spoken.reserve(folders.size());
  for (const Folder& folder : folders)
    spoken.push_back({folder.name, folder.path, folder.role == FolderRole::kBackup});
  return spoken;
}

}  // namespace

void AddTalk(Skill& skill, Chores& chores) {
  const Answerer do_chore = std::bind_front(DoChore, std::cref(chores));
  skill.intents = {
      {"task.finish", std::bind_front(FinishChore, skill.kinds), "", "finish the last chore"},
      {"task.unschedule", std::bind_front(AskToStop, std::cref(chores)), "",
       "stop a scheduled chore"},
      {"backup.status", std::bind_front(TellBackups, std::cref(chores)), "",
       "hear how the backups stand"},
      {"task.schedule", do_chore, "", "do {what} on a schedule"},
      {"task.backup", do_chore, "", "back up {what}"},
      {"task.organize", do_chore, "", "tidy {what}"},
      {"task.restore", do_chore, "", "get {what} back"},
      {"task.", do_chore, "", "check {what}"}};
  skill.questions = {{kAwaitsStop, StopRepeating}};
  skill.add_to_setting = [&chores](const Household& household, const Caller&,
                                   language::Setting& setting) {
    setting.folders = AsSpokenOf(chores.shop().folders.List(household.id));
    for (const OffSite& place : ListOffSites(chores.shop(), household.id))
      setting.folders.push_back({*place.name, place.Destination(), true});
    // A disk may have to spin up for these.
    setting.inner_folders = [&chores, id = household.id,
                             known = std::optional<std::vector<language::Folder>>()]() mutable {
      if (!known) known = AsSpokenOf(chores.SurroundingsOf(id).below);
      return *known;
    };
  };
}

}  // namespace kept::chores
