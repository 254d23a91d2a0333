#include "chores/actions/restore/restore_day.h"

#include <ranges>

#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"

namespace kept::chores {
namespace {

// A loss is taken for part of the same mishap for this long, and a clear-out after that.
constexpr std::chrono::days kOneMishap{30};
constexpr int kMostLossesWeighed = 10;

bool HasEveryCopy(const Index& index, RunNumber run, const std::string& path) {
  Rows rows = index.db().Query(
      "SELECT path, sha256 FROM versions INDEXED BY versions_ended WHERE until < 2147483647 AND "
      "until > ?1 AND since <= ?1 AND type = 0 AND path >= ? AND path < ?",
      run, Blob{path}, Blob{path.empty() || path.ends_with('/') ? Beyond(path) : path + '\0'});
  while (rows.Next()) {
    if (PlacesOf(index, EncodeHex(rows.Text(1))).empty()) return false;
  }
  return true;
}

}  // namespace

Instant EndOf(const std::string& text, const TimeZone& zone, const std::string& place) {
  using namespace std::chrono_literals;
  if (const auto instant = ParseInstant(text)) return *instant;
  const Date day = ParseDate(text.substr(0, 10), place);
  if (text.size() == 10) return InstantOf(zone.At(day + std::chrono::days(1), 0)) - 1ms;
  // The time of day is read as if it were UTC's.
  const bool has_seconds = text.size() > 16;
  const auto time = ParseInstant("1970-01-01T" + text.substr(11) + (has_seconds ? "Z" : ":00Z"));
  if (!time)
    throw Error::In(place, "invalid",
                    "must be a day or a time, as 2027-01-12 or 2027-01-12T07:22.");
  return InstantOf(zone.At(day, MinuteOf(*time))) +
         (has_seconds ? time->time_since_epoch() % 1min : 1min - 1ms);
}

RunNumber LastRunBy(const Workshop& shop, const Index& index, Instant limit) {
  const std::vector<Run> runs = AllRuns(index);
  const std::vector<Instant> times = SteadyTimes(runs, shop.clock.Now());
  const auto count =
      static_cast<std::size_t>(std::ranges::upper_bound(times, limit) - times.begin());
  return count == 0 ? 0 : runs[count - 1].run;
}

std::optional<Run> RunHolding(const Workshop& shop, const Catalogue& catalogue,
                              const std::string& path, Instant limit, Texts& notes) {
  const std::vector<Run> runs = AllRuns(catalogue.index());
  const RunNumber last = LastRunBy(shop, catalogue.index(), limit);
  for (const Run& run : runs | std::views::reverse) {
    if (run.run > last) continue;
    // Thinning takes a whole snapshot from a repository, and single versions from a disk.
    if (run.thinned == true &&
        (catalogue.set().IsOffSite() || !HasEveryCopy(catalogue.index(), run.run, path)))
      continue;
    if (run.run != last)
      notes.emplace_back(
          "That day's versions have been thinned out, so this is from an earlier backup.");
    return run;
  }
  return std::nullopt;
}

Error NoneThatEarly(const Workshop& shop, const Index& index, const TimeZone& zone) {
  std::vector<Run> runs = AllRuns(index);
  const auto first = std::ranges::find_if(runs, [](const Run& run) { return run.thinned != true; });
  const Instant time = TimeOfRun(shop, index, first == runs.end() ? 0 : first->run);
  return Error(Fault::kFailed, "There is no backup from that early. The first was on {}.",
               FormatDate(zone.DateOf(MinuteOf(time))))
      .Spoken("I have no backup from that early.");
}

bool HoldsAFile(const Index& index, RunNumber run, const std::string& folder) {
  bool holds = false;
  ForEachAt(index, run, folder,
            [&](const Version& version) { return !(holds = version.IsFile()); });
  return holds;
}

RunNumber LastRunWith(const Index& index, RunNumber run, const std::string& folder) {
  if (folder.empty() || HoldsAFile(index, run, folder)) return run;
  if (const RunNumber loss = LastLossIn(index, folder, false); loss > 0) return loss - 1;
  const std::vector<Version> versions = VersionsOf(index, folder);
  return versions.empty() ? run : std::min(run, versions.front().until - 1);
}

void LookBack(const Workshop& shop, Choice& choice, RestoreManner& manner) {
  const Index& index = choice.catalogue->index();
  const Comparison now = Compare(choice);
  if (!now.is_complete) return;
  Pick lost = choice.picks.front();
  lost.gone_in = choice.run + 1;
  for (int weighed = 0; weighed < kMostLossesWeighed; ++weighed) {
    lost.gone_in = LastLossIn(index, lost.path, false, lost.gone_in);
    if (lost.gone_in == 0) return;
    const std::int64_t missing =
        Compare({choice.catalogue, choice.root, choice.run, {lost}}).missing;
    if (missing == 0) continue;
    const Instant last_seen = TimeOfRun(shop, index, lost.gone_in - 1);
    const bool is_recent =
        TimeOfRun(shop, index, choice.run) - TimeOfRun(shop, index, lost.gone_in) <= kOneMishap;
    if (now.FindsNothingToDo()) {
      choice.picks = {lost};
      choice.run = lost.gone_in - 1;

    } else if (is_recent && !manner.replace && missing > now.missing) {
      choice.picks.push_back(lost);
    } else if (is_recent) {
      manner.notes.push_back(fmt::format(
          "This leaves out {} that had gone from it before. For those, restore it as of {}.",
          Count(missing, "file"),
          FormatDate(shop.ZoneOf(manner.household).DateOf(MinuteOf(last_seen)))));
    }
    return;
  }
}

Instant TimeOfContents(const Workshop& shop, const Index& index, RunNumber run) {
  const std::vector<Run> runs = AllRuns(index);
  for (const Run& earlier : runs | std::views::reverse) {
    if (earlier.run <= run && earlier.NamesAllItLacks()) return TimeOfRun(shop, index, earlier.run);
  }
  return {};
}

}  // namespace kept::chores
