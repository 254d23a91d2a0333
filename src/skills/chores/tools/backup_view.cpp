#include "chores/tools/backup_view.h"

#include "chores/actions/backup/backup_words.h"
#include "chores/actions/upkeep/still_good.h"
#include "chores/actions/upkeep/upkeep.h"
#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"
#include "chores/kinds.h"
#include "chores/self/household_copy.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

std::optional<std::string> TextIfAny(const Json& note, const char* key) {
  return Member(note, key).is_string() ? std::optional(TextMember(note, key)) : std::nullopt;
}

void AddRuns(BackupView& view, const Index& index, const BackupSet& set, Instant now) {
  const auto last = NewestRun(index);
  if (!last) {
    // It is from 0.1.0, and its disk has not been seen since.
    if (!set.receipt_id.empty() && !set.unfinished) view.last_good = FormatInstant(set.last_run);
    return;
  }
  view.last_run = last->run;
  const bool was_cut_short =
      set.unfinished && !*view.under_way && last->ending == RunEnding::kWhole;
  view.last_ending = was_cut_short ? RunEnding::kInterrupted : last->ending;
  view.files = last->files;
  view.bytes = last->bytes;
  if (last->ending == RunEnding::kHeld)
    view.alarm = AlarmWords(*view.folder, {.changed = last->changed, .gone = last->gone});
  Rows whole = index.db().Query(
      "SELECT body ->> 'time_ms' FROM runs WHERE body ->> 'ending' = 'whole' ORDER BY run DESC");
  if (whole.Next()) view.last_good = FormatInstant(std::min(now, FromMillis(whole.Integer(0))));
}

void AddChecks(BackupView& view, const Index& index, const std::string& which) {
  const Json check = index.Note(kCheckNote);
  view.checked_at = TextIfAny(check, "at");
  if (*view.checked_at) view.percent_read = check.at("percent_read").get<std::int64_t>();
  view.damaged = CountFaulty(index);
  view.damage_receipt_id = TextMember(check, "receipt_id");
  // A later backup writes a disk's catalogue and Kept's own copy afresh.
  const bool is_mended = TextMember(check, "trouble") == kHistoryLost
                             ? DoubtedRuns(index).empty()
                             : !*view.off_site && Member(check, "run") < view.last_run;
  if (*view.damaged > 0) {
    Rows first = index.db().Query("SELECT place FROM copies WHERE fault <> ''");
    first.Next();
    view.damage = DamageWords(which, *view.damaged, first.Text(0));
  } else if (check.contains("trouble") && !is_mended) {
    view.damage =
        fmt::format("The backup of {} is not proven: {}.", which, TextMember(check, "trouble"));
  }
}

std::vector<BackupView> ViewEach(const Workshop& shop, const std::string& household) {
  std::vector<BackupView> views;
  std::map<std::string, Room> rooms;
  for (const BackupSet& set : BackupsOf(shop, household)) {
    BackupView& view =
        views.emplace_back(BackupView{.backup_id = set.id,
                                      .folder = shop.folders.NameFor(household, set.source),
                                      .source_dir = set.source,
                                      .disk = DiskNameOf(shop, household, set),
                                      .dest_dir = set.destination,
                                      .off_site = set.IsOffSite(),
                                      .is_there = IsDiskThere(shop, household, set),
                                      .under_way = shop.ledger.runner().IsAtWork(
                                          household, kFileBackup, {set.source, set.destination}),
                                      .files = set.files});
    const Catalogue catalogue = Catalogue::Remembered(shop, set);
    AddRuns(view, catalogue.index(), set, shop.clock.Now());
    AddChecks(view, catalogue.index(), BackupNameOf(shop, household, set));
    if (!rooms.contains(*view.disk)) rooms[*view.disk] = RoomLeft(shop, household, set);
    view.bytes_free = rooms[*view.disk].bytes_free;
    view.days_of_room = rooms[*view.disk].days;
    view.room_warning = RoomWords("The backup disk " + *view.disk, *view.days_of_room);
    view.keep_days = ThinningOf(shop, household, set.source);
    const Json own = HouseholdCopyIn(shop, household, set);
    view.household_saved_at = TextIfAny(own, "at");
    if (own.contains("problem"))
      view.household_problem = fmt::format("Kept could not back itself up to {}. {}", *view.disk,
                                           TextMember(own, "problem"));
    if (!set.receipt_id.empty()) view.receipt_id = set.receipt_id;
  }
  return views;
}

}  // namespace

std::vector<BackupView> ViewBackups(const Workshop& shop, const std::string& household) {
  return WithSoundIndexes(shop, [&] { return ViewEach(shop, household); });
}

}  // namespace kept::chores
