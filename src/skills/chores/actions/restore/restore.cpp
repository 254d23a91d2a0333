#include <fcntl.h>
#include <unistd.h>

#include "chores/actions/restore/gaps.h"
#include "chores/actions/restore/restorer.h"
#include "chores/catalogue/history.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "chores/standing.h"

namespace kept::chores {
namespace {

constexpr const char* kRestoreScratch = kArrivingPrefix.data();

void ClearScratch(int root) {
  if (!StatusIn(root, kRestoreScratch)) return;
  EmptyFolder(OpenBelow(root, kRestoreScratch).get());
  unlinkat(root, kRestoreScratch, AT_REMOVEDIR);
}

// The folder that the receipt's paths start from.
std::string CommonRoot(const RestoreTerms& terms) {
  std::filesystem::path common = terms.parts.front().root;
  for (const RestorePart& part : terms.parts) {
    while (!IsWithin(part.root, common.native())) common = common.parent_path();
  }
  return common;
}

std::string PrefixOf(const RestoreTerms& terms, const RestorePart& part) {
  const std::string below = std::filesystem::path(part.root).lexically_relative(CommonRoot(terms));
  return below == "." ? "" : below + "/";
}

struct RestoreTally {
  std::map<Landing, std::int64_t> counts;
  std::int64_t files = 0;
  std::int64_t bytes = 0;
  Problems problems;
  Problems lacking;  // in every backup

  Landed last;
  Texts notes;
  bool is_doubted = false;
  bool was_stopped = false;
  std::string replaced_into;

  std::int64_t Of(Landing landing) const {
    return counts.contains(landing) ? counts.at(landing) : 0;
  }
  std::int64_t PutBack() const {
    return Of(Landing::kRestored) + Of(Landing::kBeside) + Of(Landing::kReplaced);
  }
};

std::string DetailsOf(const RestoreTally& tally) {
  std::string details;
  if (const std::int64_t count = tally.Of(Landing::kAlreadyThere); count > 0)
    details +=
        fmt::format(" {} there already.", Count(count, "file") + (count == 1 ? " was" : " were"));
  if (const std::int64_t count = tally.Of(Landing::kBeside); count > 0)
    details +=
        fmt::format(" {} came back marked \"(restored)\", beside a different one of that name.",
                    Count(count, "file"));
  if (tally.Of(Landing::kReplaced) > 0)
    details += fmt::format(" What was replaced is kept in \"{}\".", tally.replaced_into);
  return details;
}

void PutRestoreInWords(Outcome& outcome, const RestoreTally& tally, const std::string& name,
                       const std::string& place) {
  const std::int64_t done = tally.PutBack() + tally.Of(Landing::kAlreadyThere);
  const std::string so_far = fmt::format("{} of {}", done, Count(tally.files, "file"));
  if (tally.was_stopped) {
    outcome.ending = Ending::kInterrupted;
    outcome.summary = fmt::format("Interrupted at {}. Finishing it carries on from there.", so_far);
    outcome.speech = fmt::format("The restore was stopped at {}. I can finish it.", so_far);
  } else if (tally.problems.count() > 0) {
    outcome.ending = Ending::kFailed;
    outcome.summary = fmt::format("Restored only {} to {}. Not restored: {}.{}", so_far, place,
                                  tally.problems.Sentence(), DetailsOf(tally));
    if (tally.is_doubted) outcome.summary += " The backup's catalogue is damaged.";
    outcome.speech = done == 0 && tally.files == 1
                         ? "I couldn't restore that file. The receipt says why."
                         : fmt::format("{} is not fully restored: only {} came back.",
                                       Capitalized(name), so_far);
  } else {
    const std::string files = Count(tally.PutBack(), "file");
    outcome.summary = fmt::format("Restored {} to {}; {} the backup.{}", files, place,
                                  done == 1 ? "it matches" : "each matches", DetailsOf(tally));
    outcome.speech =
        tally.PutBack() == 0 ? "Nothing was missing: everything matches the backup."
        : done == 1          ? "It's back, and it matches the backup."
                    : fmt::format("{} is back. I restored {}, and all of it matches the backup.",
                                  Capitalized(name), files);
  }
  outcome.can_finish = outcome.ending != Ending::kCompleted;
}

class Restore final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    return WithSoundIndexes(shop_, [&] { return DraftRestores(shop_, request); });
  }

