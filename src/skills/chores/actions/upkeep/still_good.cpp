#include "chores/actions/upkeep/still_good.h"

#include "chores/catalogue/history.h"
#include "chores/offsite/off_site_run.h"
#include "chores/self/household_copy.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

std::string DayWords(const Household& home, const std::string& instant) {
  const Date day = home.zone.DateOf(MinuteOf(ParseInstant(instant).value_or(Instant())));
  return day == home.Today() ? "today" : "on " + home.locale.Day(day);
}

Finding NotChecked(const Workshop& shop, const std::string& household, const BackupSet& set,
                   const Error& why) {
  const std::string last =
      TextMember(Catalogue::Remembered(shop, set).index().Note(kCheckNote), "at");
  const std::string subject =
      fmt::format("the backup of {} on {}", shop.folders.NameFor(household, set.source),
                  DiskNameOf(shop, household, set));
  const bool is_away = why.code() == "disk_missing";
  const std::string since =
      last.empty()
          ? ""
          : fmt::format(" It was last checked {}.", DayWords(shop.households.Get(household), last));
  return {.summary = fmt::format("Not checked: {}. {}{}", subject,
                                 is_away ? "Its disk is not plugged in." : why.what(), since),
          .speech = fmt::format("I couldn't check {}{}.{}", subject,
                                is_away ? ", as that disk isn't plugged in" : "", since),
          .evidence = {{"not_checked", true}}};
}

void PutSoundnessInWords(Finding& finding, const Household& home, const std::string& which,
                         const CheckCounts& counts, const std::optional<Run>& last) {
  const std::string files = Count(counts.files, "file");
  if (counts.rest_read_since) {
    const std::string rest = DayWords(home, *counts.rest_read_since);
    finding.summary = fmt::format(
        "No damage found: {}% of the backup of {} was read back and matched. The rest is there, "
        "and "
        "all of it read correctly {} or since.",
        counts.percent_read, which, rest);
    finding.speech = fmt::format(
        "I read {} percent of the backup of {} and found no damage. The rest was last read {} or "
        "since.",
        counts.percent_read, which, rest);
  } else {
    finding.summary = fmt::format(
        "Still good: {} from {} read back from the disk and matched. That "
        "is 100% of the backup, read today.",
        files, which);
    finding.speech =
        fmt::format("The backup of {} is still good. I read all {} from the disk.", which, files);
    if (counts.files == 1)
      finding.speech = fmt::format("The backup of {} is still good. I read its one file.", which);
  }
  if (!last || last->ending == RunEnding::kWhole) return;
  const std::string caveat = last->ending == RunEnding::kHeld
                                 ? "Changes since then are held back, until an adult has seen them."
                                 : "The last backup did not finish, so newer files may be missing.";
  finding.summary += " " + caveat;
  if (counts.rest_read_since) return;
  finding.speech = fmt::format("What the backup of {} holds is still good. {}", which, caveat);
}

// Of what a restore on another computer needs, besides the copies.
std::string TroubleBesideCopies(const Workshop& shop, const std::string& household,
                                Catalogue& catalogue, const Work& work) {
  if (!catalogue.IsSoundOnDisk(shop.disk, work) || NewestRun(catalogue.index())->doubted == true)
    return "its catalogue is damaged";
  if (!IsHouseholdCopySound(shop, household, catalogue, work))
    return "Kept's own copy in it is damaged";
  if (!DoubtedRuns(catalogue.index()).empty()) return kHistoryLost;

  return {};
}

}  // namespace

std::string BackupNameOf(const Workshop& shop, const std::string& household, const BackupSet& set) {
  const std::string name = shop.folders.NameFor(household, set.source);
  const bool is_alone =
      std::ranges::count(BackupsOf(shop, household), set.source, &BackupSet::source) < 2;
  return is_alone ? name : fmt::format("{} on {}", name, DiskNameOf(shop, household, set));
}

std::string DamageWords(const std::string& which, std::int64_t count, const std::string& first) {
  const std::string older = OlderVersionAt(first);
  std::string name = SplitExtension(SplitPath(older.empty() ? first : older).second).first;
  std::ranges::replace_if(
      name, [](char sign) { return sign == '_' || sign == '-'; }, ' ');
  return fmt::format("The backup of {} has a problem with {}: {}{}{}.", which, Count(count, "file"),
                     older.empty() ? "" : "an older ", Shorten(name, 40),
                     count > 1 ? " and more" : "");
}

void PutDamageInWords(Finding& finding, const std::string& which, std::int64_t count,
                      const std::string& first, const std::string& list) {
  finding.summary = fmt::format("The backup of {} is not proven for {}: {}. Back it up again.",
                                which, Count(count, "file"), list);
  finding.speech = DamageWords(which, count, first) + " Back it up again.";
}

Finding CheckBackup(const Workshop& shop, const std::string& household, const BackupSet& set,
                    const CheckScope& scope, const Work& work) {
  std::optional<Catalogue> catalogue;
  Reread reread;
  std::string trouble;
  try {
    Index::DiscardIfDamaged(Catalogue::FileOf(shop, set));
    catalogue.emplace(Catalogue::Open(shop, household, set, work));
    if (!NewestRun(catalogue->index()))
      throw Error(Fault::kFailed, "It holds no finished backup. Back it up again.");
    if (set.IsOffSite()) {
      trouble = RereadOffSite(shop, household, *catalogue, scope, reread.counts, work);
    } else {
      reread = RereadCopies(shop, household, *catalogue, scope, work);
      trouble = TroubleBesideCopies(shop, household, *catalogue, work);
    }
  } catch (const Error& error) {
    catalogue.reset();
    return NotChecked(shop, household, set, error);
  }
  const Index& index = catalogue->index();
  if (scope.run && !RunNumbered(index, *scope.run)) trouble = "its catalogue has lost that day";
  const std::string which = BackupNameOf(shop, household, set);
  const Problems& problems = reread.problems;
  Finding finding{.evidence = {{"check", ToJson(reread.counts)}}, .problems = reread.list};
  problems.AddTo(finding.evidence);
  if (problems.count() > 0) {
    PutDamageInWords(finding, which, problems.count(), problems.First(), problems.Sentence());
    if (!trouble.empty()) finding.summary += fmt::format(" Also, {}.", trouble);
  } else if (!trouble.empty()) {
    finding.summary = finding.speech =
        fmt::format("The backup of {} is not proven: {}. {}", which, trouble,
                    trouble == kHistoryLost
                        ? "Today's files are safe, and older ones are on the disk as plain files."
                        : "Back it up again.");
  } else {
    finding.proof = Proof::kProven;
    std::optional<Run> last = scope.IsEverything() ? NewestRun(index) : std::nullopt;
    if (last && set.unfinished) last->ending = RunEnding::kPartial;
    PutSoundnessInWords(finding, shop.households.Get(household), which, reread.counts, last);
  }
  Json note = index.Note(kCheckNote);
  if (scope.IsEverything())
    note = {{"at", FormatInstant(shop.clock.Now())}, {"percent_read", reread.counts.percent_read}};
  if (!trouble.empty()) finding.evidence["trouble"] = trouble;
  if (!trouble.empty() && (scope.IsEverything() || !set.IsOffSite())) {
    note["trouble"] = trouble;
    note["run"] = NewestRun(index)->run;
  }
  if (finding.proof != Proof::kProven) note["receipt_id"] = scope.receipt_id;
  index.SetNote(kCheckNote, note);
  return finding;
}

}  // namespace kept::chores
