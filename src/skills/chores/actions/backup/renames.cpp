// Telling a file that was renamed from one that is new, by its content.

#include "chores/actions/backup/survey.h"

namespace kept::chores {
namespace {

void HashSource(Disk& disk, int source, const Medium& medium, Version& file, const Work& work) {
  try {
    FileStatus status{};
    const Fd opened = OpenFileBelow(source, file.path, status);
    AwaitNewClockTick(status);
    std::string sha256 = disk.ReadThrough(opened.get(), status.st_size, work);
    if (medium.Stamp(StatusOf(opened.get())) == file.stamp) file.sha256 = std::move(sha256);
  } catch (const SystemError&) {
    return;  // copying it will name the trouble
  }
}

}  // namespace

void HashSources(Disk& disk, int source, std::span<Errand> errands, const Work& work) {
  const Medium medium = MediumOf(source);
  Workers(4).ForEach(errands.size(), [&](std::size_t i) {
    if (errands[i].version.sha256.empty())
      HashSource(disk, source, medium, errands[i].version, work);
  });
}

void FindRenames(Disk& disk, int source, Errands& errands, const Work& work) {
  if (errands.Sum(Need::kGone).files == 0) return;
  Connection& db = errands.db();
  db.RunScript(R"sql(
    CREATE TABLE gone (number INTEGER PRIMARY KEY, bytes, sha256, stamp, path, place);
    CREATE INDEX gone_by_content ON gone (bytes, sha256);
    CREATE INDEX gone_by_stamp ON gone (stamp))sql");
  db.Execute(
      "INSERT INTO gone SELECT number, bytes, sha256, stamp, path, iif(length(stored_as) = 0, "
      "path, "
      "stored_as) FROM errands WHERE need = ? AND type = 0",
      static_cast<int>(Need::kGone));
  const auto claim = [&](Errand& errand, Rows gone) {
    if (!gone.Next()) return false;
    const std::int64_t number = gone.Integer(0);
    errand.need = Need::kRenamed;
    errand.version.sha256 = gone.Text(2);
    errand.version.renamed_from = gone.Text(4);
    errand.note = gone.Text(5);
    db.Execute("DELETE FROM gone WHERE number = ?", number);
    db.Execute("UPDATE errands SET need = ? WHERE number = ?", static_cast<int>(Need::kRenamedAway),
               number);
    errands.Update(errand);
    return true;
  };
  // Renaming a folder leaves its files' stamps alone, so they need no reading. Where a stamp is
  // only a size and a time, it does not tell one file from another.
  if (!MediumOf(source).forgets_inodes) {
    errands.ForEach(Need::kNew, [&](Errand& errand) {
      claim(errand, db.Query("SELECT * FROM gone WHERE stamp = ?", errand.version.stamp));
    });
  }
  errands.ForEachPage(Need::kNew, [&](std::vector<Errand>& page) {
    std::erase_if(page, [&](const Errand& errand) {
      return !db.Query("SELECT 1 FROM gone WHERE bytes = ?", errand.version.bytes).Next();
    });
    HashSources(disk, source, page, work);
    for (Errand& errand : page) {
      claim(errand, db.Query("SELECT * FROM gone WHERE bytes = ? AND sha256 = ?",
                             errand.version.bytes, errand.version.sha256));
    }
  });
}

}  // namespace kept::chores
