#include "chores/engine/places.h"

#include <filesystem>

#include "chores/actions/tidy/tidy_plan.h"
#include "chores/kinds.h"
#include "core/enum_names.h"
#include "core/posix.h"
#include "core/text.h"
#include "language/dates.h"

namespace kept::chores {
namespace {

constexpr auto kBefore =
    Names("my|our|the|all|of|in|whole|entire", "everything|files in|from|inside");
constexpr auto kAfter = Names("folder|folders|directory|files|too|again");
constexpr auto kDiskWords = Names("disk|disks|drive|space|storage|usage|use|room");
constexpr auto kBackupDiskWords =
    Names("backup|backups|external|usb|hard|disk|drive|stick|folder", "back up");
constexpr auto kComputerWords = Names("system|computer|machine|laptop|this|main|hard|free");

constexpr auto kSameThing = Names("photo|picture|pic", "document|doc", "video|movie|film");

// "Photos", "photo" and "pictures" all become "photo".
std::string Essence(Phrase words) {
  std::string essence;
  for (Word word : words) {
    if (word.folded.size() > 3 && word.folded.ends_with('s')) word.folded.pop_back();
    word.quoted = false;
    for (const std::string_view group : kSameThing) {
      if (language::Match(group, {&word, 1})) word.folded = group.substr(0, group.find('|'));
    }
    if (word.folded != ",") essence += word.folded;
  }
  std::erase_if(essence, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return essence;
}

std::optional<Folder> Only(const std::vector<Folder>& folders,
                           const std::function<bool(const Folder&)>& matches) {
  std::vector<Folder> found;
  std::ranges::copy_if(folders, std::back_inserter(found), matches);
  if (found.size() > 1) {
    throw Error(Fault::kInvalid, "That could mean {} or {}. Say which, by its name or path.",
                found[0].path, found[1].path)
        .Spoken("More than one folder could be meant. Which one?");
  }
  if (found.empty()) return std::nullopt;
  return found.front();
}

std::optional<Folder> FindExactly(Phrase words, const Surroundings& around) {
  if (words.empty()) return std::nullopt;
  const std::string text = TextOf(words);
  const std::string first_part = FoldCase(text.substr(0, text.find('/')));
  const bool below_granted = std::ranges::any_of(
      around.granted, [&](const Folder& folder) { return FoldCase(folder.name) == first_part; });
  if (text.find('/') != text.npos && (first_part.empty() || first_part == "~" || below_granted)) {
    const std::string trimmed = text.substr(0, text.find_last_not_of('/') + 1);
    return Folder{.name = std::filesystem::path(trimmed).filename(), .path = text};
  }
  for (const auto* folders : {&around.granted, &around.below}) {
    const auto same = [&](const Folder& folder) { return FoldCase(folder.name) == FoldCase(text); };
    if (auto found = Only(*folders, same)) return found;
  }
  const std::string essence = Essence(words);
  for (const auto* folders : {&around.granted, &around.below}) {
    const auto alike = [&](const Folder& folder) {
      return Essence(language::Tokenise(folder.name)) == essence;
    };
    if (auto found = Only(*folders, alike)) return found;
  }
  return std::nullopt;
}

// A folder may itself be called "My Files", so the words are tried before they are pared down.
std::optional<Folder> Find(Phrase words, const Surroundings& around) {
  const Phrase pared = DropLeading(words, kBefore);
  for (const Phrase attempt :
       {words, DropTrailing(words, kAfter), pared, DropTrailing(pared, kAfter)}) {
    if (auto found = FindExactly(attempt, around)) return found;
  }
  return std::nullopt;
}

Error NoSuchFolder(Phrase words, const Surroundings& around) {
  std::vector<std::string_view> names;
  names.reserve(around.granted.size());
  for (const Folder& folder : around.granted) names.emplace_back(folder.name);
  return Error(Fault::kInvalid, "No granted folder is called \"{}\". {}",
               TextOf(DropLeading(words, kBefore)),
               names.empty() ? "Grant one on the Folders page first."
                             : fmt::format("The folders are: {}.", fmt::join(names, ", ")))
      .Spoken("I don't know a folder by that name, so I did nothing.");
}

Folder TheBackupFolder(const Surroundings& around) {
  for (const auto* folders : {&around.granted, &around.below}) {
    const auto is_backup = [](const Folder& folder) { return folder.role == FolderRole::kBackup; };
    if (auto found = Only(*folders, is_backup)) return *found;
  }
  throw Error(Fault::kInvalid,
              "There is no backup folder yet. Grant one for backups on the Folders page, or say "
              "where: \"back up Photos to USB\".")
      .Spoken("I don't have a backup disk yet. Choose one on the Folders page.");
}

// Takes a date off the end: "2026-10-18", or "from" and then "yesterday", "Sunday" or "18 October".
std::optional<Date> TakePastDate(Phrase& words, Date today) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    const bool is_cued = at > 0 && Match("from|on", words.subspan(at - 1, 1));
    const auto days = language::DaysAt(words.subspan(at), today, language::Tense::kPast);
    if (!days || at + days->words != words.size() || days->first != days->last) continue;
    if (!is_cued && words[at].text != FormatDate(days->first)) continue;
    words = DropTrailing(words.first(at), Names("from|on|of|as|taken"));
    return days->first;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Folder> FoldersNamed(Phrase words, const Surroundings& around) {
  const auto joint = std::ranges::find_if(words, language::IsConnective);
  const bool list_of_paths = joint != words.end() && joint + 1 != words.end() &&
                             (joint + 1)->text.find('/') != std::string::npos;
  if (auto found = list_of_paths ? std::nullopt : Find(words, around)) return {*found};
  if (joint == words.end()) throw NoSuchFolder(words, around);
  std::vector<Folder> folders;
  for (const Phrase part : {Phrase(words.begin(), joint), Phrase(joint + 1, words.end())}) {
    if (part.empty()) continue;
    std::ranges::move(FoldersNamed(part, around), std::back_inserter(folders));
  }
  if (folders.empty()) throw NoSuchFolder(words, around);
  return folders;
}

bool IsFolder(Phrase words, const Surroundings& around) {
  const auto found = Find(words, around);
  return found && std::ranges::count(around.granted, found->path, &Folder::path) > 0;
}

Folder BackupFolderNamed(Phrase words, const Surroundings& around) {
  if (auto found = Find(words, around)) return *found;
  const Phrase pared = DropLeading(words, kBefore);
  if (auto found = Find(DropTrailing(pared, kDiskWords), around)) return *found;
  if (!pared.empty() && DropLeading(pared, kBackupDiskWords).empty())
    return TheBackupFolder(around);
  throw NoSuchFolder(words, around);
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
  const std::string first_choice =
      (chosen ? *chosen : TheBackupFolder(around)).path + "/" + source.name;
  std::string destination = first_choice;
  for (int n = 2; std::ranges::count(around.backups, destination,
                                     &Surroundings::PastBackup::destination) > 0 &&
                  !source.id.empty();
       ++n) {
    destination = fmt::format("{} {}", first_choice, n);
  }
  return destination;
}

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

std::optional<Folder> DiskNamed(Phrase words, const Surroundings& around) {
  const Phrase pared = DropTrailing(DropLeading(words, kBefore), kDiskWords);
  if (DropLeading(pared, kComputerWords).empty()) return std::nullopt;
  return BackupFolderNamed(words, around);
}

std::string UrlNamed(Phrase words) {
  constexpr auto kSiteWords = Names("the|my|our|site|website|page|url");
  std::string url;
  bool joins = true;
  for (const Word& word : DropTrailing(DropLeading(words, kSiteWords), kSiteWords)) {
    const bool is_dot = word.folded == "dot";
    url += is_dot ? "." : (joins ? "" : " ") + word.text;
    joins = is_dot;
  }
  if (url.find(' ') == std::string::npos) {
    if (url.find("://") != std::string::npos) return url;
    const std::string host = url.substr(0, url.find('/'));
    // "notes.txt" is a file, whatever it might be as a domain.
    const bool is_file = host == url && KindOfFile(host) != kOtherFiles;
    if (host.find('.') != std::string::npos && !is_file) return "https://" + url;
  }
  throw Error(Fault::kInvalid, "\"{}\" is no web address. Give one such as https://example.org.",
              TextOf(words))
      .Spoken("I need the site's address to check it.");
}

std::vector<PlannedStep> BackupsOf(const std::vector<Folder>& sources,
                                   const std::optional<Folder>& chosen,
                                   const Surroundings& around) {
  std::vector<PlannedStep> steps;
  for (const Folder& source : sources) {
    std::string destination = DestinationFor(source, chosen, around);
    if (sources.size() > 1 && chosen && chosen->id.empty()) destination += "/" + source.name;
    steps.push_back({kFileBackup, {{"source_dir", source.path}, {"dest_dir", destination}}});
  }
  return steps;
}

PlannedStep RestoreOf(Phrase words, bool older, const Surroundings& around) {
  constexpr auto kBeforeAName = Names("my|our|the|deleted|lost", "file called|named");
  constexpr auto kAfterAName = Names("from the|my backup", "from backup", "by mistake|accident",
                                     "get|bring it back", "can|could you", "and|,");
  Phrase name = DropTrailing(DropLeading(words, kBeforeAName), kAfterAName);
  Json args = {{"older", older}};
  if (const auto date = TakePastDate(name, around.today)) {
    args["date"] = FormatDate(*date);
    if (Match("file|files|photo|photos|picture|pictures|everything", name)) name = {};
  }
  if (args.size() == 1 && (Match("everything", name) || IsFolder(name, around))) {
    throw Error(Fault::kInvalid,
                "Kept restores one file at a time. For a whole folder, copy it from the backup, "
                "which is plain files.")
        .Spoken("I restore one file at a time. Which one?");
  }
  if (!name.empty()) args["name"] = TextOf(name);
  return {kFileRestore, args};
}

}  // namespace kept::chores
