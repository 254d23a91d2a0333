#include "chores/offsite/off_site_run.h"

#include <sys/mman.h>
#include <unistd.h>

#include "chores/actions/upkeep/still_good.h"
#include "chores/catalogue/history.h"
#include "chores/offsite/repository.h"

namespace kept::chores {
namespace {

constexpr std::array kNeedsOfFiles = {Need::kNew, Need::kSuspect, Need::kChanged, Need::kRecopy,
                                      Need::kRenamed};

class OffSiteRun {
 public:
  OffSiteRun(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue, const Work& work)
      : shop_(shop),
        order_(order),
        set_(catalogue.set()),
        index_(catalogue.index()),
        work_(work),
        repository_(Repository::Of(shop, order.household, set_, work)),
        is_damaged_(index_.Note(kCheckNote).contains("trouble")),
        parent_(BeginAfterLast()),
        tally_(shop, order, {order.source}, set_.source, index_,
               std::bind_front(&Index::Apply, &index_), work) {}

  BackupReport Run() {
    BackupReport& report = tally_.report();
    errands_.ForEach(Need::kFolder,
                     [&](const Errand& errand) { tally_.AddFolder(errand.version); });
    tally_.NoteTheRest();
    const std::int64_t listed = HashAndList();
    if (is_damaged_) repository_.RebuildIndex();
    // While changes are held, restic's latest snapshot stays the last good one.
    if (!report.held)
      report.run.snapshot = repository_.BackUp({.folder = order_.source,
                                                .parent = parent_,
                                                .rereads = is_damaged_,
                                                .excluded = shop_.folders.data_folder()},
                                               order_.activity);
    if (listed > 0) ReadBack(listed);
    for (const Need need : kNeedsOfFiles)
      errands_.ForEach(need, std::bind_front(&OffSiteRun::Record, this));
    if (!report.held) CompareWithSnapshot();
    tally_.End(false);
    index_.Commit();
    report.read_back = "restic dump, with no cache";
    return tally_.Finish();
  }

 private:
  // The snapshot that this one follows. If the repository has lost it, nothing is taken on trust.
  std::string BeginAfterLast() {
    std::string last;
    for (const auto& run : AllRuns(index_)) {
      if (run.ending != RunEnding::kHeld && run.snapshot) last = *run.snapshot;
    }
    if (!Contains(repository_.Snapshots(), last)) last.clear();
    index_.Begin();
    if (last.empty() || is_damaged_) index_.db().Execute("UPDATE versions SET copy_stamp = ''");
    return last;
  }

  // A file whose bytes the repository was shown to hold, under any name, is not fetched again.
  bool NeedsReading(const Errand& errand) const {
    if (tally_.report().held || parent_.empty() || is_damaged_) return true;
    return errand.need != Need::kRenamed && errand.version.sha256 != errand.was_sha256;
  }

  std::int64_t HashAndList() {
    std::int64_t listed = 0;
    for (const Need need : kNeedsOfFiles) {
      errands_.ForEachPage(need, [&](std::vector<Errand>& page) {
        work_.report({0, 0, "Reading what has changed"});
        HashSources(shop_.disk, order_.source, page, work_);
        for (const Errand& errand : page) {
          errands_.Update(errand);
          if (errand.version.sha256.empty() || !NeedsReading(errand)) continue;
          WriteAll(list_.get(), "./" + errand.version.path + '\0');
          ++listed;
        }
      });
    }
    return listed;
  }

  // A snapshot of only these files shares their stored bytes, and spares fetching all the others.
  void ReadBack(std::int64_t listed) {
    BackupReport& report = tally_.report();
    const bool reads_a_part = report.held || listed * 2 < report.files_found;
    lseek(list_.get(), 0, SEEK_SET);
    const std::string snapshot =
        reads_a_part ? repository_.BackUp({.folder = order_.source,
                                           .list = list_.get(),
                                           .tag = "kept-part",
                                           .is_aside = true,
                                           .parent = report.run.snapshot.value_or("")},
                                          order_.activity)
                     : *report.run.snapshot;
    std::int64_t read = 0;
    repository_.ReadFolder(snapshot, "", [&](std::int64_t, const NextPiece& next) {
      errands_.db().Execute("INSERT OR IGNORE INTO read_back VALUES (?)", HashOfPieces(next));
      work_.report({++read, reads_a_part ? listed : report.files_found, "Reading the files back"});
    });
    if (report.held) report.run.snapshot = snapshot;
    if (reads_a_part && !report.held) repository_.Forget({snapshot}, false);
  }

