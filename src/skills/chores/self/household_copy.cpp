#include "chores/self/household_copy.h"

#include "chores/self/disk_copy.h"
#include "chores/self/off_site_copy.h"
#include "chores/standing.h"
#include "store/documents.h"
#include "store/soundness.h"

namespace kept::chores {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCopiesShelf = "household_copies";

// There is one folder of outgoing files, and one copy of last night's database.
std::mutex& CopyingMutex() {
  static std::mutex mutex;
  return mutex;
}

// Of the backups in one granted folder, or else this one.
BackupSet OldestOnItsDisk(const Workshop& shop, const std::string& household, BackupSet set,
                          const Folder* grant) {
  for (const BackupSet& other :
       grant == nullptr ? std::vector<BackupSet>() : BackupsOf(shop, household)) {
    if (other.id < set.id && IsWithin(other.destination, grant->path) &&
        IsDiskThere(shop, household, other))
      set = other;
  }
  return set;
}

}  // namespace

void BackUpHousehold(const Workshop& shop, const std::string& household, const BackupSet& set,
                     bool is_scheduled, const Work& work) {
  const std::vector<Folder> granted = shop.folders.List(household);
  const auto grant = std::ranges::find_if(granted, [&](const Folder& folder) {
    return folder.role == FolderRole::kBackup && IsWithin(set.destination, folder.path);
  });
  const bool is_wanted = is_scheduled || set.IsOffSite() || grant != granted.end() ||
                         HouseholdCopyIn(shop, household, set).contains("damaged");
  const BackupSet holder =
      OldestOnItsDisk(shop, household, set, grant == granted.end() ? nullptr : &*grant);
  Json note = HouseholdCopyIn(shop, household, holder);
  try {
    KeepLastNightsDatabase(shop, std::chrono::hours(is_wanted ? 0 : 20));
    if (!is_wanted) return;
    const std::scoped_lock lock(CopyingMutex());
    Outgoing outgoing(shop, household, holder, work);
    if (holder.IsOffSite()) {
      SaveOffSiteCopy(Repository::Of(shop, household, holder, work), outgoing);
    } else {
      SaveDiskCopy(
          shop, Destination::Open(shop, household, holder.destination, holder.reach, holder.marker),
          outgoing, !note.contains("damaged"), work);
    }
    note = {{"at", outgoing.mark.at("saved_at")}};
  } catch (const Error& error) {
    if (!is_wanted) return;
    note["problem"] = error.what();
  } catch (const fs::filesystem_error& error) {
    note["problem"] = SystemError("copy Kept's own data", error.code().value()).what();
  }
  Shelf(shop.database, kCopiesShelf).Put(household, holder.marker, note);
}

Json HouseholdCopyIn(const Workshop& shop, const std::string& household, const BackupSet& set) {
  return Shelf(shop.database, kCopiesShelf).Get(household, set.marker);
}

bool IsHouseholdCopySound(const Workshop& shop, const std::string& household,
                          const Catalogue& catalogue, const Work& work) {
  const std::scoped_lock lock(CopyingMutex());
  Json note = HouseholdCopyIn(shop, household, catalogue.set());
  if (IsDiskCopySound(shop, household, catalogue.disk(), note.contains("at"), work)) return true;
  note["damaged"] = true;
  Shelf(shop.database, kCopiesShelf).Put(household, catalogue.set().marker, note);
  return false;
}

void KeepLastNightsDatabase(const Workshop& shop, std::chrono::hours age) {
  const std::scoped_lock lock(CopyingMutex());
  const fs::path copy = fs::path(shop.folders.data_folder()) / kLastNightsDatabase;
  std::error_code missing;
  const auto old = fs::file_time_type::clock::now() - fs::last_write_time(copy, missing);
  if (!missing && old < age && old > -age) return;
  const fs::path partial = copy.string() + ".partial";
  try {
    CopyDatabase(shop.database.file(), partial, {"call_log"});
  } catch (const Error&) {
    fs::remove(partial, missing);
    throw;
  }
  fs::rename(partial, copy);
}

}  // namespace kept::chores