  // The name that a single file was to take. A folder's files are each judged as they come back.
  std::string Revision(const Action& action) override {
    if (action.draft.revision.empty()) return {};
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    const RestorePart& part = terms.parts.front();
    shop_.RequireInReach(action.household, part.root, terms.reach);
    std::error_code ignored;
    const auto path = std::filesystem::path(part.root) / Pick::In(part.picks.front()).to;
    return std::filesystem::exists(std::filesystem::symlink_status(path, ignored)) ? "taken"
                                                                                   : "free";
  }

  Outcome Execute(const Action& action, const Work& work) override {
    return WithSoundIndexes(shop_, [&] { return PutBack(action, work); });
  }

  Outcome PutBack(const Action& action, const Work& work) const {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    RestoreTally tally;
    if (terms.replace)
      tally.replaced_into =
          "Replaced " + FormatDate(shop_.households.Get(action.household).Today());
    ManifestWriter files = shop_.manifests.Begin(action.household);
    ManifestWriter entries = shop_.manifests.Begin(action.household);
    for (const RestorePart& part : terms.parts) {
      if (!tally.was_stopped) RestoreOne(action, terms, part, tally, {files, entries}, work);
    }
    const std::string root = CommonRoot(terms);
    Outcome outcome{.evidence = {{"restored_to", root},
                                 {"files", tally.files},
                                 {"bytes", tally.bytes},
                                 {"notes", tally.notes}},
                    .files = files.FinishUnlessEmpty(),
                    .entries = entries.Finish()};
    for (const auto& [landing, count] : tally.counts) outcome.evidence[NameOf(landing)] = count;
    if (tally.is_doubted) outcome.evidence["catalogue_damaged"] = true;
    if (tally.lacking.count() > 0) outcome.evidence["never_backed_up"] = tally.lacking.Sentence();
    tally.problems.AddTo(outcome.evidence);
    std::string place = terms.parts.size() > 1 ? "their own folders"
                                               : shop_.folders.ShortPath(action.household, root);
    if (!action.draft.revision.empty() && tally.last.landing != Landing::kFailed) {
      const std::string& sha256 = tally.last.version.sha256;
      place += "/" + tally.last.path;
      outcome.evidence.update({{"restored_to", root + "/" + tally.last.path},
                               {"backup_sha256", sha256},
                               {"restored_sha256", sha256},
                               {"match", true}});
    }
    PutRestoreInWords(outcome, tally, terms.name, place);
    return outcome;
  }

