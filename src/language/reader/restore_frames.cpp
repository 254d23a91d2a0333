// What is to be got back from a backup, from when, and how.

#include "language/reader/frames.h"

namespace kept::language {
namespace {

void TakeDayOfRestore(Clause& clause, Reading& reading) {
  for (int at = 0; at < clause.size(); ++at) {
    if (clause.Is(at, "#past|#date") == 0 || !clause.Follows(at, "from|on|of|taken|to|was|were"))
      continue;
    reading.days = clause[at].days.UpTo(clause.setting.Today());
    clause.Take(at);
  }
  // "The photo from Sunday" is not all of Photos as it was then.
  for (int at = 0; at < clause.size(); ++at) {
    const bool is_one = clause.Is(at, "@folder") > 0 && !clause.Typed(at, at + 1).ends_with('s') &&
                        clause.Is(at, "folder|directory") == 0 && clause.Is(at + 1, "folder") == 0;
    if (reading.days && (is_one || clause[at].word == "taken")) reading.cues.insert(Cue::kOneFile);
  }
}

// Where the words for what is to be restored end, before "into Downloads" or "without replacing".
int TakeManner(Clause& clause, Reading& reading) {
  int end = clause.size();
  for (int at = clause.size() - 1; at > 0; --at) {
    const int sparing =
        clause.Is(at, {"without replacing|overwriting", "and|but? do? not replace|overwrite"});
    const int place = at + 1 + clause.Is(at + 1, "my|our|the");
    const bool is_elsewhere = clause[at].word == "into" && !clause.Has("back") &&
                              clause.IsTaken(place) && !reading.folders.empty();
    if (sparing > 0) reading.cues.erase(Cue::kReplacing);
    if (is_elsewhere) {
      reading.address = reading.folders.back().path;
      reading.folders.pop_back();
    }
    if (sparing > 0 || is_elsewhere) end = at;
  }
  clause.Take(end, clause.size());
  return end;
}

// A folder may be called anything: "the Kids folder", "the Old Photos folder".
std::string FolderCalled(const Clause& clause, int end) {
  const int last = clause.Find("folder|album|directory");
  int begin = last;
  while (begin > 0 &&
         clause.Is(begin - 1, "the|my|our|a|whole|entire|that|this|@restore|@delete|back") == 0)
    --begin;
  const bool is_granted = clause.IsTaken(begin) && clause.IsTaken(last - 1);
  // "The kids" is one token.
  const bool is_whole =
      clause.Is(begin - 1, "the|my|our|whole|entire") > 0 || clause.Is(begin, "@member") > 0;
  if (last < 0 || last >= end || begin == last || last - begin > 4 || !is_whole || is_granted ||
      clause.Is(begin - 2, "from|in|to") > 0 || clause.Is(last + 1, "called|named") > 0)
    return "";
  for (int at = begin; at < last; ++at) {
    if (clause.Is(at, "from|in|of|to|older|previous|missing|deleted|lost") > 0) return "";
  }
  return clause.Typed(begin, last + 1);
}

// "My birthday photo", in "I deleted my birthday photo by mistake".
std::string FileCalled(const Clause& clause, const Reading& reading, int last) {
  constexpr std::string_view kAsking =
      "@small|@restore|@delete|@backup|@disk|@member|a|i|we|me|it|them|s|is|has|have|got|was|been|"
      "are|can|you|accidentally|mistake|accident|by|back|get|bring|put|find|need|want|gone|missing|"
      "from|of|out|in|on|to|old|older|previous|earlier|version|copy|called|named|disappeared|"
      "vanished|somehow|help|give|pull|thanks|so|as|taken|all|everything|#past|#date|there|would|"
      "like|do|not|no|where|replace|replacing|overwrite|overwriting|roll|rollback|were|whole|"
      "entire|they|how|way|what|then|before";
  for (int at = 0; at < last; ++at) {
    int end = at;
    while (end < last && clause.Is(end, kAsking) == 0 && (end == at || !clause[end].follows_pause))
      ++end;
    const bool is_where =
        clause.IsTaken(at) && clause.Follows(at - clause.Is(at - 1, "my"), "from|in|of|to");
    const bool is_general =
        end == at + 1 && (clause.Is(at, "file|files|something|stuff|things") > 0 ||
                          clause.Is(at, "@folder called|named") > 0 ||
                          (reading.days && clause.Is(at, "@folder") > 0));
    const bool is_the_folder = clause.IsTaken(at) && clause[at].word != "#path" &&
                               clause.Typed(at, at + 1).ends_with('s') &&
                               end - at <= 1 + clause.Is(end - 1, "folder");
    std::string words = clause.Typed(at, end);
    if (!is_where && !is_general && !is_the_folder && !words.empty()) return words;
    at = std::max(at, end - 1);
  }
  return "";
}

}  // namespace

void TakeFile(Clause& clause, Reading& reading) {
  TakeDayOfRestore(clause, reading);
  const int last = TakeManner(clause, reading);
  const int told = clause.AnswerTo(Lack::kWords);
  const int quoted = clause.Find("#file|#quote");
  if (told >= 0 || quoted >= 0)
    reading.words = told >= 0 ? clause.TypedFrom(told) : clause[quoted].address;
  if (reading.words.empty()) reading.words = FolderCalled(clause, last);
  if (reading.words.empty()) reading.words = FileCalled(clause, reading, last);
  if (!reading.words.empty() && clause.Has("folder called|named")) reading.words += " folder";
  if (reading.words.empty() && clause.Has("all my|our|the? files|stuff"))
    reading.cues.insert(Cue::kEverything);
  // "I deleted it on Monday" is of the Monday that has gone.
  if (const int at = clause.Find("#date"); clause[at].days.fixes == Fixes::kWeekday)
    clause.Take(at);
  clause.TakeAll("@member|#past|#time|#num|#minutes");
  if (reading.words.empty() && reading.folders.empty() && !reading.days &&
      !reading.Has(Cue::kEverything))
    reading.doubt = Doubt{Lack::kWords};
}

}  // namespace kept::language
