// Checking and thinning what a repository already holds.

#include <set>

#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"
#include "chores/offsite/off_site_run.h"
#include "chores/offsite/repository.h"
#include "chores/self/household_copy.h"
#include "chores/self/outgoing.h"

namespace kept::chores {
namespace {

// What is fetched may be paid for, so a tenth of what is read from a disk.
constexpr std::int64_t kLessThanADisk = 10;
constexpr std::int64_t kMostParts = 12;
constexpr const char* kTurnNote = "turns";

}  // namespace

Finding LookAtSnapshot(const Workshop& shop, const Action& action, const BackupSet& set,
                       const Work& work) {
  const std::string snapshot = TextMember(action.outcome->evidence, "snapshot");
  if (snapshot.empty() ||
      Contains(Repository::Of(shop, action.household, set, work).Snapshots(), snapshot))
    return {.proof = Proof::kProven};
  return {
      .summary = "The repository does not list the snapshot that was just made. Back it up again.",
      .speech = "That backup isn't there after all. Back it up again."};
}

std::string RereadOffSite(const Workshop& shop, const std::string& household,
                          const Catalogue& catalogue, const CheckScope& scope, CheckCounts& counts,
                          const Work& work) {
  const Index& index = catalogue.index();
  const Repository repository = Repository::Of(shop, household, catalogue.set(), work);
  const std::vector<Run> runs = AllRuns(index);
  const Texts there = repository.Snapshots();
  for (const Run& run : runs) {
    if (scope.run == run.run && run.thinned == true) return "that day has been thinned out";
    if (run.snapshot && run.thinned != true && !Contains(there, *run.snapshot))
      return "a snapshot is missing from its repository";
  }
  if (HouseholdCopyIn(shop, household, catalogue.set()).contains("at") &&
      repository.Snapshots(kHouseholdTag).empty())
    return "Kept's own copy is missing from its repository";
  // When each part was last read, the longest ago first.
  const std::int64_t parts = std::clamp<std::int64_t>(
      runs.back().bytes / (scope.least_bytes / kLessThanADisk + 1) + 1, 1, kMostParts);
  Json turns = index.Note(kTurnNote);
  if (std::ssize(turns) != parts) {
    turns = Json::array();
    for (std::int64_t part = 1; part <= parts; ++part)
      turns.push_back({part, runs.front().time_ms});
  }
  const std::int64_t part = turns.front().front();
  if (!repository.IsSound(part, parts)) return "restic finds damage in its repository";
  turns.erase(turns.begin());
  turns.push_back({part, ToMillis(shop.clock.Now())});
  index.SetNote(kTurnNote, turns);
  counts.files = runs.back().files;
  counts.reread = counts.intact = counts.files / parts;
  counts.percent_read = 100 / parts;
  if (parts > 1) counts.rest_read_since = FormatInstant(FromMillis(turns.front().back()));
  return {};
}

std::int64_t ThinOffSite(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                         int days, const Work& work) {
  Index& index = catalogue.index();
  std::vector<Run> runs = AllRuns(index);
  const std::vector<RunNumber> worth = RunsWorthKeeping(runs, days, shop.clock.Now());
  std::set<RunNumber> kept(worth.begin(), worth.end());
  RunNumber last_whole = 0;
  for (const Run& run : runs) {
    // The run before one in which files went has their last copies.
    if (run.gone > 0 || run.ending != RunEnding::kWhole) kept.insert(last_whole);
    if (run.ending != RunEnding::kWhole) kept.insert(run.run);
    if (run.ending == RunEnding::kWhole) last_whole = run.run;
  }
  std::erase_if(runs, [&](const Run& run) {
    return kept.contains(run.run) || run.thinned == true || !run.snapshot;
  });
  // Freeing room has restic go through the whole repository, so it waits for a few.
  if (runs.size() < 7) return 0;
  Texts snapshots;
  for (Run& run : runs) {
    snapshots.push_back(*run.snapshot);
    run.thinned = true;
    index.Apply(run);
  }
  Repository::Of(shop, household, catalogue.set(), work).Forget(snapshots, true);
  return std::ssize(snapshots);
}

}  // namespace kept::chores
