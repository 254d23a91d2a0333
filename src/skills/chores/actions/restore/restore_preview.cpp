#include "chores/actions/restore/restore_preview.h"

#include "chores/actions/restore/restorer.h"
#include "chores/catalogue/history.h"
#include "chores/catalogue/timeline.h"
#include "chores/kinds.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

constexpr std::int64_t kMostCompared = 4000;
constexpr std::size_t kMostExamples = 20;

std::optional<FileStatus> StatusAt(const std::string& root, const std::string& path) {
  FileStatus status{};
  if (lstat((root + "/" + path).c_str(), &status) < 0) return std::nullopt;
  return status;
}

Extent SizeOfPick(const Choice& choice, const Pick& pick) {
  const Index& index = choice.catalogue->index();
  Extent size;
  if (pick.IsFolder() && pick.gone_in == 0) {
    const Run run = RunNumbered(index, choice.run).value_or(Run{});
    if (pick.path.empty() && run.ending != RunEnding::kInterrupted) return {run.files, run.bytes};
    Rows rows = index.db().Query(
        "SELECT count(*), coalesce(sum(bytes), 0) FROM versions WHERE path >= ? AND path < ? AND "
        "since <= ?3 AND +until > ?3 AND +type = 0",
        Blob{pick.path}, Blob{Beyond(pick.path)}, choice.run);
    rows.Next();
    return {rows.Integer(0), rows.Integer(1)};
  }
  ForEachPicked(index, choice.run, pick, [&](const Version& version, const std::string&) {
    size += {version.IsFile() ? 1 : 0, version.bytes};
    return true;
  });
  return size;
}

Draft DraftOfChoices(const RestoreManner& manner, const std::string& name,
                     const std::vector<Choice>& choices) {
  RestoreTerms terms{.name = name, .reach = manner.reach, .replace = manner.replace};
  // The owner's own command is their approval.
  Draft draft{.kind = kFileRestore, .needs_approval = manner.reach == Reach::kGranted};
  for (const Choice& choice : choices) {
    const BackupSet& set = choice.catalogue->set();
    if (IsWithin(choice.root, set.destination))
      throw Error(Fault::kInvalid, "{} is inside the backup. Restore to another folder.",
                  choice.root);
    RestorePart& part =
        terms.parts.emplace_back(RestorePart{set.destination, set.marker, choice.root, choice.run});
    for (const Pick& pick : choice.picks) part.picks.push_back(pick.Stored());
    Append(draft.claims, {choice.root, set.destination});
  }
  draft.args = ToJson(terms);
  draft.preview = {{"replace", manner.replace}, {"notes", manner.notes}};
  return draft;
}

std::string_view OverwritingWords(bool replaces) {
  return replaces ? "What differs is replaced, and kept in a folder beside it."
                  : "Nothing is overwritten.";
}

void AddNotes(const Workshop& shop, const RestoreManner& manner, const Choice& choice,
              Json& notes) {
  const std::string name = shop.folders.NameFor(manner.household, choice.root);
  if (manner.reach == Reach::kGranted && !std::filesystem::is_directory(choice.root))
    notes.push_back(fmt::format(
        "{} itself is missing, and will be made again. If its disk is only unplugged, plug that in "
        "first.",
        name));
  const auto run = RunNumbered(choice.catalogue->index(), choice.run);
  if (!run || !choice.picks.front().IsFolder() || run->ending == RunEnding::kWhole) return;
  notes.push_back(run->ending == RunEnding::kHeld
                      ? "Files that changed or went all at once come back as they were before that."
                      : "That backup did not get every file. Those that it missed come back from "
                        "an earlier or another backup, if one has them.");
}

}  // namespace

Instant TimeOfRun(const Workshop& shop, const Index& index, RunNumber number) {
  const std::vector<Run> runs = AllRuns(index);
  const auto run = std::ranges::find(runs, number, &Run::run);
  if (run == runs.end()) return shop.clock.Now();
  return SteadyTimes(runs, shop.clock.Now())[static_cast<std::size_t>(run - runs.begin())];
}

Comparison Compare(const Choice& choice) {
  Comparison seen;
  const auto compare = [&](const Version& version, const std::string& to) {
    if (!version.IsFile()) return true;
    seen.is_complete = seen.missing + seen.different + seen.same < kMostCompared;
    if (!seen.is_complete) return false;
    const auto now = StatusAt(choice.root, to);
    const bool is_same =
        now && now->st_size == version.bytes && ModifiedNs(*now) == version.modified_ns;
    ++(is_same ? seen.same : now ? seen.different : seen.missing);
    if (!is_same && seen.examples.size() < kMostExamples)
      seen.examples.push_back(
          {{"path", to}, {"bytes", version.bytes}, {"now", now ? "different" : "missing"}});
    return true;
  };
  for (const Pick& pick : choice.picks)
    ForEachPicked(choice.catalogue->index(), choice.run, pick, compare);
  return seen;
}

