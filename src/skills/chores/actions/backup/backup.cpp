#include <fcntl.h>

#include "chores/actions/backup/backup_run.h"
#include "chores/actions/backup/live_files.h"
#include "chores/chores_store.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "core/binding.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

struct BackupArgs {
  Field<std::string, "The folder to copy.", 1, kMaxPathLength> source_dir;
  Field<std::string, "Where its files land.", 1, kMaxPathLength> dest_dir;
  std::optional<bool> new_disk;
};
BOOST_DESCRIBE_STRUCT(BackupArgs, (), (source_dir, dest_dir, new_disk))

struct BackupTerms {
  std::string source;
  std::string destination;
  std::string name;  // what the household calls the source
  Reach reach = Reach::kGranted;
  bool new_disk = false;
};
BOOST_DESCRIBE_STRUCT(BackupTerms, (), (source, destination, name, reach, new_disk))

Extent Measure(int source, const Identity& hidden, const Work& work) {
  Extent extent;
  const auto visit = [&](int folder, const Entry& entry, const std::string&) {
    work.ThrowIfStopped();
    if (entry.type != EntryType::kFile) return;
    ++extent.files;
    FileStatus status{};
    // One that cannot be looked at is the run's to name.
    if (fstatat(folder, entry.name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
      extent.bytes += status.st_size;
  };
  // So is a folder that cannot be read. Until then it may hold files.
  const auto unreadable = [&](const std::string&, const Error&) { ++extent.files; };
  Walk(source, {visit, unreadable, hidden});
  return extent;
}

Error Overlap(const BackupTerms& terms) {
  return {Fault::kInvalid,
          "{} and {} overlap: one is inside the other. Choose a destination outside the source.",
          terms.source, terms.destination};
}

// By device and inode, as a bind mount can hide an overlap from the paths.
void RequireApart(int source, const BackupTerms& terms) {
  const std::string nearest = NearestFolder(terms.destination);
  const Fd existing = OpenAbsolute(nearest);
  if (LiesWithin(existing.get(), IdentityOf(StatusOf(source))) ||
      (nearest == terms.destination && LiesWithin(source, IdentityOf(StatusOf(existing.get()))))) {
    throw Overlap(terms);
  }
}

std::string Breakdown(const BackupCounts& counts) {
  std::vector<std::string> parts;
  const auto add = [&](std::int64_t count, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
  };
  add(counts.copied, "copied and read back");
  add(counts.reread, "already there and read again");
  add(counts.carried_over, "unchanged and carried over unread");
  add(counts.older_versions_kept,
      counts.older_versions_kept == 1 ? "older version kept" : "older versions kept");
  return parts.empty() ? "nothing was copied" : fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> NotesOn(const BackupReport& report, bool same_device) {
  std::vector<std::string> notes;
  if (same_device) {
    notes.emplace_back("The copy is on the same disk as the original, so it would not outlive it.");
  }
  if (report.medium.in_memory) {
    notes.emplace_back("The copy is held in memory, and will be gone after a restart.");
  }
  if (report.counts.skipped > 0) notes.push_back("Not copied: " + report.skipped.Sentence() + ".");
  if (report.counts.links > 0) {
    notes.push_back(Count(report.counts.links, "symbolic link") + " recorded here, not followed.");
  }
  if (report.counts.renamed > 0) {
    notes.push_back(Count(report.counts.renamed, "file") +
                    " stored under another name, as the disk cannot hold the original.");
  }
  return notes;
}

void PutInWords(Outcome& outcome, const BackupTerms& terms, const BackupReport& report,
                std::int64_t total) {
  const BackupCounts& counts = report.counts;
  const std::string so_far = fmt::format("{} of {}", counts.files, Count(total, "file"));
  if (report.stopped) {
    outcome.ending = Ending::kInterrupted;
    outcome.summary = fmt::format("Interrupted at {}. What was copied is kept.", so_far);
    outcome.speech = fmt::format("The backup of {} was stopped at {}.", terms.name, so_far);
  } else if (report.halted) {
    outcome.ending = Ending::kFailed;
    outcome.summary = fmt::format("{} Stopped at {}; earlier copies are untouched. Not copied: {}.",
                                  *report.halted, so_far, report.problems.Sentence());
    outcome.speech = fmt::format("{} is not fully backed up. {}", terms.name, *report.halted);
  } else if (counts.failed > 0 || counts.files == 0) {
    outcome.ending = Ending::kFailed;
    outcome.summary = fmt::format("Backed up only {} ({}). Not copied: {}.", so_far,
                                  Breakdown(counts), report.problems.Sentence());
    outcome.speech = fmt::format("{} is not fully backed up: I couldn't copy {}.", terms.name,
                                 Count(report.problems.count(), "file"));
  } else {
    outcome.summary = fmt::format("Backed up {} ({}) from {}: {}.", Count(counts.files, "file"),
                                  HumanBytes(counts.bytes), terms.name, Breakdown(counts));
    if (counts.skipped > 0) outcome.summary += " Skipped " + report.skipped.Sentence() + ".";
    outcome.speech =
        counts.copied == 0
            ? fmt::format("{} is already backed up. Nothing has changed.", terms.name)
            : fmt::format("{} is backed up. I copied {} and read {} back from the disk.",
                          terms.name, Count(counts.copied, "file"),
                          counts.copied == 1 ? "it" : "each one");
  }
  outcome.can_finish = outcome.ending == Ending::kInterrupted;
}

class Backup final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto args = FromJson<BackupArgs>(request.args, request.place);
    const Folders& folders = shop_.folders;
    BackupTerms terms{
        .source = folders.Resolve(request.household, *args.source_dir, request.reach),
        .destination = folders.Resolve(request.household, *args.dest_dir, request.reach),
        .reach = request.reach,
        .new_disk = args.new_disk.value_or(false)};
    terms.name = folders.NameFor(request.household, terms.source);
    if (ClaimsOverlap({terms.source}, {terms.destination})) throw Overlap(terms);
    std::error_code ignored;
    // A source that was there before may be on an unplugged disk, which deserves a receipt.
    if (!std::filesystem::is_directory(terms.source, ignored) &&
        FilesLastTime(request.household, terms.source) == 0) {
      throw Error(Fault::kNotFound, "There is no folder at {}.", terms.source);
    }
    if (std::filesystem::is_regular_file(terms.destination, ignored)) {
      throw Error(Fault::kInvalid, "{} is a file. A backup goes into a folder.", terms.destination);
    }
    Draft draft = DraftOf(request.household, terms);
    GuardLiveFiles(shop_, request.household, {terms.source, terms.destination, terms.reach}, draft);
    return {std::move(draft)};
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const auto terms = FromJson<BackupTerms>(action.draft.args);
    const Fd source = OpenSource(action.household, terms);
    const Extent extent = Measure(source.get(), shop_.DataFolder(), work);
    if (extent.files == 0) throw SourceGone(action.household, terms, "is empty");
    RequireApart(source.get(), terms);
    const auto destination =
        Destination::OpenForBackup(shop_, action.household, terms.destination, terms.reach,
                                   terms.new_disk, StatusOf(source.get()).st_mode);
    BackupSet set{.source = terms.source,
                  .destination = terms.destination,
                  .marker = destination.marker(),
                  .receipt_id = action.receipt_id,
                  .last_run = shop_.clock.Now()};
    {
      auto db = shop_.database.Write();
      set.id = chores_store::OpenBackupSet(*db, action.household, set);
      db.Commit();
    }
    const BackupReport report = RunBackup(
        shop_, {action.household, set.id, source.get(), extent, "Backing up " + terms.name},
        destination, work);

    Outcome outcome{
        .evidence = ToJson(report.counts), .files = report.files, .entries = report.entries};
    const bool same_device = StatusOf(source.get()).st_dev == StatusOf(destination.root()).st_dev;
    outcome.evidence.update({{"source_dir", terms.source},
                             {"dest_dir", terms.destination},
                             {"disk_id", set.marker},
                             {"read_back", report.medium.read_back},
                             {"device_bytes_read", report.device_bytes_read},
                             {"notes", NotesOn(report, same_device)}});
    report.problems.AddTo(outcome.evidence);
    PutInWords(outcome, terms, report, extent.files);
    if (outcome.ending == Ending::kCompleted) {
      set.files = report.counts.files;
      auto db = shop_.database.Write();
      chores_store::RecordBackupRun(*db, set);
      db.Commit();
    }
    return outcome;
  }

  Finding Verify(const Action& action, Look look, const Work& work) override {
    const auto terms = FromJson<BackupTerms>(action.draft.args);
    const Destination destination = OpenDestination(action);
    const std::int64_t files = action.outcome->evidence.at("files");
    std::map<std::string, std::string> original_paths;
    const BackupSet set = FindSet(action).value();
    // Only a later backup can rightly have moved a file among the older versions.
    const bool superseded = set.unfinished || set.receipt_id != action.receipt_id;
    const auto among_older_versions = [&](const PlacedFile& file) {
      const auto renamed = original_paths.find(file.path);
      Distrust(set, renamed == original_paths.end() ? file.path : renamed->second);
      return superseded && destination.Locate(shop_.disk, file.path, file.sha256, work);
    };
    FileChecker checker(destination.root(), shop_.disk, work, shop_.manifests, action.household,
                        {look, files, among_older_versions});
    shop_.manifests.ForEach(action.household, *action.outcome->entries, [&](const Json& entry) {
      std::string path = GetFileName(entry, "path");
      if (Member(entry, "match") == false) return checker.Report(path, TextMember(entry, "reason"));
      if (!entry.contains("stamp")) return;
      if (entry.contains("stored_as")) {
        path = original_paths.emplace(GetFileName(entry, "stored_as"), path).first->first;
      }
      checker.Check({path, TextMember(entry, "source_sha256"), TextMember(entry, "stamp")});
    });
    Finding finding = checker.Finish();
    finding.not_proven = {"That the originals were themselves undamaged, or are unchanged since.",
                          "That the copy will last, or that the drive's own cache was not read."};
    if (look == Look::kFirst && action.outcome->evidence.at("carried_over") > 0) {
      finding.not_proven.emplace_back(
          "That files carried over still read correctly. Checking again reads them all.");
    }
    if (finding.proof != Proof::kProven) {
      const std::string count = Count(checker.problems().count(), "file");
      finding.summary = fmt::format("The backup of {} is not proven for {}: {}. Back it up again.",
                                    terms.name, count, checker.problems().Sentence());
      std::string name = SplitExtension(SplitPath(checker.problems().First()).second).first;
      std::ranges::replace_if(
          name, [](char sign) { return sign == '_' || sign == '-'; }, ' ');
      finding.speech =
          fmt::format("The backup of {} has a problem with {}: {}{}. Back it up again.", terms.name,
                      count, Shorten(name, 40), checker.problems().count() > 1 ? " and more" : "");
    } else if (look == Look::kAgain) {
      finding.summary = fmt::format("Still good: {} from {} read back from the disk and matched.",
                                    Count(files, "file"), terms.name);
      finding.speech = fmt::format("The backup of {} is still good. I read {} from the disk.",
                                   terms.name, Count(files, "file"));
      if (set.unfinished) {
        const std::string_view caveat =
            " A later backup did not finish, so newer files may be missing.";
        finding.summary += caveat;
        finding.speech =
            fmt::format("The last whole backup of {} is still good.{}", terms.name, caveat);
      }
    }
    return finding;
  }

  Outcome Survey(const Action& action) override {
    const auto terms = FromJson<BackupTerms>(action.draft.args);
    std::int64_t proven = 0;
    if (const auto set = FindSet(action)) {
      chores_store::ForEachCopy(*shop_.database.Read(), set->id, [&](const KnownCopy& copy) {
        proven += copy.backed_up_at >= set->last_run ? 1 : 0;
      });
      // Clears away the temporary files.
      Destination::Open(shop_, action.household, terms.destination, terms.reach, set->marker)
          .ClaimScratch();
    }
    return {.summary = fmt::format("Interrupted after {} had been copied and read back. Nothing "
                                   "was lost, and backing up again carries on from there.",
                                   Count(proven, "file")),
            .speech = fmt::format("The backup of {} was interrupted. Ask again and I'll carry on.",
                                  terms.name),
            .evidence = {{"source_dir", terms.source},
                         {"dest_dir", terms.destination},
                         {"copied", proven}},
            .can_finish = true};
  }

  std::optional<Draft> Finish(const Action& action) override {
    auto terms = FromJson<BackupTerms>(action.draft.args);
    // Whoever asks may not be the owner's shell, whose reach the first run had.
    terms.reach = Reach::kGranted;
    terms.new_disk = false;
    shop_.RequireInReach(action.household, terms.source, terms.reach);
    shop_.RequireInReach(action.household, terms.destination, terms.reach);
    return DraftOf(action.household, terms);
  }

  void KeepHead(const Action& action, std::string_view envelope) override {
    OpenDestination(action).SaveHead(envelope);
  }

 private:
  Draft DraftOf(const std::string& household, const BackupTerms& terms) const {
    const std::string_view disk = terms.new_disk ? ", on a new disk" : "";
    return {.kind = kFileBackup,
            .summary = fmt::format("Back up {} to {}{}.", terms.name,
                                   shop_.folders.ShortPath(household, terms.destination), disk),
            .speech = fmt::format("back up {}{}", terms.name, disk),
            .args = ToJson(terms),
            .preview = {{"source_dir", terms.source}, {"dest_dir", terms.destination}},
            // Only a person can tell a new disk from an unplugged one.
            .needs_approval = terms.new_disk && terms.reach == Reach::kGranted,
            .claims = {terms.source, terms.destination}};
  }

  std::int64_t FilesLastTime(const std::string& household, const std::string& source) const {
    for (const BackupSet& set : chores_store::ListBackupSets(*shop_.database.Read(), household)) {
      if (set.source == source && set.files > 0) return set.files;
    }
    return 0;
  }

  Error SourceGone(const std::string& household, const BackupTerms& terms,
                   std::string_view how) const {
    const std::int64_t before = FilesLastTime(household, terms.source);
    const std::string more = before == 0
                                 ? "so there is nothing to back up."
                                 : fmt::format("but it held {} last time. Is its disk plugged in?",
                                               Count(before, "file"));
    return Error(Fault::kFailed, "{} {}, {} Nothing was written.", terms.source, how, more)
        .Spoken(fmt::format("{} {}, {}", terms.name, how, more));
  }

  Fd OpenSource(const std::string& household, const BackupTerms& terms) const {
    try {
      return shop_.Open(household, terms.source, terms.reach);
    } catch (const SystemError& error) {
      if (error.code() == ENOENT) throw SourceGone(household, terms, "is missing");
      throw;
    }
  }

  Destination OpenDestination(const Action& action) const {
    const auto terms = FromJson<BackupTerms>(action.draft.args);
    return Destination::Open(shop_, action.household, terms.destination, terms.reach,
                             TextMember(action.outcome->evidence, "disk_id"));
  }

  // With no outcome, the disk that was used last.
  std::optional<BackupSet> FindSet(const Action& action) const {
    const auto terms = FromJson<BackupTerms>(action.draft.args);
    for (BackupSet& set : chores_store::ListBackupSets(*shop_.database.Read(), action.household)) {
      if (set.source == terms.source && set.destination == terms.destination &&
          (!action.outcome || set.marker == TextMember(action.outcome->evidence, "disk_id"))) {
        return std::move(set);
      }
    }
    return std::nullopt;
  }

  // Decay leaves a file's stamp as it was, so the next backup would carry the damage over.
  void Distrust(const BackupSet& set, const std::string& path) const {
    auto db = shop_.database.Write();
    chores_store::Distrust(*db, set.id, path);
    db.Commit();
  }
};

}  // namespace

std::shared_ptr<Chore> MakeBackup(const Workshop& shop) {
  return std::make_shared<Backup>(shop, kFileBackup, "source_dir, dest_dir or disk, new_disk?");
}

}  // namespace kept::chores