  Finding Verify(const Action& action, Look look, const Work& work) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    for (const RestorePart& part : terms.parts)
      shop_.RequireInReach(action.household, part.root, terms.reach);
    const Fd root = OpenAbsolute(CommonRoot(terms));
    const auto& entries = action.outcome->entries;
    FileChecker checker(root.get(), shop_.disk, work, shop_.manifests, action.household,
                        {look, entries ? entries->lines : 1});
    const auto check = [&](const Json& entry, const char* path) {
      if (!TextMember(entry, "sha256").empty())
        checker.Check(
            {GetFileName(entry, path), TextMember(entry, "sha256"), TextMember(entry, "stamp")});
    };
    if (entries) {
      shop_.manifests.ForEach(action.household, *entries,
                              [&](const Json& one) { check(one, "path"); });
    } else {
      check(terms.parts.front().picks.front(), "to");
    }
    Finding finding = checker.Finish();
    finding.not_proven = {"That this is the version that was wanted."};
    if (finding.proof != Proof::kProven) {
      finding.evidence["match"] = false;
      finding.summary = "No longer as restored: " + checker.problems().Sentence() + ".";
      finding.speech = checker.problems().count() == 1
                           ? "That file is no longer as I restored it."
                           : fmt::format("{} are no longer as I restored them.",
                                         Count(checker.problems().count(), "file"));
    } else if (action.outcome->evidence.contains("catalogue_damaged")) {
      finding.proof = Proof::kUnproven;
      finding.speech =
          "I restored what I could find, but the backup's catalogue is damaged, so files "
          "may be missing.";
      finding.summary = fmt::format(
          "Not proven: the backup's catalogue is damaged, so files may be "
          "missing or wrong. The backup's own folder holds them as plain "
          "files. {}",
          action.outcome->summary);
    } else if (const std::string lacking = TextMember(action.outcome->evidence, "never_backed_up");
               !lacking.empty()) {
      finding.proof = Proof::kUnproven;
      finding.speech =
          "I restored all that the backup has, but it had not got every file. The receipt names "
          "the rest.";
      finding.summary = fmt::format("Not proven whole: the backup lacks {}. {}", lacking,
                                    action.outcome->summary);
    }
    return finding;
  }

  Outcome Survey(const Action& action) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    for (const RestorePart& part : terms.parts) {
      if (std::filesystem::is_directory(part.root))
        ClearScratch(shop_.Open(action.household, part.root, terms.reach).get());
    }
    return {.summary =
                "Interrupted. Each file that came back is whole, and finishing the restore "
                "carries on from there.",
            .speech = "The restore was interrupted. I can finish it.",
            .can_finish = true};
  }

  std::optional<Draft> Finish(const Action& action) override {
    Draft draft = action.draft;
    draft.summary = "Finish the restore, leaving what is back already. " + action.draft.summary;
    if (action.draft.follows) draft.summary = action.draft.summary;
    draft.speech = "finish restoring " + FromJson<RestoreTerms>(action.draft.args).name;
    draft.revision.clear();
    draft.needs_approval = true;
    return draft;
  }

  // Only a backup can show that the good files are back, and so end an alarm.
  void AfterReceipt(const Action& action, std::string_view /*head*/,
                    const Work& /*work*/) override {
    const auto terms = FromJson<RestoreTerms>(action.draft.args);
    if (action.state != State::kVerified || terms.reach != Reach::kGranted) return;
    for (const BackupSet& set : BackupsOf(shop_, action.household)) {
      const bool is_all_back = std::ranges::any_of(terms.parts, [&](const RestorePart& part) {
        const Pick pick = Pick::In(part.picks.front());
        return part.root == set.source && pick.IsFolder() &&
               (terms.replace || !action.outcome->evidence.contains("beside"));
      });
      const auto last =
          is_all_back ? NewestRun(Catalogue::Remembered(shop_, set).index()) : std::nullopt;
      if (!last || last->ending != RunEnding::kHeld || !IsDiskThere(shop_, action.household, set))
        continue;
      const std::vector<Draft> drafts = MakeBackup(shop_)->Preview(
          {action.household, {{"source_dir", set.source}, {"dest_dir", set.destination}}});
      shop_.ledger.Propose(KeptItself(action.household), drafts.front().summary, drafts);
    }
  }

 private:
  struct Lists {
    ManifestWriter& files;
    ManifestWriter& entries;
  };

  // Its own first, and then any other that may hold a good copy of what is damaged there.
  std::vector<BackupSet> BackupsFor(const Action& action, const RestorePart& part,
                                    Reach reach) const {
    std::vector<BackupSet> sets = BackupsOf(shop_, action.household);
    const auto others = std::ranges::stable_partition(sets, [&](const BackupSet& set) {
      return set.destination == part.backup && set.marker == part.marker;
    });
    if (others.begin() == sets.begin())
      sets.insert(sets.begin(),
                  {.destination = part.backup, .marker = part.marker, .reach = reach});
    return sets;
  }

  Fd OpenRoot(const Action& action, const RestorePart& part, Reach reach) const {
    shop_.RequireInReach(action.household, part.root, reach);
    try {
      CreateBelow(OpenAbsolute("/").get(), part.root);
    } catch (const SystemError& error) {
      throw SystemError("create " + part.root, error.code());
    }
    return shop_.Open(action.household, part.root, reach);
  }

  void Gather(const Action& action, const RestorePart& part, const std::vector<BackupSet>& backups,
              Wants& wants, RestoreTally& tally, const Work& work) const {
    const Catalogue catalogue = Catalogue::Open(shop_, action.household, backups.front(), work);
    const auto run = RunNumbered(catalogue.index(), part.run);
    Texts out_of_bounds = {shop_.folders.data_folder(), part.backup};
    std::erase_if(out_of_bounds,
                  [&](const std::string& path) { return !IsWithin(path, part.root); });
    const VisitPicked want = [&](const Version& version, const std::string& to) {
      work.ThrowIfStopped();
      if (std::ranges::none_of(out_of_bounds, [&](const std::string& path) {
            return IsWithin((std::filesystem::path(part.root) / to).native(), path);
          })) {
        wants.Add(version, to, !action.draft.revision.empty());
      } else if (version.IsFile()) {
        tally.problems.Add(to, "it would land in the backup itself or in Kept's own data folder");
      }
      return true;
    };
    for (const Json& stored : part.picks) {
      const Pick pick = Pick::In(stored);
      if (pick.IsFolder() && !run)
        throw Error(Fault::kFailed, "The backup no longer has that day. Ask again.");
      tally.is_doubted |= pick.IsFolder() && run->doubted == true;
      // The first that is wanted at a path stands.
      if (pick.IsFolder() && pick.gone_in == 0 && run->ending != RunEnding::kWhole)
        FillGaps(shop_, catalogue, backups, part.run, pick, want, tally.lacking);
      ForEachPicked(catalogue.index(), part.run, pick, want);
    }
    if (Member(action.draft.preview, "notes").is_array())
      tally.notes = action.draft.preview["notes"];
  }

  void RestoreOne(const Action& action, const RestoreTerms& terms, const RestorePart& part,
                  RestoreTally& tally, const Lists& lists, const Work& work) const {
    const std::string prefix = PrefixOf(terms, part);
    RestoreOrder order{.household = action.household,
                       .backups = BackupsFor(action, part, terms.reach),
                       .run = part.run,
                       .replaced_into = tally.replaced_into,
                       .activity = "Restoring " + terms.name};
    Wants wants;
    Gather(action, part, order.backups, wants, tally, work);
    tally.files += wants.Files().files;
    const Fd root = OpenRoot(action, part, terms.reach);
    ClearScratch(root.get());
    const Fd scratch = CreateBelow(root.get(), kRestoreScratch);
    order.root = root.get();
    order.scratch = scratch.get();
    const auto tell = [&](const Landed& landed) {
      const Version& version = landed.version;
      Json entry = {{"status", NameOf(landed.landing)}};
      PutFileName(entry, "path", prefix + landed.path);
      if (landed.landing == Landing::kFailed) {
        entry["reason"] = landed.reason;
        tally.problems.Add(prefix + landed.path, landed.reason);
      } else if (version.IsFile()) {
        entry.update(
            {{"bytes", version.bytes}, {"sha256", version.sha256}, {"stamp", landed.stamp}});
        tally.bytes += version.bytes;
      }
      tally.counts[landed.landing] += version.IsFile() ? 1 : 0;
      tally.last = landed;
      lists.entries.Add(entry);
    };
    try {
      RunRestore(shop_, order, wants, tell, work);
    } catch (const Stopped&) {
      tally.was_stopped = true;
    } catch (const Error& error) {
      if (error.code() == kDamaged) throw;
      tally.problems.Add(shop_.folders.NameFor(action.household, part.root), error.what());
    }
    ClearScratch(root.get());
    wants.ListLanded([&](std::string_view sha256, std::string_view path) {
      lists.files.AddChecksum(sha256, prefix + std::string(path));
    });
  }
};

}  // namespace

std::shared_ptr<Chore> MakeRestore(const Workshop& shop) {
  return std::make_shared<Restore>(
      shop, kFileRestore,
      "name?, folder?, everything?, date?, as_of?, older?, backup_dir?, to_dir?, replace?");
}

}  // namespace kept::chores
