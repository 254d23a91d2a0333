#include "chores/engine/steps.h"

#include "chores/chores_store.h"
#include "chores/kinds.h"
#include "core/posix.h"

namespace kept::chores {
namespace {

using language::Cue;
using Steps = std::vector<PlannedStep>;

std::optional<Folder> Only(const std::vector<Folder>& folders,
                           const std::function<bool(const Folder&)>& matches) {
  std::vector<Folder> found;
  std::ranges::copy_if(folders, std::back_inserter(found), matches);
  if (found.size() > 1) throw EitherFolder(found[0].path, found[1].path);
  if (found.empty()) return std::nullopt;
  return found.front();
}

Folder TheBackupFolder(const Surroundings& around) {
  for (const auto* folders : {&around.granted, &around.below, &around.off_site}) {
    const auto is_backup = [](const Folder& folder) { return folder.role == FolderRole::kBackup; };
    if (auto found = Only(*folders, is_backup)) return *found;
  }
  throw Error(Fault::kInvalid,
              "There is no backup folder yet. Grant one for backups on the Folders page, or say "
              "where: \"back up Photos to USB\".")
      .Spoken("I don't have a backup disk yet. Choose one on the Folders page.");
}

std::vector<Folder> EveryFolderOfFiles(const Surroundings& around) {
  std::vector<Folder> sources = around.granted;
  std::erase_if(sources, [&](const Folder& folder) {
    // One that has turned empty stays in, so that its failure is heard of.
    const bool never_used =
        Contains(around.empty, folder.path) &&
        std::ranges::count(around.backups, folder.path, &Surroundings::PastBackup::source) == 0;
    return folder.role != FolderRole::kFiles || never_used;
  });
  if (!sources.empty()) return sources;
  throw Error(Fault::kInvalid, "There is no folder to back up yet. Grant one on the Folders page.")
      .Spoken("I don't have a folder to back up yet.");
}

// What "run the backup" means: all that was backed up before, or else every folder of files.
std::vector<Folder> UsualSources(const Surroundings& around) {
  std::vector<Folder> sources;
  for (const auto& past : around.backups) {
    if (std::ranges::count(sources, past.source, &Folder::path) == 0) {
      sources.push_back({.path = past.source});
    }
  }
  if (!sources.empty()) return sources;
  return EveryFolderOfFiles(around);
}

// One that was typed as a path has no id.
Folder Known(const language::Folder& said, const Surroundings& around) {
  if (said.path.empty()) return TheBackupFolder(around);
  for (const auto* folders : {&around.granted, &around.below, &around.off_site}) {
    const auto found = std::ranges::find_if(*folders, [&](const Folder& folder) {
      return folder.path == said.path && folder.name == said.name && !said.is_typed;
    });
    if (found != folders->end()) return *found;
  }
  return {.name = said.name, .path = said.path};
}

void AddBackups(const language::Reading& reading, const Surroundings& around, Steps& steps) {
  std::vector<Folder> sources;
  sources.reserve(reading.folders.size());
  for (const language::Folder& folder : reading.folders) sources.push_back(Known(folder, around));
  if (sources.empty())
    sources = reading.Has(Cue::kEverything) ? EveryFolderOfFiles(around) : UsualSources(around);
  const auto chosen = reading.disk ? std::optional(Known(*reading.disk, around)) : std::nullopt;
  for (const Folder& source : sources) {
    std::string destination = DestinationFor(source, chosen, around);
    if (sources.size() > 1 && chosen && chosen->id.empty()) destination += "/" + source.name;
    steps.push_back({kFileBackup, {{"source_dir", source.path}, {"dest_dir", destination}}});
  }
}

// "My backup" is every backup, even where one disk is called that.
std::optional<std::string> DiskSingledOut(const language::Reading& reading) {
  const bool is_one =
      reading.disk && !reading.disk->path.empty() &&
      (reading.disk->is_typed || !FoldCase(reading.disk->name).starts_with("backup"));
  return is_one ? std::optional(reading.disk->path) : std::nullopt;
}

// With no folder named, those that were just backed up.
void AddChecks(const language::Reading& reading, Steps& steps) {
  Texts just_planned;
  for (const PlannedStep& step : steps) {
    if (step.action == kFileBackup) just_planned.push_back(step.args.at("source_dir"));
  }
  Texts sources = reading.folders.empty() ? just_planned : Texts();
  for (const language::Folder& folder : reading.folders) sources.push_back(folder.path);
  Json args = Json::object();
  if (const auto disk = DiskSingledOut(reading)) args["dest_dir"] = *disk;
  if (sources.empty()) steps.push_back({kCheckBackup, args});
  for (const std::string& source : sources) {
    args.update({{"source_dir", source}, {"awaited", Contains(just_planned, source)}});
    steps.push_back({kCheckBackup, args});
  }
}

void AddRestores(const language::Reading& reading, Steps& steps) {
  Json args = {{"older", reading.Has(Cue::kOlder)}};
  if (reading.Has(Cue::kReplacing)) args["replace"] = true;
  if (!reading.address.empty()) args["to_dir"] = reading.address;
  if (reading.days) args["date"] = FormatDate(reading.days->first);
  if (const auto disk = DiskSingledOut(reading)) args["backup_dir"] = *disk;
  if (!reading.words.empty()) args["name"] = reading.words;
  if (!reading.words.empty() || reading.folders.empty() || reading.Has(Cue::kOneFile)) {
    if (reading.words.empty() && reading.Has(Cue::kEverything)) args["everything"] = true;
    return steps.push_back({kFileRestore, args});
  }
  for (const language::Folder& folder : reading.folders) {
    args["folder"] = folder.path;
    steps.push_back({kFileRestore, args});
  }
}

// With no folder named, it is of them all.
void AddForEachFolder(const language::Reading& reading, const char* action, const char* key,
                      Steps& steps) {
  if (reading.folders.empty()) steps.push_back({action, Json::object()});
  for (const language::Folder& folder : reading.folders)
    steps.push_back({action, {{key, folder.path}}});
}

PlannedStep SiteCheckOf(const language::Reading& reading) {
  const bool has_scheme = reading.address.find("://") != std::string::npos;
  Json args = {{"url", (has_scheme ? "" : "https://") + reading.address}};
  if (!reading.words.empty()) args["expect_text"] = reading.words;
  return {kWebCheck, args};
}

PlannedStep DiskCheckOf(const language::Reading& reading, const Surroundings& around) {
  if (reading.disk) return {kSysCheck, {{"path", Known(*reading.disk, around).path}}};
  return {kSysCheck,
          reading.folders.empty() ? Json::object() : Json{{"path", reading.folders.front().path}}};
}

}  // namespace

Error EitherFolder(const std::string& one, const std::string& other) {
  return Error(Fault::kInvalid, "That could mean {} or {}. Say which, by its name or path.", one,
               other)
      .Spoken("More than one folder could be meant. Which one?");
}

void AddSteps(const language::Reading& reading, const Surroundings& around, Steps& steps) {
  const std::string& kind = reading.kind;
  if (reading.intent == "undo" && (kind.empty() || kind == kFileOrganize))
    steps.push_back({kUndoLast, {}});
  // A backup writes again whatever is known to be damaged.
  if (kind == "task.backup" || kind == "task.mend") AddBackups(reading, around, steps);
  if (kind == "task.verify" || kind == "backup.status" || kind == "task.mend")
    AddChecks(reading, steps);
  if (kind == "task.restore") AddRestores(reading, steps);
  if (kind == "task.duplicates") AddForEachFolder(reading, kFindDuplicates, "path", steps);
  if (kind == "task.thin") AddForEachFolder(reading, kThinBackup, "source_dir", steps);
  if (kind == "task.web_check") steps.push_back(SiteCheckOf(reading));
  if (kind == "task.sys_check") steps.push_back(DiskCheckOf(reading, around));
  for (const language::Folder& folder : reading.folders) {
    if (kind == "task.snapshot") steps.push_back({kDirSnapshot, {{"path", folder.path}}});
    if (kind == "task.organize")
      steps.push_back(
          {kFileOrganize,
           {{"source_dir", folder.path}, {"by", reading.Has(Cue::kByDate) ? "date" : "kind"}}});
  }
}

std::optional<Recurrence> RecurrenceOf(const language::Reading& reading) {
  if (reading.intent != "task.schedule") return std::nullopt;
  const language::Repeat repeat = reading.repeat.value_or(language::Repeat{~0U});
  Recurrence recurrence = Recurrence::On(repeat.weekdays);
  // With no time, "every morning" is at eight, and "every night" in the small hours.
  const bool is_by_day =
      repeat.part != language::DayPart::kAny && repeat.part != language::DayPart::kNight;
  if (is_by_day)
    recurrence.time_of_day =
        repeat.part == language::DayPart::kMorning ? 8 * 60 : language::MiddleOf(repeat.part);
  recurrence.time_of_day = reading.time.value_or(recurrence.time_of_day);
  return recurrence;
}

std::string DestinationFor(const Folder& source, const std::optional<Folder>& chosen,
                           const Surroundings& around) {
  const bool typed_path = chosen && chosen->id.empty();
  if (typed_path) return chosen->path;
  for (const auto& [past_source, destination] : around.backups) {
    if (past_source == source.path && (!chosen || IsWithin(destination, chosen->path))) {
      return destination;
    }
  }
  // Two folders of one name must not be poured into one backup.
  std::string disk = (chosen ? *chosen : TheBackupFolder(around)).path;
  if (disk.starts_with(kOffSitePrefix)) return disk;
  const std::string first_choice = disk + "/" + source.name;
  std::string destination = first_choice;
  for (int n = 2; std::ranges::count(around.backups, destination,
                                     &Surroundings::PastBackup::destination) > 0 &&
                  !source.id.empty();
       ++n) {
    destination = fmt::format("{} {}", first_choice, n);
  }
  return destination;
}

}  // namespace kept::chores