Draft DraftFileRestore(const Workshop& shop, const RestoreManner& manner, Choice choice,
                       std::set<std::string>& taken) {
  const Index& index = choice.catalogue->index();
  Pick& pick = choice.picks.front();
  const auto [folder, name] = SplitPath(pick.to);
  const bool replaces = manner.replace && StatusAt(choice.root, pick.to);
  for (int n = 1;
       !replaces && (StatusAt(choice.root, pick.to) || !taken.insert(choice.root + pick.to).second);
       ++n)
    pick.to = (folder.empty() ? "" : folder + "/") + RestoredName(name, n);

  Version chosen;
  Json others = Json::array();
  for (const Version& version : VersionsOf(index, pick.path)) {
    if (version.sha256 == pick.sha256 && chosen.path.empty()) chosen = version;
    if (version.sha256 != pick.sha256 && version.IsFile() && others.size() < kMostExamples / 2)
      others.push_back(
          {{"modified", FormatInstant(FromNs(version.modified_ns))}, {"bytes", version.bytes}});
  }
  Draft draft = DraftOfChoices(manner, SplitExtension(name).first, {choice});
  const Instant modified = FromNs(chosen.modified_ns);
  draft.summary = fmt::format("Restore {}, as of {}, to {}/{}. {}", pick.path,
                              FormatDate(shop.ZoneOf(manner.household).DateOf(MinuteOf(modified))),
                              shop.folders.ShortPath(manner.household, choice.root), pick.to,
                              OverwritingWords(replaces));
  draft.speech = fmt::format("put {} back from the backup{}", SplitExtension(name).first,
                             replaces ? ", in place of the one that is there" : "");
  draft.revision = replaces ? "taken" : "free";
  draft.preview.update({{"path", pick.path},
                        {"restore_to", choice.root + "/" + pick.to},
                        {"bytes", chosen.bytes},
                        {"modified", FormatInstant(modified)},
                        {"backed_up", FormatInstant(TimeOfRun(shop, index, chosen.since))},
                        {"other_versions", others}});
  AddNotes(shop, manner, choice, draft.preview["notes"]);
  return draft;
}

Draft DraftManyRestore(const Workshop& shop, const RestoreManner& manner, const std::string& name,
                       const std::vector<Choice>& choices) {
  Draft draft = DraftOfChoices(manner, name, choices);
  Extent size;
  Comparison all;
  Texts disks;
  Instant as_of;
  for (const Choice& choice : choices) {
    for (const Pick& pick : choice.picks) size += SizeOfPick(choice, pick);
    const Comparison seen = Compare(choice);
    all = {all.missing + seen.missing, all.different + seen.different, all.same + seen.same,
           all.is_complete && seen.is_complete,
           all.examples.empty() ? seen.examples : all.examples};
    const std::string disk = DiskNameOf(shop, manner.household, choice.catalogue->set());
    if (!Contains(disks, disk)) disks.push_back(disk);
    as_of = std::max(as_of, TimeOfRun(shop, choice.catalogue->index(), choice.run));
    AddNotes(shop, manner, choice, draft.preview["notes"]);
  }
  const Choice& first = choices.front();
  const bool is_one_folder =
      first.picks.front().IsFolder() && first.picks.front().path == first.picks.back().path;
  std::string to = first.root + (is_one_folder ? "/" + first.picks.front().to : "");
  if (to.size() > 1 && to.ends_with('/')) to.pop_back();
  const Household home = shop.households.Get(manner.household);
  const std::string files = Count(size.files, "file");
  const std::string found =
      !all.is_complete || all.missing == size.files ? ""
      : all.FindsNothingToDo()
          ? " None seems to be missing or changed, so each will only be checked."
          : fmt::format(" Of those, {} missing and {} changed; the rest are there already.",
                        all.missing, all.different);
  draft.summary = fmt::format(
      "Restore {}, as backed up {}: {} ({}) from {} to {}.{} {}", name, home.At(MinuteOf(as_of)),
      files, HumanBytes(size.bytes), JoinWords(disks, 3),
      choices.size() > 1 ? "their own folders" : shop.folders.ShortPath(manner.household, to),
      found, OverwritingWords(manner.replace));
  draft.speech = fmt::format("put {} back from the backup, with {}{}", name, files,
                             manner.replace ? ", replacing what differs" : "");
  draft.preview.update({{"restore_to", choices.size() > 1 ? "" : to},
                        {"files", size.files},
                        {"bytes", size.bytes},
                        {"backed_up", FormatInstant(as_of)},
                        {"from", JoinWords(disks, 3)},
                        {"missing", all.missing},
                        {"different", all.different},
                        {"already_there", all.same},
                        {"all_compared", all.is_complete},
                        {"examples", all.examples}});
  return draft;
}

}  // namespace kept::chores
