#include "chores/actions/backup/live_files.h"

#include "chores/chores_store.h"
#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::size_t kNamesShown = 3;

std::vector<std::string> ClashingNames(const BackupEnds& ends) {
  std::vector<std::string> names;
  try {
    const Fd destination = OpenAbsolute(ends.destination);
    for (const Entry& entry : ListFolder(OpenAbsolute(ends.source).get())) {
      if (StatusIn(destination.get(), entry.name)) names.push_back(entry.name);
    }
  } catch (const SystemError&) {
    return {};  // it is not there yet, or the run will name the trouble
  }
  return names;
}

bool IsABackup(const std::string& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder + "/.kept/destination", ignored);
}

}  // namespace

void GuardLiveFiles(const Workshop& shop, const std::string& household, const BackupEnds& ends,
                    Draft& draft) {
  const std::vector<BackupSet> sets =
      chores_store::ListBackupSets(*shop.database.Read(), household);
  const auto any_set = [&](const auto& matches) { return std::ranges::any_of(sets, matches); };
  if (any_set([&](const BackupSet& set) {
        return set.source == ends.source && set.destination == ends.destination;
      }))
    return;
  // On a new computer, only the folders themselves can tell.
  const bool is_from_its_backup =
      IsABackup(ends.source) && !IsABackup(ends.destination) && !ClashingNames(ends).empty();
  if (is_from_its_backup ||
      (any_set([&](const BackupSet& set) { return set.source == ends.destination; }) &&
       std::ranges::count(sets, ends.destination, &BackupSet::destination) == 0)) {
    throw Error(Fault::kInvalid,
                "{} holds originals that Kept backs up, so it cannot take a backup. Are the two "
                "folders the wrong way round? To get a file back, ask to restore it.",
                ends.destination);
  }
  const bool on_a_backup_disk =
      std::ranges::any_of(shop.folders.List(household), [&](const Folder& folder) {
        return folder.role == FolderRole::kBackup && IsWithin(ends.destination, folder.path);
      });
  if (on_a_backup_disk || ends.reach == Reach::kAnywhere) return;
  if (const auto names = ClashingNames(ends); !names.empty()) {
    draft.needs_approval = true;
    draft.summary += fmt::format(
        " It already holds {}; what differs would be replaced, and kept in .kept/versions.",
        JoinWords(names, kNamesShown));
    draft.speech += ", replacing files that are already there";
  }
}

}  // namespace kept::chores
