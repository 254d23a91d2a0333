#include "chores/news.h"

#include <ranges>

#include "chores/chores_store.h"
#include "chores/kinds.h"

namespace kept::chores {
namespace {

constexpr int kOverdueMinutes = 120;
// A scheduled run that began this long after its time is late.
constexpr int kLateMinutes = 60;

std::string NoticeKey(const Schedule& schedule, Minute due) {
  return fmt::format("{} {}", schedule.terms.Key(), due);
}

void AddSchedule(const Schedule& schedule, Glance& glance) {
  const Household& household = glance.household;
  const Recurrence& when = schedule.terms.when;
  ScheduleView& view = glance.view.schedules->emplace_back(
      ScheduleView{schedule.rule_id, schedule.terms.Summary(household.locale),
                   FormatInstant(InstantOf(when.NextAfter(household.Now(), household.zone)))});
  if (schedule.last_good)
    view.last_good = FormatInstant(InstantOf(std::min(*schedule.last_good, household.Now())));
  for (const ScheduledRun& run : schedule.runs) glance.spoken_for.insert(run.receipt_id);
  const Minute due = when.LastUpTo(household.Now(), household.zone);
  if (!schedule.problem.empty()) {
    view.problem = schedule.problem;
    glance.view.attention->push_back(
        {.kind = Concern::kFailed,
         .text = schedule.problem,
         .page = "receipts",
         .receipt_id = schedule.runs.back().receipt_id,
         .notice_key = NoticeKey(schedule, schedule.last_due),
         .gist = schedule.awaits_disk ? "" : fmt::format("I couldn't {}.", schedule.terms.what)});
  } else if (due > schedule.last_due && household.Now() - due > kOverdueMinutes) {
    glance.view.attention->push_back({Concern::kOverdue,
                                      fmt::format("I was to {} at {}, and haven't yet.",
                                                  schedule.terms.what, household.When(due)),
                                      "receipts"});
  }
}

void AddTheWeeksRuns(const Schedule& schedule, Glance& glance) {
  std::int64_t good = 0;
  std::int64_t late = 0;
  for (const ScheduledRun& run : schedule.runs) {
    if (run.began < glance.household.Now() - 7 * kMinutesPerDay ||
        run.verdict != Verdict::kDoneAndProven)
      continue;
    ++good;
    late += run.began - run.due > kLateMinutes ? 1 : 0;
  }
  if (good == 0) return;
  const bool is_backup = schedule.terms.steps.front().action == kFileBackup;
  const std::string what =
      is_backup && schedule.terms.when.every == Every::kNight
          ? fmt::format("{} {}", good, good == 1 ? "night's backup" : "nights' backups")
          : Count(good, is_backup ? "scheduled backup" : "scheduled chore");
  glance.view.done->insert(glance.view.done->begin(),
                           late == 0 ? what : fmt::format("{} with {} late", what, late));
}

// A backup that is not proven is news, until a later one of that folder is.
void JudgeBackups(Glance& glance) {
  std::set<std::string> mended;
  for (const Receipt& receipt : glance.receipts) {
    if (receipt.steps->empty()) continue;
    const auto unproven =
        std::ranges::find_if(*receipt.steps, [](const Step& one) { return !*one.verified; });
    const Step& step = unproven == receipt.steps->end() ? receipt.steps->front() : *unproven;
    const std::string folder = TextMember(*step.evidence, "source_dir");
    if (*receipt.verdict == Verdict::kDoneAndProven) {
      if (!folder.empty()) mended.insert(folder);
    } else if (mended.contains(folder) || step.evidence->contains("stopped") ||
               step.evidence->contains("not_checked")) {
      glance.spoken_for.insert(*receipt.receipt_id);
    } else if (*receipt.verdict == Verdict::kDoneUnverified &&
               Contains({kFileBackup, kCheckBackup}, *step.action)) {
      glance.doubted.insert(*receipt.receipt_id);
    }
  }
}

}  // namespace

void AddToToday(const Workshop& shop, const Schedules& schedules, Glance& glance) {
  const std::string& household = glance.household.id;
  const std::vector<Folder> folders = shop.folders.List(household);
  const auto has = [&](FolderRole role) {
    return std::ranges::count(folders, role, &Folder::role) > 0;
  };
  glance.view.setup->folder = !folders.empty();
  glance.view.setup->backup =
      (has(FolderRole::kFiles) && has(FolderRole::kBackup)) ||
      !chores_store::ListBackupSets(*shop.database.Read(), household).empty();
  if (!glance.caller.IsAdult()) return;
  JudgeBackups(glance);
  AddBackupsToToday(shop, glance);
  for (const Schedule& schedule : schedules.List(household)) {
    AddSchedule(schedule, glance);
    if (glance.is_of_the_week) AddTheWeeksRuns(schedule, glance);
  }
}

void TellOfMissedChores(const Household& household, const Schedules& schedules,
                        Notifier& notifier) {
  const auto tell = [&](const std::string& key, const char* subject, const std::string& text) {
    notifier.Note(household, {.key = key,
                              .subject = subject,
                              .text = text,
                              .kind = NoticeKind::kBackup,
                              .until = household.Now() + kMinutesPerDay,
                              .page = "receipts"});
  };
  for (const Schedule& schedule : schedules.List(household.id)) {
    for (const ScheduledRun& run : schedule.runs | std::views::reverse | std::views::take(4)) {
      const bool stands = !schedule.problem.empty() && run.due == schedule.last_due;
      if (stands && !schedule.IsRunning())
        tell(NoticeKey(schedule, run.due), "A chore did not happen", schedule.problem);
      if (!stands) notifier.Retract(household.id, NoticeKey(schedule, run.due));
    }
  }
}

}  // namespace kept::chores
