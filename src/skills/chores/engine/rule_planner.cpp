#include "chores/engine/places.h"
#include "chores/kinds.h"
#include "core/text.h"

namespace kept::chores {
namespace {

constexpr std::size_t kMaxWords = 120;

constexpr auto kOpeners =
    Names("alexa|kept|hey|ok|okay|please|um|uh|so|now|also|just|first|finally|and|then|,",
          "can|could|would|will you", "i want|need you to", "i want|need to", "id like you to",
          "id like to", "dont forget to", "do not forget to", "remember to", "go ahead and",
          "after that", "tell me");
constexpr auto kClosers = Names("please|now|thanks|,", "for me", "thank you", "as well");

// A clause being read: what the words mean depends on the household, and on the clause before.
struct Reading {
  const Surroundings& around;
  std::vector<Folder> last_folders;
  std::vector<PlannedStep> steps;

  std::vector<Folder> Folders(Phrase words) {
    if (last_folders.empty() || !Match("it|that|them|those", words)) {
      last_folders = FoldersNamed(words, around);
    }
    return last_folders;
  }
};
using Slots = const std::vector<Phrase>&;

void BackUpEach(Reading& reading, const std::vector<Folder>& sources,
                const std::optional<Folder>& chosen) {
  std::ranges::move(BackupsOf(sources, chosen, reading.around), std::back_inserter(reading.steps));
}

void BackUp(Reading& reading, Slots slots) {
  const auto chosen =
      slots.size() > 1 ? std::optional(BackupFolderNamed(slots[1], reading.around)) : std::nullopt;
  if (slots.empty()) return BackUpEach(reading, UsualSources(reading.around), chosen);
  const bool everything =
      Match("everything", slots[0]) || Match("all my|our|the folders", slots[0]);
  BackUpEach(reading, everything ? EveryFolderOfFiles(reading.around) : reading.Folders(slots[0]),
             chosen);
}

void AlreadyVerified(Reading& reading, Slots /*slots*/) {
  if (reading.steps.empty()) throw Error(Fault::kInvalid, "Say what to check.");
}

void CheckBackup(Reading& reading, Slots slots) {
  std::vector<std::string> just_planned;
  for (const PlannedStep& step : reading.steps) {
    if (step.action == kFileBackup) just_planned.push_back(step.args.at("source_dir"));
  }
  std::vector<std::string> sources = slots.empty() ? just_planned : std::vector<std::string>();
  for (const Folder& folder : slots.empty() ? std::vector<Folder>() : reading.Folders(slots[0]))
    sources.push_back(folder.path);
  if (sources.empty()) reading.steps.push_back({kCheckBackup, Json::object()});
  for (const std::string& source : sources) {
    reading.steps.push_back(
        {kCheckBackup, {{"source_dir", source}, {"awaited", Contains(just_planned, source)}}});
  }
}

template <Literal kBy>
void PlanTidy(Reading& reading, Slots slots) {
  for (const Folder& folder : reading.Folders(slots[0])) {
    reading.steps.push_back({kFileOrganize, {{"source_dir", folder.path}, {"by", kBy.view()}}});
  }
}

void PlanSnapshot(Reading& reading, Slots slots) {
  for (const Folder& folder : reading.Folders(slots[0])) {
    reading.steps.push_back({kDirSnapshot, {{"path", folder.path}}});
  }
}

void CheckDisk(Reading& reading, Slots slots) {
  Json args = Json::object();
  if (const auto folder = slots.empty() ? std::nullopt : DiskNamed(slots[0], reading.around)) {
    args["path"] = folder->path;
  }
  reading.steps.push_back({kSysCheck, args});
}

void CheckFolderOrDisk(Reading& reading, Slots slots) {
  const bool holds_files = IsFolder(slots[0], reading.around) &&
                           reading.Folders(slots[0]).front().role == FolderRole::kFiles;
  (holds_files ? PlanSnapshot : CheckDisk)(reading, slots);
}

void CheckSite(Reading& reading, Slots slots) {
  Json args = {{"url", UrlNamed(slots[0])}};
  if (slots.size() > 1) args["expect_text"] = TextOf(slots[1]);
  reading.steps.push_back({kWebCheck, args});
}

template <bool kOlder>
void PlanRestore(Reading& reading, Slots slots) {
  reading.steps.push_back(RestoreOf(slots[0], kOlder, reading.around));
}

void Undo(Reading& reading, Slots /*slots*/) { reading.steps.push_back({kUndoLast, {}}); }

struct Rule {
  std::string_view pattern;
  void (*apply)(Reading&, Slots);
};

// The first rule that matches, and whose slots name something, wins.
constexpr auto kRules = std::to_array<Rule>({
    {"undo|reverse that|it?", Undo},
    {"undo|reverse the|that|my? last? tidy|tidy-up|tidying up?", Undo},
    {"put it|them|everything back", Undo},
    {"verify|prove|check it|them|that", AlreadyVerified},
    {"make sure that? it worked", AlreadyVerified},
    {"is everything backed up", CheckBackup},
    {"is|are * backed up", CheckBackup},
    {"is|are my|our|the|that? backup|backups still? good|ok|okay|intact|fine", CheckBackup},
    {"is|are my|our|the|that backup|backups of * still? good|ok|okay|intact|fine", CheckBackup},
    {"is|are * backup still? good|ok|okay|intact|fine", CheckBackup},
    {"check|verify|recheck my|our|the|that? last|latest? backup|backups|copy again?", CheckBackup},
    {"check|verify|recheck my|our|the? backup of *", CheckBackup},
    {"check|verify|recheck * backup", CheckBackup},

    {"run|do|start|make a|the|my|our? backup|back-up|backups", BackUp},
    {"run|do|start|make a|the|my|our? back up", BackUp},
    {"back up", BackUp},
    {"back up * to|onto|into|on *", BackUp},
    {"back * up to|onto|into|on *", BackUp},
    {"backup|back-up|copy|save * to|onto|into|on *", BackUp},
    {"make|take|run|do|create a? safe? backup|back-up|copy of * to|onto|into|on *", BackUp},
    {"back up *", BackUp},
    {"backup|back-up *", BackUp},
    {"back * up", BackUp},
    {"make|take|run|do|create a? safe? backup|back-up|copy of *", BackUp},

    {"restore|recover the|an|a? older|old|previous|earlier version|copy of *", PlanRestore<true>},
    {"restore|recover *", PlanRestore<false>},
    {"get|bring back *", PlanRestore<false>},
    {"get|bring * back", PlanRestore<false>},
    {"i|we accidentally? deleted *", PlanRestore<false>},

    {"tidy|organise|organize|sort|clean up|out? * by date|month", PlanTidy<"date">},
    {"tidy|organise|organize|sort|clean up|out? * by file? kind|type", PlanTidy<"kind">},
    {"tidy|organise|organize|sort|clean up|out? * up|out?", PlanTidy<"kind">},

    {"take|make? a? snapshot of? *", PlanSnapshot},
    {"whats|what is|has? changed|new in * since last time", PlanSnapshot},
    {"whats|what is|has? changed|new in *", PlanSnapshot},
    {"whats|what is? in|inside *", PlanSnapshot},
    {"how many files|things are? there? in *", PlanSnapshot},
    {"how big is|are *", PlanSnapshot},
    {"list|show|count me? *", PlanSnapshot},

    {"how much free? disk? space|room|storage is|do? there|i|we? have? left|free?", CheckDisk},
    {"how much free? disk? space|room|storage is|do? there|i|we? have? left|free? on|in *",
     CheckDisk},
    {"how full is *", CheckDisk},
    {"is * nearly|almost|getting? full", CheckDisk},
    {"check the? free? disk? space|usage on|in|for|of *", CheckDisk},
    {"run? a? system|disk check", CheckDisk},
    {"disk space|usage", CheckDisk},

    {"check|see if|whether|that * still? says|contains|shows|mentions *", CheckSite},
    {"check|see if|whether|that? * is still? up|down|working|online|reachable", CheckSite},
    {"does * still? say|contain|show|mention *", CheckSite},
    {"is * still? up|down|working|online|reachable", CheckSite},
    {"check * for|says|contains *", CheckSite},
    {"check on? *", CheckFolderOrDisk},
    {"check|ping *", CheckSite},
});

Phrase Bare(Phrase clause) {
  return DropTrailing(language::DropLeading(clause, kOpeners), kClosers);
}

bool SoundsLikeARequest(Phrase clause) {
  return std::ranges::any_of(
      kRules, [&](const Rule& rule) { return Match(rule.pattern, clause).has_value(); });
}

// "and" ends a clause only when a request follows: in "back up photos and documents" it does not.
std::vector<Phrase> Clauses(Phrase words) {
  std::vector<Phrase> clauses;
  auto start = words.begin();
  for (auto at = start; at != words.end(); ++at) {
    if (!IsConnective(*at) || Bare({start, at}).empty()) continue;
    const Phrase rest = language::DropLeading({at, words.end()}, kOpeners);
    const Phrase next = Bare({rest.begin(), std::ranges::find_if(rest, language::IsConnective)});
    if (!SoundsLikeARequest(next) && !SoundsLikeARequest(Bare(rest))) continue;
    // It only repeats "I deleted …".
    if (Match("get|bring it back", Bare(rest))) continue;
    clauses.push_back(DropTrailing(Bare({start, at}), Names("and|then|,")));
    start = at;
  }
  clauses.push_back(Bare({start, words.end()}));
  return clauses;
}

Error NotUnderstood(Phrase clause) {
  return Error(Fault::kInvalid,
               "Kept did not understand \"{}\", and did nothing. Try \"back up Photos\", \"tidy "
               "Downloads\", \"restore birthday\", \"what's in Documents\", \"check the disk\" or "
               "\"is example.org up\".",
               TextOf(clause))
      .Spoken("I didn't understand that, so I did nothing.");
}

void Read(Reading& reading, Phrase clause) {
  std::optional<Error> first_error;
  const std::size_t steps_before = reading.steps.size();
  for (const Rule& rule : kRules) {
    const auto slots = Match(rule.pattern, clause);
    if (!slots) continue;
    try {
      return rule.apply(reading, *slots);
    } catch (const Error& error) {
      reading.steps.resize(steps_before);
      if (!first_error) first_error = error;
    }
  }
  if (!first_error) throw NotUnderstood(clause);
  throw Error(Fault::kInvalid, "Kept did not understand \"{}\", and did nothing. {}",
              TextOf(clause), first_error->what())
      .Spoken(first_error->speech());
}

}  // namespace

std::vector<PlannedStep> PlanByRules(const std::string& task, const Surroundings& surroundings) {
  const std::vector<Word> words = language::Tokenise(task);
  if (words.size() > kMaxWords) {
    throw Error(Fault::kInvalid, "Kept did not understand that: it reads at most {} words.",
                kMaxWords)
        .Spoken("That was too long for me, so I did nothing.");
  }
  Reading reading{surroundings};
  for (const Phrase clause : Clauses(words)) Read(reading, clause);
  return std::move(reading.steps);
}

}  // namespace kept::chores