  bool IsUntouched(const Version& file) {
    try {
      const auto status = StatusIn(folders_.Of(file.path)->get(), SplitPath(file.path).second);
      return status && medium_.Stamp(*status) == file.stamp;
    } catch (const SystemError&) {
      return false;
    }
  }

  void Record(Errand& errand) {
    Version& file = errand.version;
    const bool is_read = NeedsReading(errand);
    if (!IsUntouched(file))
      return tally_.AddProblem(file.path, Fate::kUnproven, "it changed during the backup");
    if (file.sha256.empty())
      return tally_.AddProblem(file.path, Fate::kFailed, "it could not be read");
    if (is_read &&
        !errands_.db().Query("SELECT 1 FROM read_back WHERE sha256 = ?", file.sha256).Next())
      return tally_.AddProblem(file.path, Fate::kFailed,
                               "it did not read back from the repository");
    file.copy_stamp = "held";
    tally_.AddFile(errand, is_read ? Fate::kCopied : Fate::kReread);
    tally_.report().counts.bytes_copied += is_read ? file.bytes : 0;
  }

  // The files that were carried over must be in the snapshot, and not have changed since they were
  // seen.
  void CompareWithSnapshot() {
    BackupReport& report = tally_.report();
    if (report.problems.count() > 0) return;
    Connection& db = errands_.db();
    repository_.List(*report.run.snapshot, [&](const std::string& path, std::int64_t bytes) {
      db.Execute("INSERT INTO listed VALUES (?, ?)", Blob{path}, bytes);
    });
    db.RunScript("CREATE INDEX listed_by_path ON listed (path)");
    ForEachAt(index_, report.run.run, "", [&](const Version& file) {
      if (!file.IsFile()) return true;
      // restic's listing cannot give a name that is not UTF-8.
      const bool is_listed =
          !IsUtf8(file.path) ||
          db.Query("SELECT 1 FROM listed WHERE path = ? AND bytes = ?", Blob{file.path}, file.bytes)
              .Next();
      if (!IsUntouched(file)) {
        tally_.AddProblem(file.path, Fate::kUnproven, "it changed during the backup");
      } else if (!is_listed) {
        tally_.AddProblem(file.path, Fate::kFailed, "it is not in the snapshot");
      }
      return true;
    });
  }

  static Errands& Prepared(Errands& errands) {
    errands.db().RunScript(
        "CREATE TABLE read_back (sha256 PRIMARY KEY) WITHOUT ROWID; CREATE TABLE listed (path, "
        "bytes)");
    return errands;
  }

  const Workshop& shop_;
  const BackupOrder& order_;
  const BackupSet& set_;
  Index& index_;
  const Work& work_;
  const Repository repository_;
  const bool is_damaged_;
  const std::string parent_;
  RunTally tally_;
  Errands& errands_ = Prepared(tally_.errands());
  const Medium medium_ = MediumOf(order_.source);
  FolderCursor folders_{order_.source};
  const Fd list_{CheckCall(memfd_create("files", MFD_CLOEXEC), "list the files")};
};

}  // namespace

Catalogue OpenOffSiteBackup(const Workshop& shop, const std::string& household,
                            const std::string& source, const std::string& destination,
                            const Work& work) {
  BackupSet set{.source = source,
                .destination = destination,
                .marker = Sha256Hex(destination + source).substr(0, 32),
                .last_run = shop.clock.Now()};
  auto db = shop.database.Write();
  set.id = chores_store::OpenBackupSet(*db, household, set);
  for (const BackupSet& known : chores_store::ListBackupSets(*db, household)) {
    if (known.id == set.id) set.receipt_id = known.receipt_id;
  }
  db.Commit();
  return Catalogue::Open(shop, household, set, work);
}

BackupReport RunOffSite(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue,
                        const Work& work) {
  BackupReport report = OffSiteRun(shop, order, catalogue, work).Run();
  if (order.thins_after_days && report.run.ending == RunEnding::kWhole)
    report.counts.thinned =
        ThinOffSite(shop, order.household, catalogue, *order.thins_after_days, work);
  return report;
}

}  // namespace kept::chores
