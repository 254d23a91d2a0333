#include "chores/catalogue/history.h"
#include "chores/kinds.h"
#include "chores/news.h"
#include "chores/self/household_copy.h"
#include "chores/standing.h"
#include "chores/tools/backup_view.h"
#include "core/log.h"

namespace kept::chores {
namespace {

constexpr const char* kBackupsPage = "backups";

struct Worry {
  std::string key;  // the same for as long as it is the same news
  std::string subject;
  std::string text;
  Concern kind = Concern::kFailed;
  std::string receipt_id;
  std::string plan_id;
};

std::string AlarmPlanOf(const std::vector<Plan>& pending, const BackupView& view) {
  for (const Plan& plan : pending) {
    const Draft& draft = plan.actions.front().draft;
    if (draft.kind == kFileBackup && draft.args.contains("held_on") &&
        draft.claims == Texts{*view.source_dir, *view.dest_dir})
      return plan.id;
  }
  return {};
}

std::vector<Worry> WorriesOf(const Workshop& shop, const Household& household) {
  std::vector<Worry> worries;
  const std::int64_t week = household.Today().time_since_epoch().count() / 7;
  for (const BackupView& view : ViewBackups(shop, household.id)) {
    const auto add = [&](std::string key, const char* subject, const std::string& text) -> Worry* {
      if (std::ranges::count(worries, key, &Worry::key) > 0) return nullptr;
      return &worries.emplace_back(Worry{std::move(key), subject, text});
    };
    if (Worry* worry = *view.alarm ? add(fmt::format("alarm {} {}", *view.backup_id, view.last_run),
                                         "Many files changed at once", **view.alarm)
                                   : nullptr) {
      worry->text += " The good copies are kept: restore them, or say that it was meant.";
      worry->receipt_id = view.receipt_id->value_or("");
      worry->plan_id = AlarmPlanOf(shop.ledger.PendingPlans(household.id), view);
    }
    if (Worry* worry =
            *view.damage ? add(fmt::format("damage {} {}", *view.backup_id, view.damage_receipt_id),
                               "A backup has a problem", **view.damage)
                         : nullptr)
      worry->receipt_id = view.damage_receipt_id;
    if (Worry* worry = *view.room_warning ? add(fmt::format("room {} {}", *view.disk, week),
                                                "A backup disk is filling up", **view.room_warning)
                                          : nullptr)
      worry->kind = Concern::kNotice;
    if (*view.household_problem)
      add(fmt::format("own copy {} {}", *view.disk, week), "Kept is not backed up",
          **view.household_problem);
  }
  return worries;
}

// So that no call has to wait while a disk from 0.1.0, or from another computer, is first read.
void ReadNewDisks(const Workshop& shop, const std::string& household, const Work& work) {
  for (const BackupSet& set : BackupsOf(shop, household)) {
    try {
      if (!set.unfinished && IsDiskThere(shop, household, set))
        Catalogue::Open(shop, household, set, work);
    } catch (const Error& error) {
      Log(Severity::kWarning, "A backup's catalogue could not be read. {}", error.what());
    }
  }
}

std::optional<Worry> CopyTheDatabase(const Workshop& shop, const Household& household) {
  try {
    if (household.id == kHomeHousehold) KeepLastNightsDatabase(shop, std::chrono::hours(24));
    return std::nullopt;
  } catch (const Error& error) {
    if (error.code() != kDamaged) throw;
    return Worry{"database " + FormatDate(household.Today()), "Kept's own data is damaged",
                 "Part of Kept's own database cannot be read. Stop Kept, and run: kept recover"};
  }
}

}  // namespace

void AddBackupsToToday(const Workshop& shop, Glance& glance) {
  glance.own_pages.emplace_back(kBackupsPage);

  for (const Worry& worry : WorriesOf(shop, glance.household)) {
    Item item{
        .kind = worry.kind, .text = worry.text, .page = kBackupsPage, .notice_key = worry.key};
    item.gist = worry.text.substr(0, worry.text.find(". ") + 1);
    if (!worry.receipt_id.empty()) item.receipt_id = worry.receipt_id;
    glance.spoken_for.insert(worry.receipt_id);
    glance.view.attention->push_back(std::move(item));
  }
}

void WatchBackups(const Workshop& shop, const Household& household, Notifier& notifier,
                  const Work& work) {
  if (household.is_sealed) return;
  try {
    ReadNewDisks(shop, household.id, work);
  } catch (const Stopped&) {
    return;
  }
  std::vector<Worry> worries = WorriesOf(shop, household);
  if (const auto damage = CopyTheDatabase(shop, household)) worries.push_back(*damage);
  for (const Notice& notice : notifier.List(household)) {
    if (notice.page == kBackupsPage && std::ranges::count(worries, notice.key, &Worry::key) == 0)
      notifier.Retract(household.id, notice.key);
  }
  for (const Worry& worry : worries) {
    notifier.Note(household, {.key = worry.key,
                              .subject = worry.subject,
                              .text = worry.text,
                              .kind = NoticeKind::kBackup,
                              .until = household.Now() + kMinutesPerDay,
                              .page = kBackupsPage,
                              .plan_id = worry.plan_id});
  }
}

}  // namespace kept::chores
