#include "chores/actions/restore/gaps.h"

#include <ranges>

#include "chores/actions/restore/restore_preview.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"

namespace kept::chores {
namespace {

// What stood at a path, be it a file or a folder.
void ForEachOf(const Index& index, RunNumber run, const std::string& path,
               const VisitVersion& visit) {
  if (const auto file = VersionAt(index, path, run)) visit(*file);
  ForEachAt(index, run, path + "/", visit);
}

}  // namespace

void FillGaps(const Workshop& shop, const Catalogue& catalogue,
              const std::vector<BackupSet>& backups, RunNumber run, const Pick& pick,
              const VisitPicked& visit, Problems& lacking) {
  const Index& own = catalogue.index();
  const std::vector<Run> runs = AllRuns(own);
  const auto newest_first = runs | std::views::reverse;
  const auto ended = std::ranges::find_if(newest_first, [&](const Run& one) {
    return one.run <= run && one.ending != RunEnding::kInterrupted;
  });
  if (ended == newest_first.end()) {
    lacking.Add("the rest of the folder", "its first backup was cut short");
    return;
  }
  const Texts missed = ended->missed.value_or(Texts());
  if (ended->missed_in_all > std::ssize(missed))
    lacking.Add(fmt::format("up to {} more", *ended->missed_in_all - std::ssize(missed)),
                "that backup could not copy them");
  const Instant limit = run == runs.back().run ? Instant::max() : TimeOfRun(shop, own, run);
  for (const std::string& path : missed) {
    if (!(path + "/").starts_with(pick.path)) continue;
    bool is_held = false;
    ForEachOf(own, run, path, [&](const Version& /*version*/) { return !(is_held = true); });
    for (const BackupSet& set : backups) {
      if (set.source != catalogue.set().source || set.id == catalogue.set().id) continue;
      const Catalogue other = Catalogue::Remembered(shop, set);
      const auto then = RunAsOf(AllRuns(other.index()), limit, shop.clock.Now());
      ForEachOf(other.index(), then.value_or(Run{}).run, path, [&](const Version& version) {
        const auto known = VersionAt(own, version.path, run);
        is_held = true;
        const std::string to =
            pick.to + version.path.substr(std::min(pick.path.size(), version.path.size()));
        return to.empty() || (known && known->modified_ns >= version.modified_ns) ||
               visit(version, to);
      });
    }
    if (!is_held) lacking.Add(path, "that backup could not copy it");
  }
}

}  // namespace kept::chores
