#include "chores/actions/backup/backup_words.h"

namespace kept::chores {
namespace {

std::string Breakdown(const BackupCounts& counts) {
  Texts parts;
  const auto add = [&](std::int64_t count, std::string_view what) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, what));
  };
  add(counts.copied, "copied and read back");
  add(counts.reread, "already there and read again");
  add(counts.carried_over, "unchanged and carried over unread");
  add(counts.older_versions_kept,
      counts.older_versions_kept == 1 ? "older version kept" : "older versions kept");
  add(counts.moved, "renamed");
  add(counts.mended, "mended from another copy");
  add(counts.thinned, counts.thinned == 1 ? "old version thinned out" : "old versions thinned out");
  return parts.empty() ? "nothing was copied" : fmt::format("{}", fmt::join(parts, ", "));
}

Texts NotesOn(const BackupReport& report, const BackupSetting& setting) {
  Texts notes;
  if (setting.is_on_same_device)
    notes.emplace_back("The copy is on the same disk as the original, so it would not outlive it.");
  if (report.is_in_memory)
    notes.emplace_back("The copy is held in memory, and will be gone after a restart.");
  if (report.counts.skipped > 0) notes.push_back("Not copied: " + report.skipped.Sentence() + ".");
  if (report.counts.links > 0)
    notes.push_back(Count(report.counts.links, "symbolic link") + " recorded here, not followed.");
  if (report.counts.renamed > 0) {
    notes.push_back(Count(report.counts.renamed, "file") +
                    " stored under another name, as the disk cannot hold the original.");
  }
  return notes;
}

std::string GoneClause(std::int64_t gone) {
  return fmt::format("{} {} gone, and {} in the backup", Count(gone, "file"),
                     gone == 1 ? "has" : "have",
                     gone == 1 ? "its copy stays" : "their copies stay");
}

std::string SpeechOfSuccess(const BackupCounts& counts, const std::string& name) {
  Texts news;
  if (counts.copied > 0)
    news.push_back(fmt::format("I copied {} and read {} back from the disk",
                               Count(counts.copied, "file"),
                               counts.copied == 1 ? "it" : "each one"));
  if (counts.moved > 0 && news.empty())
    news.push_back(fmt::format("I followed {} to a new name", Count(counts.moved, "file")));
  if (counts.mended > 0 && news.empty())
    news.push_back(fmt::format("I mended the copy of {}", Count(counts.mended, "file")));
  if (counts.gone > 0) news.push_back(GoneClause(counts.gone));
  if (news.empty()) return fmt::format("{} is already backed up. Nothing has changed.", name);
  return fmt::format("{} is backed up. {}.", name, fmt::join(news, "; "));
}

void PutInWords(Outcome& outcome, const BackupReport& report, const std::string& name) {
  const BackupCounts& counts = report.counts;
  const std::string so_far =
      fmt::format("{} of {}", counts.files, Count(report.files_found, "file"));
  const std::string left_out = report.problems.count() == 0
                                   ? ""
                                   : fmt::format(" Not copied: {}.", report.problems.Sentence());
  const auto trouble = report.is_disk_full ? "The backup disk is full." : report.halted;
  if (report.run.ending == RunEnding::kInterrupted) {
    outcome.ending = Ending::kInterrupted;
    outcome.summary = fmt::format("Interrupted at {}. What was copied is kept.", so_far);
    outcome.speech = fmt::format("The backup of {} was stopped at {}.", name, so_far);
  } else if (trouble && (report.halted || counts.failed > 0)) {
    outcome.ending = Ending::kFailed;
    outcome.summary =
        fmt::format("{} It holds {}; earlier copies are untouched.{}", *trouble, so_far, left_out);
    outcome.speech = fmt::format("{} is not fully backed up. {}", name, *trouble);
  } else if (counts.failed > 0 || (counts.files == 0 && !report.held)) {
    outcome.ending = Ending::kFailed;
    outcome.summary = fmt::format("Backed up only {} ({}).{}", so_far, Breakdown(counts), left_out);
    outcome.speech = fmt::format("{} is not fully backed up: I couldn't copy {}.", name,
                                 Count(report.problems.count(), "file"));
  } else if (report.held) {
    outcome.summary = fmt::format(
        "{} The good copies stand until an adult says that this was meant. Of the rest, {}.{}",
        AlarmWords(name, *report.held), Breakdown(counts), left_out);
    outcome.speech = AlarmWords(name, *report.held) +
                     " I've kept the good copies as they were, until an adult says it was meant.";
  } else {
    outcome.summary = fmt::format("Backed up {} ({}) from {}: {}.", Count(counts.files, "file"),
                                  HumanBytes(counts.bytes), name, Breakdown(counts));
    if (counts.gone > 0) outcome.summary += " " + GoneClause(counts.gone) + ".";
    if (counts.skipped > 0) outcome.summary += " Skipped " + report.skipped.Sentence() + ".";
    outcome.speech = SpeechOfSuccess(counts, name);
  }
  outcome.can_finish = outcome.ending == Ending::kInterrupted;
}

}  // namespace

std::string AlarmWords(const std::string& name, const Losses& losses) {
  if (losses.changed == 0)
    return fmt::format("{} have gone from {} at once.", Count(losses.gone, "file"), name);
  return fmt::format("{} has {}, all at once.", name, losses.Words());
}

std::optional<std::string> RoomWords(const std::string& disk, std::optional<std::int64_t> days) {
  if (!days || *days > 35) return std::nullopt;
  if (*days == 0) return fmt::format("{} is nearly full, with no room for another day.", disk);
  return fmt::format("{} will be full in about {}.", disk,
                     *days < 14 ? Count(*days, "day") : Count(*days / 7, "week"));
}

Outcome OutcomeOf(const BackupReport& report, const BackupSetting& setting) {
  Outcome outcome{
      .evidence = ToJson(report.counts), .files = report.files, .entries = report.entries};
  Texts notes = NotesOn(report, setting);
  PutInWords(outcome, report, setting.name);
  const auto stress = [&](const std::string& note) {
    notes.push_back(note);
    outcome.summary += " " + note;
  };
  if (!setting.kept_apart_in.empty())
    stress(
        fmt::format("That destination is another folder's, so this one is kept apart, in \"{}\".",
                    setting.kept_apart_in));
  if (const auto room = RoomWords("The backup disk", setting.days_of_room);
      room && !report.is_disk_full)
    stress(*room);
  outcome.evidence.update({{"run", report.run.run},
                           {"read_back", report.read_back},
                           {"device_bytes_read", report.device_bytes_read},
                           {"notes", notes}});
  if (report.run.snapshot) outcome.evidence["snapshot"] = *report.run.snapshot;
  report.problems.AddTo(outcome.evidence);
  return outcome;
}

}  // namespace kept::chores
