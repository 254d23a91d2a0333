#include <ranges>

#include "chores/actions/restore/restore_day.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"
#include "chores/chores.h"
#include "chores/standing.h"
#include "chores/tools/backup_view.h"
#include "mcp/typed_tool.h"

namespace kept::chores {
namespace {

constexpr std::size_t kEntriesAPage = 120;
constexpr std::size_t kDaysShown = 30;

struct BackupsArgs {
  Field<std::optional<std::int64_t>, "Browse this backup."> backup_id;
  Field<std::optional<std::string>, "As it was at the end of this day, YYYY-MM-DD.", 10, 10> date;
  Field<std::optional<RunNumber>, "Or as of this run."> run;
  Defaulted<std::string, "A folder's id.", 0, 100'000> folder;
  Defaulted<std::string, "A next_after.", 0, 100'000> after;
};
BOOST_DESCRIBE_STRUCT(BackupsArgs, (), (backup_id, date, run, folder, after))

struct RunView {
  Field<RunNumber, "For run here, and in file_restore."> run;
  Field<std::string, "When."> time;
  Field<RunEnding, "In a held one, changed and gone are what was held back."> ending;
  Field<std::int64_t, "In all."> files;
  Field<std::int64_t, "Since the run before."> added;
  Field<std::int64_t, "Since the run before."> changed;
  Field<std::int64_t, "Since the run before."> renamed;
  Field<std::int64_t, "Since the run before."> gone;
};
BOOST_DESCRIBE_STRUCT(RunView, (), (run, time, ending, files, added, changed, renamed, gone))

enum class Became { kChanged, kRenamed, kGone };
constexpr auto NamesOf(Became) { return Names("changed", "renamed", "gone"); }

struct EntryView {
  Field<std::string, "For folder here, and for file_restore's picks."> id;
  Field<std::string, "Within the backed-up folder."> path;
  Field<EntryType, "What it is."> type;
  Field<std::int64_t, "A file's."> bytes;
  Field<std::optional<std::string>, "A file's."> modified;
  Field<std::optional<std::string>, "A file's."> sha256;
  Field<std::optional<Became>, "What has become of it since."> became;
};
BOOST_DESCRIBE_STRUCT(EntryView, (), (id, path, type, bytes, modified, sha256, became))

struct DayOfBackup {
  Field<RunView, "The run that is shown."> shown;
  Field<std::vector<RunView>, "That one and those around it, newest first."> runs;
  Field<std::vector<EntryView>, "What the folder held."> entries;
  Field<std::optional<std::string>, "Present when it held more."> next_after;
  Field<std::vector<EntryView>, "The first files that this run found changed or gone."> lost;
  Field<std::optional<RunNumber>, "The run that has those as they were."> run_before;
};
BOOST_DESCRIBE_STRUCT(DayOfBackup, (), (shown, runs, entries, next_after, lost, run_before))

struct Backups {
  Field<std::vector<BackupView>, "One for each folder on each disk."> backups;
  Field<std::optional<DayOfBackup>, "Of the one that is browsed."> day;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Backups, (), (backups, day, speech))

EntryView ViewOfEntry(const Index& index, const Version& version) {
  EntryView view{.id = EncodePercent(version.path),
                 .path = version.path,
                 .type = version.type,
                 .bytes = version.bytes};
  if (version.IsFile()) {
    view.modified = FormatInstant(FromNs(version.modified_ns));
    view.sha256 = version.sha256;
  }
  if (version.until == kStillThere) return view;
  const auto now = VersionAt(index, version.path, kStillThere - 1);
  if (!now) view.became = version.was_renamed ? Became::kRenamed : Became::kGone;
  if (now && now->sha256 != version.sha256) view.became = Became::kChanged;
  return view;
}

DayOfBackup Browse(const Workshop& shop, const std::string& household, const Index& index,
                   const BackupsArgs& args) {
  const std::vector<Run> runs = AllRuns(index);
  const Instant now = shop.clock.Now();
  std::optional<Run> shown = *args.run ? RunNumbered(index, **args.run) : NewestRun(index);
  if (*args.date) shown = RunAsOf(runs, EndOf(**args.date, shop.ZoneOf(household), "date"), now);
  if (!shown) throw Error(Fault::kNotFound, "There is no backup from then.").Coded("too_early");
  DayOfBackup day;
  const std::vector<Instant> times = SteadyTimes(runs, now);
  for (std::size_t i = runs.size(); i-- > 0;) {
    const Run& run = runs[i];
    const RunView view{run.run,     FormatInstant(times[i]),
                       run.ending,  run.files,
                       run.added,   run.changed,
                       run.renamed, run.gone};
    if (run.run == shown->run) day.shown = view;
    if (run.run < shown->run && !*day.run_before) day.run_before = run.run;
    if (run.thinned != true && run.run < shown->run + RunNumber{kDaysShown / 2} &&
        day.runs->size() < kDaysShown)
      day.runs->push_back(view);
  }
  const std::string folder = DecodePercent(*args.folder);
  if (!folder.empty() && !folder.ends_with('/'))
    throw Error::In("folder", "invalid", "is not a folder's id.");
  for (const Version& child :
       Children(index, shown->run, folder, DecodePercent(*args.after), kEntriesAPage))
    day.entries->push_back(ViewOfEntry(index, child));
  if (day.entries->size() == kEntriesAPage) day.next_after = *day.entries->back().id;
  std::size_t looked = 0;
  ForEachEnded(index, shown->run, [&](const Version& version) {
    const auto then = VersionAt(index, version.path, shown->run);
    if (version.IsFile() && !version.was_renamed && (!then || then->sha256 != version.sha256)) {
      day.lost->push_back(ViewOfEntry(index, version));
      day.lost->back().became = then ? Became::kChanged : Became::kGone;
    }
    return day.lost->size() < kEntriesAPage && ++looked < 5000;
  });
  return day;
}

std::string SpeechOfBackups(const std::vector<BackupView>& views) {
  for (const BackupView& view : views) {
    for (const auto* worry : {&*view.alarm, &*view.damage, &*view.room_warning}) {
      if (*worry) return **worry;
    }
  }
  if (views.empty()) return "Nothing has been backed up yet.";
  for (const BackupView& view : views) {
    if (*view.under_way) return fmt::format("{} is being backed up now.", *view.folder);
  }
  const auto unfinished = std::ranges::count_if(views, [](const BackupView& view) {
    return !*view.last_good || view.last_ending->value_or(RunEnding::kWhole) != RunEnding::kWhole;
  });
  if (unfinished > 0)
    return fmt::format("{} did not get every file last time.", Count(unfinished, "backup"));
  return fmt::format("I keep {}, and know of no damage.", Count(std::ssize(views), "backup"));
}

Backups GetBackups(const Workshop& shop, mcp::Call& call, const BackupsArgs& args) {
  const std::string& household = call.caller.household;
  if (!call.caller.IsAdult())
    throw Error(Fault::kForbidden, "Backups are for the grown-ups.").Coded("adults_only");
  Backups result{.backups = ViewBackups(shop, household)};
  result.speech = SpeechOfBackups(*result.backups);
  if (!*args.backup_id) return result;
  const std::vector<BackupSet> sets = BackupsOf(shop, household);
  const auto set = std::ranges::find(sets, **args.backup_id, &BackupSet::id);
  if (set == sets.end()) throw Error(Fault::kNotFound, "There is no such backup.");
  std::erase_if(*result.backups,
                [&](const BackupView& view) { return *view.backup_id != set->id; });
  const Catalogue catalogue = IsDiskThere(shop, household, *set)
                                  ? Catalogue::Open(shop, household, *set, {call.cancelled})
                                  : Catalogue::Remembered(shop, *set);
  result.day = Browse(shop, household, catalogue.index(), args);
  return result;
}

}  // namespace

void AddBackupsTool(mcp::Catalog& catalog, const Workshop& shop) {
  AddTool(
      catalog,
      {.name = "get_backups",
       .title = "How the backups stand",
       .description = "Each folder's last good copy on each disk, room left and known damage, "
                      "without reading the copies. With backup_id, what it held on a day and what "
                      "went or changed.",
       .skill = kSkill,
       .any_of = {Scope::kRead},
       .spare = "day/runs day/entries/*/sha256 day/lost/*/sha256 backups/*/? day/lost",
       .long_list = "day/entries"},
      shop, GetBackups);
}

}  // namespace kept::chores
