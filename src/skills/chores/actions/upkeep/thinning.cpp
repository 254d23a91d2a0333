#include <fcntl.h>
#include <unistd.h>

#include <set>

#include "chores/actions/upkeep/upkeep.h"
#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"
#include "store/documents.h"

namespace kept::chores {
namespace {

bool HasGoodCopy(Disk& disk, const Catalogue& catalogue, const Version& version, const Work& work) {
  return std::ranges::any_of(PlacesOf(catalogue.index(), version.sha256), [&](const auto& place) {
    return disk.HashBelow(catalogue.disk().root(), place, work) == version.sha256;
  });
}

// Fills the table `spare` with the replaced versions whose content nothing worth keeping has. A
// file that was emptied was not replaced.
void ListSpare(const Index& index, const std::vector<RunNumber>& kept) {
  Connection& db = index.db();
  db.RunScript(R"sql(
    DROP TABLE IF EXISTS temp.kept; DROP TABLE IF EXISTS temp.spare;
    CREATE TEMP TABLE kept (run INTEGER PRIMARY KEY);
    CREATE TEMP TABLE spare (path, since, until, sha256, PRIMARY KEY (path, since)))sql");
  for (const RunNumber run : kept) db.Execute("INSERT INTO kept VALUES (?)", run);
  const int found = db.Execute(
      "INSERT INTO spare SELECT path, since, until, sha256 FROM versions old INDEXED BY "
      "versions_ended WHERE until < 2147483647 AND type = 0 AND NOT EXISTS (SELECT 1 FROM kept "
      "WHERE "
      "run >= old.since AND run < old.until) AND EXISTS (SELECT 1 FROM versions WHERE path = "
      "old.path AND since = old.until AND +type = 0 AND bytes > 0) AND EXISTS (SELECT 1 FROM "
      "copies WHERE "
      "substr(sha256, 1, 4) = substr(old.sha256, 1, 4) AND sha256 = old.sha256)");
  if (found == 0) return;
  db.Execute(
      "DELETE FROM spare WHERE sha256 IN (SELECT sha256 FROM versions v WHERE sha256 IN (SELECT "
      "sha256 FROM spare) AND NOT EXISTS (SELECT 1 FROM spare WHERE path = v.path AND since = "
      "v.since))");
}

void RemoveCopy(const Destination& disk, const std::string& place) {
  try {
    const auto [folder, name] = SplitPath(place);
    unlinkat(OpenBelow(disk.root(), folder).get(), name.c_str(), 0);
  } catch (const SystemError&) {
    return;  // it was not there to remove
  }
}

}  // namespace

std::string ThinningRuleKey(const std::string& source) { return "thin " + source; }

std::optional<int> ThinningOf(const Workshop& shop, const std::string& household,
                              const std::string& source) {
  if (!shop.ledger.rules().Has(household, {ThinningRuleKey(source)})) return std::nullopt;
  const Json days = Member(Shelf(shop.database, "thinning").Get(household, source), "days");
  return days.is_number() ? std::optional(days.get<int>()) : std::nullopt;
}

Extent ThinVersions(const Workshop& shop, Catalogue& catalogue, Recorder& recorder, int days,
                    const Work& work) {
  const Index& index = catalogue.index();
  Connection& db = index.db();
  std::vector<Run> runs = AllRuns(index);
  ListSpare(index, RunsWorthKeeping(runs, days, shop.clock.Now()));
  Texts paths;
  for (Rows rows = db.Query("SELECT DISTINCT path FROM spare"); rows.Next();)
    paths.push_back(rows.Text(0));
  for (const std::string& path : paths) {
    const std::vector<Version> versions = VersionsOf(index, path);
    if (!HasGoodCopy(shop.disk, catalogue, *std::ranges::find_if(versions, &Version::IsFile), work))
      db.Execute("DELETE FROM spare WHERE sha256 IN (SELECT sha256 FROM spare WHERE path = ?)",
                 Blob{path});
  }

  Extent removed;
  Texts places;
  std::set<RunNumber> thinned;
  for (Rows rows = db.Query("SELECT since, until, sha256 FROM spare"); rows.Next();) {
    for (RunNumber run = rows.Integer(0); run < rows.Integer(1); ++run) thinned.insert(run);
    for (const std::string& place : PlacesOf(index, EncodeHex(rows.Text(2)))) {
      removed += {1, CopyAt(index, place)->bytes};
      recorder.Note(Dropped{place});
      places.push_back(place);
    }
  }
  if (places.empty()) return removed;
  for (Run& run : runs) {
    if (!thinned.contains(run.run) || std::exchange(run.thinned, true) == true) continue;
    recorder.Note(run);
  }
  // The catalogue lets go of them first, so that it never claims one that is not there.
  recorder.Commit();
  for (const std::string& place : places) RemoveCopy(catalogue.disk(), place);
  return removed;
}

}  // namespace kept::chores
