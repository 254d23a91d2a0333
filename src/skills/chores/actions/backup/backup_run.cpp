#include "chores/actions/backup/backup_run.h"

#include <fcntl.h>
#include <unistd.h>

#include "chores/actions/backup/copier.h"
#include "chores/actions/upkeep/upkeep.h"
#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

// As much work as a kill may leave to be read again.
constexpr std::chrono::seconds kTimeBetweenPages{20};

class BackupRun {
 public:
  BackupRun(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue, const Work& work)
      : shop_(shop),
        order_(order),
        catalogue_(catalogue),
        disk_(catalogue.disk()),
        index_(catalogue.index()),
        work_(work),
        recorder_(catalogue, shop.disk),
        rules_(shop.disk.ProbeNames(recorder_.scratch())),
        has_history_(NewestRun(index_).has_value()),
        meter_(work, order.activity),
        stager_(shop.disk, work, recorder_.scratch(), std::bind_front(&Meter::AddPiece, &meter_)),
        copier_(shop.disk, order.source, disk_, stager_, work),
        tally_(shop, order, {order.source, disk_.root(), rules_}, catalogue.set().source, index_,
               std::bind_front(&Recorder::Note, &recorder_), work) {}

  BackupReport Run() {
    BackupReport& report = tally_.report();
    bool was_stopped = false;
    try {
      // What thinning frees is free for this run. After an alarm, nothing is removed.
      if (order_.thins_after_days && !report.held)
        report.counts.thinned =
            ThinVersions(shop_, catalogue_, recorder_, *order_.thins_after_days, work_).files;
      errands_.ForEach(Need::kFolder, std::bind_front(&BackupRun::MakeFolder, this));
      errands_.ForEachPage(Need::kRenamed, std::bind_front(&BackupRun::MoveCopies, this));
      errands_.ForEach(Need::kGone, std::bind_front(&BackupRun::NoteEmptyFolder, this));
      tally_.NoteTheRest();
      CopyFiles();
      TidyFolders();
      report.counts.mended = MendCopies(shop_, order_.household, catalogue_, recorder_, work_);
    } catch (const Stopped&) {
      was_stopped = true;
    }
    report.run.bytes_free = shop_.disk.FreeBytes(disk_.root());
    tally_.End(was_stopped);
    bool is_recorded = false;
    try {
      recorder_.Commit();
      is_recorded = true;
    } catch (const Error& error) {
      report.halted = report.halted.value_or(error.what());
      report.run.ending = RunEnding::kPartial;
    }
    report.read_back = stager_.medium().read_back;
    report.is_in_memory = stager_.medium().in_memory;
    report.device_bytes_read = DeviceBytesRead() - device_bytes_before_;
    BackupReport ended = tally_.Finish();
    // The list of files is made from the catalogue, which then lacks this run.
    if (!is_recorded) ended.files.reset();
    return ended;
  }

 private:
  // Where whatever is at this place is to go, under the name that the catalogue knows it by.
  Moved AsideFrom(const std::string& place) const {
    const auto is_taken = [this](const std::string& older) { return HoldsCopies(index_, older); };
    return {rules_.ignores_case ? SpellingOf(index_, place) : place,
            disk_.PlaceForOlder(place, shop_.clock.Now(), is_taken)};
  }

  // A copy that has vanished from the disk is still owed to the runs that had it, so its record
  // makes way as the copy itself would have.
  void KeepRecordOfLost(const std::string& place, const std::string& sha256) {
    const auto known = has_history_ ? CopyAt(index_, place) : std::nullopt;
    if (known && known->sha256 != sha256) recorder_.Note(AsideFrom(place));
  }

  void MakeFolder(const Errand& errand) {
    work_.ThrowIfStopped();
    const std::string place = WithoutSlash(errand.version.Place());
    try {
      const auto parent = copy_folders_.Of(place);
      const std::string name = SplitPath(place).second;
      const auto existing = StatusIn(parent->get(), name);
      if (existing && !S_ISDIR(existing->st_mode)) {
        const Moved aside = AsideFrom(place);
        recorder_.Announce({aside});
        if (disk_.Move(aside)) recorder_.Note(aside);
      }
      KeepRecordOfLost(place, "");
      if (!existing || !S_ISDIR(existing->st_mode))
        CheckCall(mkdirat(parent->get(), name.c_str(), errand.version.mode | S_IRWXU),
                  "create the folder");
      tally_.AddFolder(errand.version);
    } catch (const SystemError& error) {
      NoteTrouble(error);
      tally_.AddProblem(errand.version.path, Fate::kFailed, error.what());
    }
  }

