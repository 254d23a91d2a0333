#include "chores/standing.h"

#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"
#include "chores/offsite/off_sites.h"

namespace kept::chores {
namespace {

constexpr int kRunsInATrend = 30;

std::optional<Folder> GrantHolding(const std::vector<Folder>& granted, const std::string& path) {
  std::optional<Folder> nearest;
  for (const Folder& folder : granted) {
    if (IsWithin(path, folder.path) && (!nearest || folder.path.size() > nearest->path.size()))
      nearest = folder;
  }
  return nearest;
}

std::optional<Destination> DiskIfThere(const Workshop& shop, const std::string& household,
                                       const BackupSet& set) {
  try {
    return Destination::Open(shop, household, set.destination, set.reach, set.marker);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<BackupSet> BackupsOf(const Workshop& shop, const std::string& household) {
  std::vector<BackupSet> sets = chores_store::ListBackupSets(*shop.database.Read(), household);
  const std::vector<Folder> granted = shop.folders.List(household);
  const std::vector<OffSite> off_sites = ListOffSites(shop, household);
  std::erase_if(sets, [&](const BackupSet& set) {
    if (set.IsOffSite())
      return std::ranges::count(off_sites, set.destination, &OffSite::Destination) == 0;
    return set.reach == Reach::kGranted && !IsGranted(granted, set.destination);
  });
  return sets;
}

bool IsDiskThere(const Workshop& shop, const std::string& household, const BackupSet& set) {
  return set.IsOffSite() || DiskIfThere(shop, household, set).has_value();
}

bool IsEmptyMountPoint(const Workshop& shop, const std::string& household,
                       const std::string& folder) {
  std::error_code ignored;
  return std::filesystem::is_empty(folder, ignored) &&
         std::ranges::any_of(
             chores_store::ListBackupSets(*shop.database.Read(), household),
             [&](const BackupSet& set) { return IsWithin(set.destination, folder); });
}

std::string DiskNameOf(const Workshop& shop, const std::string& household, const BackupSet& set) {
  if (set.IsOffSite()) {
    const std::vector<OffSite> all = ListOffSites(shop, household);
    const auto found = std::ranges::find(all, set.destination, &OffSite::Destination);
    return found == all.end() ? "an off-site place" : *found->name;
  }
  const auto grant = GrantHolding(shop.folders.List(household), set.destination);
  std::filesystem::path path = set.destination;
  if (path.filename() == std::filesystem::path(set.source).filename()) path = path.parent_path();
  const std::string name = grant ? grant->name : path.filename().string();
  std::int64_t before = 0;
  std::int64_t sharing = 0;
  for (const BackupSet& other : chores_store::ListBackupSets(*shop.database.Read(), household)) {
    if (other.destination != set.destination || other.marker == set.marker) continue;
    ++sharing;
    before += other.id < set.id ? 1 : 0;
  }
  return sharing == 0 ? name : fmt::format("{} (disk {})", name, before + 1);
}

Room RoomLeft(const Workshop& shop, const std::string& household, const BackupSet& set) {
  if (set.IsOffSite()) return {};
  const auto disk = DiskIfThere(shop, household, set);
  if (!disk)
    return {NewestRun(Catalogue::Remembered(shop, set).index()).value_or(Run{}).bytes_free};
  Room room{shop.disk.FreeBytes(disk->root())};
  double rate = 0;
  for (const BackupSet& other : BackupsOf(shop, household)) {
    const auto its = other.IsOffSite() ? std::nullopt : DiskIfThere(shop, household, other);
    if (its && StatusOf(its->root()).st_dev == StatusOf(disk->root()).st_dev)
      rate += BytesADay(LastRuns(Catalogue::Remembered(shop, other).index(), kRunsInATrend),
                        shop.clock.Now());
  }
  if (rate > 0)
    room.days =
        static_cast<std::int64_t>(std::min(static_cast<double>(*room.bytes_free) / rate, 36'500.0));
  return room;
}

std::vector<BackupSet> WithDiskMissing(const Workshop& shop, const std::string& household,
                                       const Texts& folders) {
  const std::vector<BackupSet> all = chores_store::ListBackupSets(*shop.database.Read(), household);
  std::vector<BackupSet> missing;
  for (const BackupSet& set : all) {
    // A household may take turns with two disks at one path.
    const auto is_same = [&](const BackupSet& other) {
      return other.source == set.source && other.destination == set.destination;
    };
    const auto is_there = [&](const BackupSet& other) {
      return is_same(other) && IsDiskThere(shop, household, other);
    };
    if (Contains(folders, set.source) && Contains(folders, set.destination) &&
        IsGranted(shop.folders.List(household), set.destination) &&
        std::ranges::none_of(missing, is_same) && std::ranges::none_of(all, is_there))
      missing.push_back(set);
  }
  return missing;
}

std::string DescribeMissed(const Workshop& shop, const std::string& household,
                           const BackupSet& set) {
  std::string missed =
      fmt::format("{} not backed up: disk missing.", shop.folders.NameFor(household, set.source));
  if (set.receipt_id.empty() || set.unfinished) return missed;
  const Household home = shop.households.Get(household);
  const Date day = home.zone.DateOf(MinuteOf(set.last_run));
  const bool is_recent = home.Today() - day < std::chrono::days(7);
  const auto size = SizeOf(shop, household, set.source, std::chrono::seconds(10));
  const std::int64_t added = size ? size->files - set.files : 0;
  return fmt::format("{} Last good copy {}{}.", missed,
                     is_recent ? home.locale.Weekday(day) : home.locale.Day(day),
                     added > 0 ? fmt::format(", {} since", Count(added, "new file")) : "");
}

std::optional<Extent> SizeOf(const Workshop& shop, const std::string& household,
                             const std::string& folder, std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  Extent size;
  const auto visit = [&](int parent, const Entry& entry, const std::string&) {
    if (std::chrono::steady_clock::now() > deadline) throw Stopped();
    const auto status =
        entry.type == EntryType::kFile ? StatusIn(parent, entry.name) : std::nullopt;
    if (status) size += {1, status->st_size};
  };
  try {
    Walk(shop.Open(household, folder).get(),
         {visit, [](const std::string&, const Error&) {}, shop.DataFolder()});
    return size;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace kept::chores
