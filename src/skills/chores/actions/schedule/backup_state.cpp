#include "chores/actions/schedule/backup_state.h"

#include "chores/actions/backup/destination.h"
#include "core/text.h"

namespace kept::chores {

bool IsDiskThere(const Workshop& shop, const std::string& household, const BackupSet& set) {
  try {
    Destination::Open(shop, household, set.destination, Reach::kGranted, set.marker);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::vector<BackupSet> WithDiskMissing(const Workshop& shop, const std::string& household,
                                       const std::vector<std::string>& folders) {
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

std::optional<SourceSize> SizeOf(const Workshop& shop, const std::string& household,
                                 const std::string& folder, std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  SourceSize size;
  const auto visit = [&](int parent, const Entry& entry, const std::string&) {
    if (std::chrono::steady_clock::now() > deadline) throw Stopped();
    const auto status =
        entry.type == EntryType::kFile ? StatusIn(parent, entry.name) : std::nullopt;
    if (status) size = {size.files + 1, size.bytes + status->st_size};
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