  // One that cannot be moved is copied instead.
  void MoveCopies(const std::vector<Errand>& renamed) {
    std::vector<Moved> moves;
    for (const Errand& errand : renamed) {
      work_.ThrowIfStopped();
      try {
        PlanMove({errand.note, errand.version.Place()}, errand.version.sha256, moves);
      } catch (const SystemError& error) {
        NoteTrouble(error);
      }
    }
    recorder_.Announce(moves);
    for (const Moved& move : moves) {
      try {
        if (disk_.Move(move)) recorder_.Note(move);
      } catch (const SystemError& error) {
        NoteTrouble(error);
      }
    }
  }

  void PlanMove(const Moved& move, const std::string& sha256, std::vector<Moved>& moves) {
    const auto from = StatusBelow(disk_.root(), move.from);
    const auto known = CopyAt(index_, move.from);
    if (!from || !S_ISREG(from->st_mode) || !known || known->sha256 != sha256) return;
    if (rules_.ignores_case && FoldCase(move.from) == FoldCase(move.to))
      return recorder_.Note(move);
    if (StatusBelow(disk_.root(), move.to)) {
      moves.push_back(AsideFrom(move.to));
    } else {
      KeepRecordOfLost(move.to, sha256);
    }
    moves.push_back(move);
  }

  void NoteEmptyFolder(const Errand& gone) {
    if (gone.version.type == EntryType::kFolder) gone_folders_.push_back(gone.version.path);
  }

  void CopyFiles() {
    Extent total;
    for (const Need need :
         {Need::kNew, Need::kSuspect, Need::kChanged, Need::kRecopy, Need::kRenamed})
      total += errands_.Sum(need);
    meter_.Expect(total);
    errands_.db().RunScript("CREATE TABLE first_names (stamp PRIMARY KEY) WITHOUT ROWID");
    Conveyor<Parcel> conveyor(stager_, meter_,
                              {.stage = [this](Parcel& parcel) { copier_.Stage(parcel); },
                               .before_flush = std::bind_front(&BackupRun::AnnounceDisplaced, this),
                               .place = [this](Parcel& parcel) { copier_.Place(parcel); },
                               .fail = std::bind_front(&BackupRun::Fail, this),
                               .record = std::bind_front(&BackupRun::Record, this)});
    const auto send = [&](Errand& errand) { Send(conveyor, errand); };
    // New files have no copy at all, so on a disk that is filling they go before the changed ones.
    errands_.ForEach(Need::kRenamed, send);
    errands_.ForEach(Need::kNew, [&](Errand& errand) {
      if (errand.version.target.empty()) send(errand);
    });
    for (const Need need : {Need::kRecopy, Need::kSuspect, Need::kChanged})
      errands_.ForEach(need, send);
    errands_.ForEach(Need::kNew, [&](Errand& errand) {
      if (!errand.version.target.empty()) send(errand);
    });
    conveyor.Drain();
    errands_.ForEach(Need::kOtherName, send);
    conveyor.Drain();
  }

  void Send(Conveyor<Parcel>& conveyor, Errand& errand) {
    work_.ThrowIfStopped();
    Parcel parcel{.errand = errand};
    Version& file = parcel.errand.version;
    if (!file.target.empty()) {
      const auto held = recorder_.Hold();
      if (const auto other = OtherNameOf(index_, file)) {
        parcel.other_name = other->Place();
        file.sha256 = other->sha256;
      } else if (errand.need != Need::kOtherName &&
                 errands_.db().Execute("INSERT OR IGNORE INTO first_names VALUES (?)",
                                       file.stamp) == 0) {
        errand.need = Need::kOtherName;
        return errands_.Update(errand);
      }
    }
    try {
      parcel.source_folder = source_folders_.Of(file.path);
      parcel.copy_folder = copy_folders_.Of(file.Place());
    } catch (const SystemError& error) {
      const auto held = recorder_.Hold();
      return tally_.AddProblem(file.path, Fate::kFailed, error.what());
    }
    conveyor.Add(std::move(parcel));
    if (std::chrono::steady_clock::now() - last_page_ < kTimeBetweenPages) return;
    conveyor.Drain();
    recorder_.Commit();
    last_page_ = std::chrono::steady_clock::now();
  }

