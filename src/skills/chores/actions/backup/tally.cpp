#include "chores/actions/backup/tally.h"

#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

// The same files may be held night after night.
constexpr std::int64_t kMostHeldListed = 100;

bool IsRecordedAs(const std::optional<Version>& recorded, const Version& version) {
  return recorded && recorded->type == version.type && recorded->sha256 == version.sha256 &&
         recorded->modified_ns == version.modified_ns && recorded->mode == version.mode &&
         recorded->stored_as == version.stored_as && recorded->target == version.target;
}

}  // namespace

void ListFilesAt(const Index& index, RunNumber run, const ListedFile& list) {
  Rows rows = index.db().Query(
      "SELECT sha256, iif(length(stored_as) = 0, path, stored_as) FROM versions WHERE +type = 0 "
      "AND "
      "since <= ?1 AND +until > ?1 ORDER BY path",
      run);
  while (rows.Next()) list(EncodeHex(rows.Text(0)), rows.Text(1));
}

RunTally::RunTally(const Workshop& shop, const BackupOrder& order, const SurveyOrder& ends,
                   const std::string& source_path, const Index& index, Note note, const Work& work)
    : index_(index), note_(std::move(note)), entries_(shop.manifests.Begin(order.household)) {
  const Run last = NewestRun(index).value_or(Run{});
  const auto began = std::chrono::floor<std::chrono::seconds>(shop.clock.Now());
  report_.run = {.run = last.run + 1,
                 .time_ms = std::max<std::int64_t>(ToMillis(began), 0),
                 .source = source_path,
                 .receipt_id = order.receipt_id,
                 .files = last.files,
                 .bytes = last.bytes};
  const Surveyed seen = SurveyFolder(shop, ends, index, errands_, work);
  FindRenames(shop.disk, ends.source, errands_, work);
  report_.held = HoldIfAlarming(shop.disk, ends.source, index, errands_, seen.files_before,
                                order.accepted_losses, work);
  report_.files_found = seen.found.files;
  report_.counts = {.files = seen.unchanged.files,
                    .bytes = seen.unchanged.bytes,
                    .carried_over = seen.unchanged.files,
                    .renamed = seen.stored_otherwise,
                    .held = report_.held ? report_.held->Total() : 0,
                    .links = seen.links};
  note_(report_.run);
}

void RunTally::AddEntry(std::string_view status, const std::string& path, Json more) {
  more["status"] = status;
  PutFileName(more, "path", WithoutSlash(path));
  entries_.Add(more);
}

void RunTally::NoteTheRest() {
  errands_.ForEach(Need::kGone, [&](const Errand& errand) {
    note_(Gone{errand.version.path});
    if (!errand.version.IsFile()) return;
    ++report_.counts.gone;
    AddEntry("gone", errand.version.path);
  });
  errands_.ForEach(Need::kLink, [&](Errand& errand) {
    errand.version.stored_as.clear();
    note_(errand.version);
    Json target = Json::object();
    PutFileName(target, "target", errand.version.target);
    AddEntry("link", errand.version.path, target);
  });
  errands_.ForEach(Need::kSkip, [&](const Errand& errand) {
    const std::string& path = errand.version.path;
    ++report_.counts.skipped;
    report_.skipped.Add(WithoutSlash(path), errand.note);
    AddEntry("skipped", path, {{"reason", errand.note}});
  });
  errands_.ForEach(Need::kFail, [&](const Errand& errand) {
    AddProblem(errand.version.path, Fate::kFailed, errand.note);
  });
  std::int64_t listed = 0;
  errands_.ForEach(Need::kHeld, [&](const Errand& errand) {
    if (errand.version.IsFile() && ++listed <= kMostHeldListed)
      AddEntry("held", errand.version.path);
  });
}

void RunTally::AddFolder(Version folder) {
  folder.stored_as.clear();
  if (!IsRecordedAs(VersionAt(index_, folder.path, report_.run.run), folder)) note_(folder);
}

void RunTally::AddFile(const Errand& errand, Fate fate) {
  const Version& file = errand.version;
  const bool is_new = errand.was_sha256.empty();
  if (!is_new && IsRecordedAs(VersionAt(index_, file.path, report_.run.run), file)) {
    index_.Restamp(file);
  } else {
    note_(file);
  }
  BackupCounts& counts = report_.counts;
  ++counts.files;
  counts.bytes += file.bytes;
  ++(fate == Fate::kCopied ? counts.copied : counts.reread);
  counts.moved += file.renamed_from.empty() ? 0 : 1;
  report_.run.added += is_new && file.renamed_from.empty() ? 1 : 0;
  report_.run.changed += !is_new && errand.was_sha256 != file.sha256 ? 1 : 0;

  Json entry = {{"bytes", file.bytes},
                {"modified", FormatInstant(FromNs(file.modified_ns))},
                {"source_sha256", file.sha256},
                {"copy_sha256", file.sha256},
                {"match", true}};
  if (!file.stored_as.empty()) PutFileName(entry, "stored_as", file.stored_as);
  if (!file.renamed_from.empty()) PutFileName(entry, "renamed_from", file.renamed_from);
  AddEntry(NameOf(fate), file.path, std::move(entry));
}

void RunTally::AddProblem(std::string path, Fate fate, const std::string& reason) {
  if (path.ends_with('/')) path.pop_back();
  ++(fate == Fate::kFailed ? report_.counts.failed : report_.counts.unproven);
  report_.problems.Add(path, reason);
  AddEntry(NameOf(fate), path, {{"reason", reason}, {"match", false}});
}

void RunTally::End(bool was_stopped) {
  Run& run = report_.run;
  const BackupCounts& counts = report_.counts;
  run.ending = was_stopped                    ? RunEnding::kInterrupted
               : report_.held                 ? RunEnding::kHeld
               : report_.problems.count() > 0 ? RunEnding::kPartial
                                              : RunEnding::kWhole;
  run.gone = report_.held ? report_.held->gone : counts.gone;
  if (report_.held) run.changed = report_.held->changed;
  if (report_.problems.count() > 0) {
    run.missed = report_.problems.Named();
    run.missed_in_all = report_.problems.count();
  }
  run.renamed = counts.moved;
  run.bytes_copied = counts.bytes_copied;
  run.files = counts.files;
  run.bytes = counts.bytes;
  if (run.ending != RunEnding::kWhole) {
    Rows rows = index_.db().Query(
        "SELECT count(*), coalesce(sum(bytes), 0) FROM versions WHERE +type = 0 AND +until = ?",
        kStillThere);
    rows.Next();
    run.files = rows.Integer(0);
    run.bytes = rows.Integer(1);
  }
  note_(run);
}

BackupReport RunTally::Finish() {
  // The receipt signs the list of every file, and stores only what changed.
  Sha256 hasher;
  std::int64_t lines = 0;
  ListFilesAt(index_, report_.run.run, [&](std::string_view sha256, std::string_view place) {
    hasher.Add(ChecksumLine(sha256, place));
    ++lines;
  });
  if (lines > 0) report_.files = Manifest{hasher.Finish(), lines, true};
  report_.entries = entries_.Finish();
  return std::move(report_);
}

}  // namespace kept::chores
