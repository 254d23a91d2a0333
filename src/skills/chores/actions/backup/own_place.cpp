#include "chores/actions/backup/own_place.h"

#include "chores/catalogue/history.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

bool IsStillElsewhere(const std::string& earlier, int source) {
  try {
    const Fd folder = OpenAbsolute(earlier);
    return IdentityOf(StatusOf(folder.get())) != IdentityOf(StatusOf(source)) &&
           !ListFolder(folder.get()).empty();
  } catch (const SystemError&) {
    return false;
  }
}

// Whether most of a sample of the backup's files are in this folder too.
bool HasItsFiles(Disk& disk, const Index& index, const Run& run, int source, const Work& work) {
  const std::int64_t stride = run.files / 20 + 1;
  std::int64_t seen = 0;
  int balance = 0;
  ForEachAt(index, run.run, "", [&](const Version& version) {
    if (!version.IsFile() || seen++ % stride != 0) return true;
    --balance;
    try {
      FileStatus status{};
      const Fd file = OpenFileBelow(source, version.path, status);
      if (status.st_size == version.bytes &&
          disk.ReadThrough(file.get(), status.st_size, work) == version.sha256)
        balance += 2;
    } catch (const SystemError&) {
      return true;
    }
    return true;
  });
  return balance > 0 || seen == 0;
}

}  // namespace

Catalogue OpenOwnPlace(const Workshop& shop, const std::string& household, const BackupEnds& ends,
                       int source, bool new_disk, const Work& work) {
  const std::vector<BackupSet> sets =
      chores_store::ListBackupSets(*shop.database.Read(), household);
  const std::string apart =
      ends.destination + "/From " + std::filesystem::path(ends.source).filename().string();
  for (int n = 0;; ++n) {
    BackupSet set{.source = ends.source,
                  .destination = n == 0   ? ends.destination
                                 : n == 1 ? apart
                                          : fmt::format("{} {}", apart, n),
                  .last_run = shop.clock.Now(),
                  .reach = ends.reach};
    // The folder above has shown that the disk is there.
    Destination disk = Destination::OpenForBackup(shop, household, set.destination, ends.reach,
                                                  new_disk || n > 0, StatusOf(source).st_mode);
    set.marker = disk.marker();
    Catalogue catalogue = Catalogue::OnDisk(shop, set, std::move(disk), work);
    const auto last = NewestRun(catalogue.index());
    const bool was_anothers = last && !last->source.empty() && last->source != ends.source;
    const bool has_own_place =
        n == 0 && std::ranges::any_of(sets, [&](const BackupSet& other) {
          return other.source == ends.source && other.destination.starts_with(apart);
        });
    if (was_anothers && (has_own_place || IsStillElsewhere(last->source, source) ||
                         !HasItsFiles(shop.disk, catalogue.index(), *last, source, work)))
      continue;

    auto db = shop.database.Write();
    catalogue.set().id = chores_store::OpenBackupSet(*db, household, set);
    for (const BackupSet& other : sets) {
      if (other.marker != set.marker || other.id == catalogue.set().id) continue;
      // The same backup under an earlier name of its folder, or of its disk.
      const bool is_superseded = other.destination == set.destination
                                     ? was_anothers && other.source == last->source
                                     : !IsDiskThere(shop, household, other);
      if (is_superseded) chores_store::ForgetBackupSet(*db, household, other);
    }
    db.Commit();
    return catalogue;
  }
}

}  // namespace kept::chores
