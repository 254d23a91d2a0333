#include "chores/self/off_site_copy.h"

#include <fcntl.h>

#include <set>

#include "chores/catalogue/history.h"

namespace kept::chores {

void SaveOffSiteCopy(const Repository& repository, const Outgoing& outgoing) {
  SaveMark(OpenFolder(outgoing.folder).get(), outgoing.mark);
  Texts paths = FoldersToCopy(outgoing.data_folder);
  paths.emplace_back(kOutgoingFolder);
  const Texts earlier = repository.Snapshots(kHouseholdTag);
  const std::string snapshot = repository.BackUp({.folder = OpenFolder(outgoing.data_folder).get(),
                                                  .paths = paths,
                                                  .tag = kHouseholdTag,
                                                  .is_aside = true,
                                                  .parent = earlier.empty() ? "" : earlier.back()},
                                                 "Backing up Kept itself");
  std::set<std::string> read;
  repository.ReadFolder(snapshot, kOutgoingFolder, [&](std::int64_t, const NextPiece& next) {
    read.insert(HashOfPieces(next));
  });
  for (const Json& sha256 : outgoing.mark.at("files")) {
    if (!read.contains(sha256))
      throw Error(Fault::kFailed, "It did not read back from the repository.");
  }
  repository.Forget(earlier, false);
}

void RegainOffSiteIndex(const Workshop& shop, const std::string& household, const BackupSet& set,
                        const Work& work) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  Catalogue catalogue = Catalogue::Remembered(shop, set);
  if (NewestRun(catalogue.index())) return;
  const Repository repository = Repository::Of(shop, household, set, work);
  const Texts snapshots = repository.Snapshots(kHouseholdTag);
  if (snapshots.empty()) return;
  const std::filesystem::path index = Catalogue::FileOf(shop, set);
  std::string saved;
  repository.List(snapshots.back(), [&](const std::string& path, std::int64_t /*bytes*/) {
    if (std::filesystem::path(path).stem() == index.filename()) saved = path;
  });
  if (saved.empty()) return;
  const std::string fetched = index.string() + ".fetched";
  const Fd file(CheckCall(open(fetched.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600),
                          "fetch the backup's index"));
  repository.ReadFile(snapshots.back(), saved, [&](const NextPiece& next) {
    for (std::string_view piece; !(piece = next()).empty();) WriteAll(file.get(), piece);
  });
  Connection& db = catalogue.index().db();
  db.Execute("ATTACH ? AS fetched", fetched);
  catalogue.index().Begin();
  for (const char* table : {"runs", "versions", "copies"})
    db.RunScript(fmt::format("INSERT INTO {0} SELECT * FROM fetched.{0}", table).c_str());
  catalogue.index().Commit();
  std::filesystem::remove(fetched);
}

}  // namespace kept::chores