  void AnnounceDisplaced(std::span<Parcel> parcels) {
    std::vector<Moved> moves;
    for (Parcel& parcel : parcels) {
      if (!parcel.staged || !parcel.is_name_taken) continue;
      const auto held = recorder_.Hold();
      parcel.aside = AsideFrom(parcel.errand.version.Place());
      const auto known = CopyAt(index_, parcel.aside->from);
      parcel.is_aside_recorded = known ? known->sha256 != parcel.errand.version.sha256
                                       : HoldsCopies(index_, parcel.aside->from);
      if (parcel.is_aside_recorded) moves.push_back(*parcel.aside);
    }
    recorder_.Announce(moves);
  }

  void NoteTrouble(const SystemError& error) {
    const auto held = recorder_.Hold();
    tally_.report().is_disk_full |= IsDiskFull(error);
    if (error.code() == EROFS) tally_.report().halted = "The backup disk has become read-only.";
  }

  void Fail(Parcel& parcel, const SystemError& error) {
    parcel.fate = Fate::kFailed;
    parcel.reason = error.what();
    NoteTrouble(error);
  }

  void Record(std::span<Parcel> parcels) {
    const auto held = recorder_.Hold();
    BackupCounts& counts = tally_.report().counts;
    for (const Parcel& parcel : parcels) {
      const Version& file = parcel.errand.version;
      if (parcel.kept_older && parcel.is_aside_recorded) recorder_.Note(*parcel.aside);
      counts.older_versions_kept += parcel.kept_older ? 1 : 0;
      if (parcel.fate == Fate::kCopied || parcel.fate == Fate::kReread) {
        KeepRecordOfLost(file.Place(), file.sha256);
        tally_.AddFile(parcel.errand, parcel.fate);
        counts.bytes_copied += parcel.fate == Fate::kCopied && !parcel.is_linked ? file.bytes : 0;
      } else if (parcel.fate != Fate::kPending) {
        tally_.AddProblem(file.path, parcel.fate, parcel.reason);
      }
    }
  }

  // A folder that was renamed leaves an empty one behind. One that holds any copy stays.
  void TidyFolders() {
    const auto quietly = [](const auto& tidy) {
      try {
        tidy();
      } catch (const SystemError&) {
        return;
      }
    };
    std::ranges::reverse(gone_folders_);
    for (const std::string& path : gone_folders_) {
      const auto [parent, name] = SplitPath(WithoutSlash(path));
      if (path.starts_with(".kept/")) continue;
      quietly([&, &parent = parent, &name = name] {
        unlinkat(OpenBelow(disk_.root(), parent).get(), name.c_str(), AT_REMOVEDIR);
      });
    }
    errands_.ForEach(Need::kFolder, [&](const Errand& errand) {
      const timespec time = StatusWith({}, errand.version.modified_ns, 0).st_mtim;
      const std::array<timespec, 2> times = {time, time};
      quietly(
          [&] { futimens(OpenBelow(disk_.root(), errand.version.Place()).get(), times.data()); });
    });
  }

  const Workshop& shop_;
  const BackupOrder& order_;
  Catalogue& catalogue_;
  const Destination& disk_;
  const Index& index_;
  const Work& work_;
  const std::int64_t device_bytes_before_ = DeviceBytesRead();
  Recorder recorder_;
  const NameRules rules_;
  const bool has_history_;
  Meter meter_;
  Stager stager_;
  const Copier copier_;
  RunTally tally_;  // the recorder's lock guards it while files are copied
  Errands& errands_ = tally_.errands();
  FolderCursor source_folders_{order_.source};
  FolderCursor copy_folders_{disk_.root()};
  Texts gone_folders_;
  std::chrono::steady_clock::time_point last_page_ = std::chrono::steady_clock::now();
};

}  // namespace

BackupReport RunBackup(const Workshop& shop, const BackupOrder& order, Catalogue& catalogue,
                       const Work& work) {
  // If a page has decayed, this run restates them all.
  catalogue.IsSoundOnDisk(shop.disk, work);
  return BackupRun(shop, order, catalogue, work).Run();
}

}  // namespace kept::chores
