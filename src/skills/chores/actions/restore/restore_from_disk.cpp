// For the owner's shell, which names a backup that Kept may never have seen.

#include "chores/actions/restore/restore_day.h"
#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

struct DiskRestoreArgs {
  std::string backup_dir;
  std::string to_dir;
  std::optional<std::string> path;
  std::optional<std::string> as_of;
  bool replace = false;
};
BOOST_DESCRIBE_STRUCT(DiskRestoreArgs, (), (backup_dir, to_dir, path, as_of, replace))

// A name that looks the same may be stored with its accents apart.
std::string Spelled(const Index& index, const std::string& typed) {
  if (typed.empty() || !VersionsOf(index, typed).empty() || !VersionsOf(index, typed + "/").empty())
    return typed;
  std::set<std::string> alike;
  for (const EntryType type : {EntryType::kFolder, EntryType::kFile}) {
    ForEachMatch(index, {type, Searchable(LastPartOf(typed))}, [&](std::string path) {
      if (path.ends_with('/')) path.pop_back();
      if (Searchable(path) == Searchable(typed)) alike.insert(path);
      return true;
    });
  }
  return alike.size() == 1 ? *alike.begin() : typed;
}

Error NoBackupAt(const Workshop& shop, const std::string& path) {
  Texts inside;
  for (const std::string& name :
       std::filesystem::is_directory(path) ? shop.folders.SubfolderNames(path) : Texts()) {
    if (std::filesystem::exists(std::filesystem::path(path) / name / ".kept"))
      inside.push_back(fmt::format("{}/{}", path, name));
  }
  return {Fault::kNotFound, "{} is not a backup that Kept made.{}", path,
          inside.empty() ? "" : fmt::format(" Name one of these: {}.", fmt::join(inside, ", "))};
}

Catalogue OpenNamedDisk(const Workshop& shop, const StepRequest& request, const std::string& path) {
  BackupSet set{.destination = shop.folders.Resolve(request.household, path, request.reach),
                .reach = request.reach};
  auto disk = Destination::Find(shop, request.household, set.destination, set.reach);
  if (!disk) throw NoBackupAt(shop, set.destination);
  set.marker = disk->marker();
  Catalogue catalogue = Catalogue::OnDisk(shop, set, std::move(*disk), request.work);
  const auto last = NewestRun(catalogue.index());
  if (!last ||
      (last->ending == RunEnding::kInterrupted && !HoldsAFile(catalogue.index(), last->run, "")))
    throw Error(Fault::kFailed, "No backup to {} has finished. Whatever it holds is plain files.",
                set.destination);
  return catalogue;
}

}  // namespace

Draft DraftRestoreFromDisk(const Workshop& shop, const StepRequest& request) {
  const auto args = FromJson<DiskRestoreArgs>(request.args, request.place);
  const TimeZone zone = shop.ZoneOf(request.household);
  const auto limit = args.as_of ? std::optional(EndOf(*args.as_of, zone, "--as-of")) : std::nullopt;
  const std::string root = FolderToRestoreInto(shop, request, args.to_dir);
  const Catalogue catalogue = OpenNamedDisk(shop, request, args.backup_dir);
  const Index& index = catalogue.index();
  Texts parts = Split(args.path.value_or(""), '/');
  std::erase(parts, ".");
  const std::string path = Spelled(index, fmt::format("{}", fmt::join(parts, "/")));
  const std::vector<Version> versions = VersionsOf(index, path);
  RestoreManner manner{request.household, request.reach, args.replace};
  const auto run = limit ? RunHolding(shop, catalogue, versions.empty() ? AsFolder(path) : path,
                                      *limit, manner.notes)
                         : NewestRun(index);
  if (!run) throw NoneThatEarly(shop, index, zone);
  Choice choice{&catalogue, root, run->run, {{AsFolder(path), ""}}};
  if (!limit) choice.run = LastRunWith(index, run->run, AsFolder(path));
  auto file = VersionAt(index, path, run->run);
  const bool is_a_folder =
      path.empty() || VersionAt(index, path + "/", file ? run->run : choice.run);
  if (!file && !limit && !versions.empty()) file = versions.front();
  if (!is_a_folder && !(file && file->IsFile()))
    throw Error(Fault::kNotFound, "The backup has nothing at \"{}\"{}.", path,
                limit ? " on that day" : "");
  if (!is_a_folder) choice.picks = {{path, LastPartOf(path), file->sha256}};
  return DraftManyRestore(shop, manner,
                          LastPartOf(path.empty() ? catalogue.set().destination : path), {choice});
}

}  // namespace kept::chores
