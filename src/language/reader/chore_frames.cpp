// What is said of folders, disks and sites.

#include "language/reader/folder_match.h"
#include "language/reader/frames.h"
#include "language/reader/model.h"

namespace kept::language {
namespace {

// "Every night at eleven" is the evening, and "at two" the small hours.
constexpr int kDeadOfNight = 60;

// A step has no room for a condition or an exception, or for what Kept never does.
constexpr std::string_view kCaveats =
    "except|without|unless|only|apart|excluding|than|after|when|once|later|delete|remove|erase|"
    "wipe|"
    "email|send|upload|cloud|dropbox|icloud";

// All that "run the backup" may hold, where it names no folder.
constexpr std::string_view kPlainWords =
    "@small|@backup|@copy|@disk|@start|@run|@check|@computer|@yes|a|do|make|take|create|now|back|"
    "up|"
    "it|all|everything|folders|files|stuff|things|to|onto|on|of|i|we|need|want|time|off|another|"
    "new|"
    "fresh|full|quick|right|again|thanks|go|ahead|lets|should|nightly|usual|get|going|can|you|set|"
    "schedule|at|from|#date|#repeat|#time|#num|external|keep|doing|lot|would|like|is|overdue|me";

std::string ChoreMeant(const Clause& clause) {
  const std::string& intent = clause.blank.intent;
  if (intent != "task.schedule") return intent;
  if (clause.Has("#url")) return "task.web_check";
  if (clause.Has("@check") && clause.Has("@backup|@disk|@space"))
    return clause.Has("@backup") && !clause.Has("@disk") ? "task.verify" : "task.sys_check";
  if (clause.Has("@tidy|sort|sorted")) return "task.organize";
  if (clause.Has("@snapshot")) return "task.snapshot";
  return clause.Has("@backup|@copy|@folder|back|save") ? "task.backup" : "";
}

// "Mon wed fri" has no "every". One day alone may mean just the next.
std::bitset<7> TakeWeekdays(Clause& clause) {
  std::vector<int> dates;
  for (int at = 0; at < clause.size(); ++at) {
    if (clause[at].word == "#date" && clause[at].days.fixes == Fixes::kWeekday &&
        clause[at].days.IsOne() && !clause.Follows(at, "from|starting|until|to"))
      dates.push_back(at);
  }
  std::bitset<7> weekdays;
  if (dates.size() == 1 && !clause.Has("#date and #repeat")) return weekdays;
  for (const int at : dates) {
    weekdays.set(std::chrono::weekday(clause[at].days.first).c_encoding());
    clause.Take(at);
  }
  return weekdays;
}

bool IsUnknown(const Token& token) {
  return token.word == "#quote" || IsOneOf(token, "@stranger|#url|#file") ||
         (!token.IsMark() && token.group.empty() &&
          !TheVocabulary().spellings.contains(token.word));
}

// The words that name a folder which the household does not have; empty if there are none.
std::string StrangeFolderIn(const Clause& clause, int from, bool has_folders) {
  const auto is_strange = [&](int at) {
    if (clause.IsTaken(at) || at >= clause.size()) return false;
    const bool is_a_folder = clause.Is(at, "@folder") > 0 &&
                             clause.Is(at, "folder|folders|files|file|directory|subfolders") == 0;
    const bool is_listed =
        clause.Follows(at, "and") && clause.IsTaken(at - 2) && at + 1 == clause.size();
    if (has_folders)
      return is_a_folder || is_listed || (IsUnknown(clause[at]) && !clause.Has("is|are"));
    return clause.Is(at, kPlainWords) == 0 && clause.Is(at, "@tidy|@snapshot|sort|out|that") == 0;
  };
  for (int at = from; at < clause.size(); ++at) {
    int end = at;
    while (is_strange(end)) ++end;
    if (end > at) return clause.Typed(at, end);
  }
  return "";
}

// Where "and don't tidy" or "and leave" begins, before a folder that is to be let be; or -1.
int SparingBefore(const Clause& clause, int lead) {
  for (int at = std::max(0, lead - 4); at < lead; ++at) {
    if (clause.Is(at, {"and|but? do? not @tidy|@backup|@copy|touch|the?", "and|but leave the?"}) ==
        lead - at)
      return at;
  }
  return -1;
}

void TakePlaces(Clause& clause, Reading& reading, int from) {
  for (const FolderMatch& match : TakeFolders(clause, from)) {
    const int lead = match.begin - clause.Is(match.begin - 1, "my|our");
    if (const int sparing = SparingBefore(clause, lead); sparing >= 0 && !reading.folders.empty()) {
      // One inside a chosen folder is an exception, whose words stay left over.
      if (std::ranges::none_of(reading.folders, [&](const Folder& chosen) {
            return match.folder.path.starts_with(chosen.path);
          }))
        clause.Take(sparing, match.end + clause.Is(match.end, "alone"));
      continue;
    }
    const bool is_where_to =
        clause.Follows(lead, "to|onto|into|on") && reading.kind == "task.backup" &&
        (!reading.folders.empty() || match.folder.is_for_backups || clause.Has("it|everything"));
    const bool is_a_disk = match.folder.is_for_backups && reading.kind != "task.snapshot";
    if (is_where_to || is_a_disk) {
      reading.disk = match.folder;
    } else if (std::ranges::count(reading.folders, match.folder.path, &Folder::path) == 0) {
      reading.folders.push_back(match.folder);
    }
    if (!match.rivals.empty()) reading.doubt = Doubt{Lack::kFolder, "", match.rivals};
  }
  if (reading.folders.empty() && !clause.earlier.empty() && clause.Has("it|that|them|those"))
    reading.folders = clause.earlier.back().folders;
  if (!reading.folders.empty()) clause.fit = kGoodFit;
}

// It is of every folder unless one is named, so a word that may be a folder's name is asked about.
void TakeRareChore(Clause& clause, Reading& reading) {
  constexpr std::string_view kAsking =
      "@small|@folder|@check|@backup|@disk|duplicate|duplicates|duplicated|dupes|identical|mend|"
      "repair|fix|damaged|broken|corrupt|thin|"
      "prune|"
      "out|old|older|versions|find|look|search|scan|list|show|tell|for|in|of|on|any|all|are|there|"
      "do|"
      "i|we|me|have|got|can|you|files|songs|everywhere|whether|if|see|a|an|what|which|lot";
  for (int at = 0; at < clause.size() && !reading.doubt; ++at) {
    if (!clause.IsTaken(at) && clause.Is(at, kAsking) == 0)
      reading.doubt = Doubt{Lack::kFolder, clause.Typed(at, at + 1)};
  }
  clause.Take(0, clause.size());
}

void TakeSite(Clause& clause, Reading& reading) {
  const int at = clause.Find("#url");
  if (at < 0 || clause[at].address.empty()) {
    reading.doubt = Doubt{
        Lack::kAddress, at < 0 && clause.Has("#file") ? clause[clause.Find("#file")].address : ""};
    return;
  }
  reading.address = clause[at].address;
  const int verb = clause.Find("says|say|contains|contain|shows|show|mentions|mention|for", at);
  int end = verb + 1;
  while (verb >= 0 && end < clause.size() && clause[end].word != "#repeat") ++end;
  if (verb >= 0) reading.words = clause.Typed(verb + 1, end);
  clause.Take(verb + 1, end);
}

void RequireWholeFolders(Clause& clause, Reading& reading, int from) {
  for (int at = 0; at < clause.size() && !reading.doubt; ++at) {
    const bool is_later =
        (clause.Is(at, "#time|#minutes") > 0 && !clause.Follows(at, "for")) ||
        (clause.Is(at, "#date") > 0 && clause[at].days.first > clause.setting.Today());
    const bool only_follows = clause[at].word == "after" && at + 1 == clause.size();
    if (!clause.IsTaken(at) && !only_follows &&
        (clause.Is(at, kCaveats) > 0 || is_later || clause.Is(at, "but not") > 0))
      reading.doubt = Doubt{Lack::kRoom, clause.Typed(at, at + 1)};
  }
  // The folder of "and check Downloads" is another chore's.
  const int other = clause.Find(reading.kind == "task.backup"
                                    ? "@tidy|@check|@restore|@snapshot up? my|the|our? @folder"
                                    : "@backup|@restore my|the|our? @folder",
                                1);
  if (other >= 0 && reading.folders.size() > 1 && !reading.doubt)
    reading.doubt = Doubt{Lack::kLeftOver, clause.TypedFrom(other)};
  if (reading.doubt) return;
  const bool needs_none = reading.kind == "task.backup";
  const std::string strange = StrangeFolderIn(clause, from, !reading.folders.empty());
  if (!strange.empty() || (reading.folders.empty() && !needs_none)) {
    const bool is_where_to = !reading.folders.empty() && !reading.disk && clause.Has("to|onto");
    reading.doubt = Doubt{is_where_to ? Lack::kDisk : Lack::kFolder, strange};
  }
  // "And walk the dog" is another request, which was not understood.
  for (int at = clause.Find("and|then"); at >= 0 && !reading.doubt;
       at = clause.Find("and|then", at + 1)) {
    const int next = at + 1 + clause.Is(at + 1, "then|also? my|the|our?");
    const bool is_of_it = clause.Is(next, {"make sure", "@check|prove|i|it|let|tell"}) > 0 ||
                          clause.Is(next, reading.kind == "task.backup" ? "@backup|back|@copy"
                                                                        : "@tidy|sort|put") > 0;
    if (!clause.IsTaken(next) && !is_of_it && !clause.is_confirmed && at > 0 &&
        clause.Find("@folder") < at)
      reading.doubt = Doubt{Lack::kLeftOver, clause.TypedFrom(next)};
  }
}

}  // namespace

Readings ReadChore(Clause& clause) {
  Reading reading = clause.blank;
  const std::string_view rare = RareChoreIn(clause.tokens());
  reading.kind = rare.empty() ? ChoreMeant(clause) : rare;
  // "Run the nightly backup" is of now.
  if (clause.Is(0, "run|start|do the|my|our nightly|weekly|daily") > 0)
    reading.intent = reading.kind;
  const int repeat = reading.intent == "backup.status" ? -1 : clause.Find("#repeat");
  const auto weekdays = reading.intent == "task.schedule" ? TakeWeekdays(clause) : std::bitset<7>();
  if (repeat >= 0 || weekdays.any()) {
    reading.intent = "task.schedule";
    reading.repeat = clause[repeat].repeat;
    reading.repeat->weekdays |= weekdays;
    clause.Take(repeat);
    if (const auto time = clause.TakeTime()) reading.time = clause.Settle(*time, kDeadOfNight);
    if (reading.repeat->is_irregular)
      return Doubting(reading, Lack::kRoom, {}, clause.Typed(repeat, repeat + 1));
  } else if (reading.intent == "task.schedule" &&
             !clause.Has("nightly|automatic|automate|regular|rule")) {
    reading.doubt = Doubt{Lack::kDay};
  }
  if (reading.kind == "task.web_check") return TakeSite(clause, reading), Readings{reading};
  const int from = std::max({0, clause.AnswerTo(Lack::kFolder)});
  TakePlaces(clause, reading, from);
  if (reading.kind == "task.restore") TakeFile(clause, reading);
  if (!rare.empty()) TakeRareChore(clause, reading);
  if (IsOneOf(reading.kind, "task.backup|task.organize|task.snapshot"))
    RequireWholeFolders(clause, reading, from);
  if (reading.kind == "task.sys_check" && !reading.disk && clause.Has("@backup|external|usb"))
    reading.disk = Folder{.is_for_backups = true};
  // Whatever Kept does, it makes sure of.
  const bool only_insists = reading.kind == "task.verify" && !clause.Has("@backup|@copy");
  // And "get them back" asks no more than "I deleted the wedding photos" did.
  const bool only_repeats = reading.kind == "task.restore" && reading.words.empty() &&
                            clause.Has("it|them|those") && !clause.earlier.empty() &&
                            clause.earlier.back().kind == "task.restore";
  return (only_insists || only_repeats) && !clause.earlier.empty() ? Readings() : Readings{reading};
}

Readings ReadUnschedule(Clause& clause) {
  Reading reading = clause.blank;
  clause.TakeAll("#repeat|#time");
  TakePlaces(clause, reading, 0);
  return {reading};
}

}  // namespace kept::language
