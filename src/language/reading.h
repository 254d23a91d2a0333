#pragma once

// What a sentence asks for, with every name, date and time resolved.

#include <set>

#include "core/enum_names.h"
#include "language/days.h"
#include "language/setting.h"

namespace kept::language {

inline constexpr std::string_view kNone = "none";
inline constexpr int kMaxCharacters = 2000;

// Why Kept must ask before it acts.
enum class Lack {
  kWho,
  kWhose,
  kTask,
  kThing,
  kEvent,
  kRun,
  kDay,
  kTime,
  kUntil,
  kMinutes,
  kFolder,
  kDisk,
  kAddress,
  kWords,
  // A yes settles these.
  kSureness,
  kLeftOver,
  kAnotherDay,
  // And nothing settles this: an exception or a condition for which the act has no room.
  kRoom
};
constexpr auto NamesOf(Lack) {
  return Names("who", "whose", "task", "thing", "event", "run", "day", "time", "until", "minutes",
               "folder", "disk", "address", "words", "sureness", "left_over", "another_day",
               "room");
}

struct Doubt {
  bool TakesAYes() const { return lack >= Lack::kSureness && lack != Lack::kRoom; }

  Lack lack = Lack::kSureness;
  std::string words;  // those that could not be placed
  Texts options;      // that fit equally well
};

// What was said to a doubt about one of a sentence's requests.
struct Answer {
  std::size_t part = 0;
  Lack lack = Lack::kSureness;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Answer, (), (part, lack, text))

// A shade of meaning that some intent heeds. phrases/words/cues.txt has the words of each.
enum class Cue {
  kOnTime,
  kLeaving,
  kAudio,
  kMidi,
  kNext,
  kOlder,
  kReplacing,
  kOneFile,
  kByDate,
  kEveryone,
  kEverything,
  kReceipts,
  kTidy,
  kMore,
  kArrival,
  kReturn,
  kCheap,
  kSoon,
  kRefusal,
  kThanks,
  kHow,
  kWhy,
  kOutright
};
constexpr auto NamesOf(Cue) {
  return Names("on_time", "leaving", "audio", "midi", "next", "older", "replacing", "one_file",
               "by_date", "everyone", "everything", "receipts", "tidy", "more", "arrival", "return",
               "cheap", "soon", "refusal", "thanks", "how", "why", "outright");
}

// What past playing is sought. Tempos are in beats a minute.
struct Music {
  std::string key;  // "D minor", or "B flat"
  std::optional<double> tempo;
  std::optional<double> slowest;
  std::optional<double> fastest;
};

// Whatever the intent has no use for is left empty. People are ids, and times are minutes after
// midnight.
struct Reading {
  bool Has(Cue cue) const { return cues.contains(cue); }
  // As the answer to a question. A yes with a doubt is none.
  bool IsAYes() const { return intent == "approve" && !doubt; }
  bool IsANo() const { return intent == "decline" || is_withdrawn; }

  std::string intent{kNone};
  std::size_t part = 0;  // of the sentence. One part may give several readings
  std::string text;      // that part, in the speaker's words
  std::optional<Doubt> doubt;
  bool is_withdrawn = false;  // a request that was negated or taken back
  std::set<Cue> cues;

  Texts who;
  std::optional<Days> days;
  std::optional<Date> to_date;  // to which an event moves
  std::optional<int> time;
  std::optional<int> from;
  std::optional<int> until;
  std::optional<int> minutes;
  std::optional<Repeat> repeat;
  std::string words;  // a message, a reminder, a title, a file's name, or what a site should say

  std::string routine;
  std::string outing;
  std::string task;  // a label, and the ids of those that have it
  Texts task_ids;
  std::string thing;

  std::optional<Event> event;
  Texts run_ids;
  std::optional<int> deadline;  // by which a late person must arrive
  std::optional<double> budget;

  std::vector<Folder> folders;
  std::optional<Folder> disk;
  std::string address;
  Music music;
  std::string kind;  // of action, as in "undo the tidy"
};

}  // namespace kept::language
