// What is said of a routine's tasks: done, begun, still to do, dropped or handed over.

#include "language/reader/frames.h"
#include "language/reader/task_match.h"
#include "language/words.h"

namespace kept::language {
namespace {

// Earlier than this before a routine, a report is more likely of something else.
constexpr int kEarlyRiser = 3 * 60;

bool SaysBoth(const Clause& clause, const Party& party) {
  return clause.Has("both") || Words(clause.Typed(party.begin, party.end)).Has("both");
}

bool SaysHowMany(const Clause& clause, const Party& party) {
  return (party.refers == Refers::kThoseBefore || party.refers == Refers::kKids) &&
         (clause.Has("all") || SaysBoth(clause, party));
}

std::vector<Party> Doers(Clause& clause) {
  std::vector<Party> parties = clause.Parties();
  std::erase_if(parties, [&](const Party& party) {
    const bool is_beside =
        IsReporter(clause, party) ||
        (clause.Follows(party.begin, "with|by|before|after") &&
         clause.Is(party.begin, "my|his|her") == 0 && clause.Is(party.end, "s") == 0);
    if (is_beside) clause.Take(party);
    // "His" adds nothing to "Leo has brushed his teeth".
    return is_beside ||
           (clause.Is(party.begin, "his|her|their|our|them|him") > 0 && party.begin > 0 &&
            clause.Find("@member|he|she|they|we|everyone") < party.begin &&
            clause.Has("@member|he|she|they|we|everyone"));
  });
  // "They've both eaten" and "both kids" are of the children who have the task.
  for (Party& party : parties) {
    if (!party.people.empty() || !SaysHowMany(clause, party)) continue;
    party.refers = Refers::kKids;
    party.people = clause.setting.Members(Role::kChild);
  }
  return parties;
}

Texts PeopleOf(const Clause& clause, const std::vector<Party>& parties) {
  Texts people = clause.ToldWho();
  if (!people.empty()) return people;
  for (const Party& party : parties) {
    if (party.IsNamed() || party.refers == Refers::kOneBefore) AddOnce(people, party.people);
  }
  for (const Party& party : people.empty() ? parties : std::vector<Party>())
    AddOnce(people, party.people);
  return people;
}

// Whose the task at `at` is. In "I brushed Leo's teeth" that is not who did it.
const Party* PartyOf(const Clause& clause, const std::vector<Party>& parties, int at) {
  const Party* before = nullptr;
  for (const Party& party : parties) {
    const bool is_apart = party.begin > at && (clause[party.begin].follows_pause ||
                                               clause.Is(party.end, "is|has|are|have|did") > 0 ||
                                               clause.Follows(party.begin, "and|but|so"));
    if (party.begin < at) {
      before = &party;
    } else if (before == nullptr || (party.IsNamed() && !is_apart && party.begin - at <= 3)) {
      return &party;
    }
  }
  return before;
}

std::vector<TaskMatch> TasksCarried(const Clause& clause) {
  if (clause.earlier.empty() || clause.earlier.back().task.empty()) return {};
  const Reading& last = clause.earlier.back();
  const auto routine = std::ranges::find(clause.setting.routines, last.routine, &Routine::name);
  return {{&*routine, last.task, clause.size()}};
}

Reading ReadingOf(Clause& clause, const TaskMatch& match) {
  Reading reading = clause.blank;
  reading.routine = match.routine->name;
  reading.task = match.label;
  reading.days = Days{match.routine->date, match.routine->date};
  if (!match.rivals.empty()) {
    reading.doubt = Doubt{Lack::kTask, "", {match.label}};
    AddOnce(reading.doubt->options, match.rivals);
  }
  const bool is_a_report = !IsOneOf(reading.intent, "departure.drop|departure.hand_over");
  if (is_a_report && match.routine->start - match.routine->now > kEarlyRiser &&
      !IsPreparation(match.label) && !clause.is_confirmed && !reading.doubt)
    reading.doubt = Doubt{Lack::kAnotherDay};
  return reading;
}

void SetOwners(Reading& reading, const TaskMatch& match, const Texts& owners) {
  for (const Task* task : match.Tasks()) {
    if (!task->owners.empty() && Common(task->owners, owners).empty()) continue;
    reading.task_ids.push_back(task->id);
    AddOnce(reading.who, Common(task->owners, owners));
  }
}

// With nobody named: its only owner, those of an earlier request, or the speaker.
Texts OwnersImplied(const Clause& clause, const TaskMatch& match) {
  Texts owners = match.Owners();
  if (owners.size() <= 1) return owners;
  const bool has_a_subject =
      (clause.Is(1, "still? is|has|needs|did") > 0 || clause.EndsInApostropheS(0)) &&
      !clause.IsTaken(0);
  if (!clause.earlier.empty() && !has_a_subject &&
      !Common(clause.earlier.back().who, owners).empty())
    return Common(clause.earlier.back().who, owners);
  const bool are_children = Common(owners, clause.setting.Members(Role::kChild)) == owners;
  if (clause.Has("all|both") || (are_children && clause.blank.intent == "departure.drop" &&
                                 !clause.setting.Is(clause.setting.speaker, Role::kChild)))
    return owners;
  const std::string& speaker = clause.setting.speaker;
  const bool is_terse = (match.at <= 2 || clause[0].word.ends_with("ing")) &&
                        clause.Is(0, "skip|no|tick|mark|the|drop") == 0 &&
                        clause.blank.intent != "departure.drop";
  if (Contains(owners, speaker) && (is_terse || clause.setting.Is(speaker, Role::kChild)))
    return {speaker};
  Texts waiting;
  for (const Task* task : match.Tasks()) {
    if (!task->is_done) AddOnce(waiting, task->owners);
  }
  return waiting.size() == 1 && clause.blank.intent != "departure.not_done" ? waiting : Texts();
}

Reading ProgressOf(Clause& clause, const TaskMatch& match, const Party* party) {
  Reading reading = ReadingOf(clause, match);
  const Texts owners = match.Owners();
  Texts meant = clause.ToldWho();
  // "Plait Mia's hair" is its owner's, whoever is named with it.
  const bool names_another = owners.size() == 1 && match.names_someone;
  const bool is_a_job = names_another || (owners.size() <= 1 && !IsPersonal(match.label));
  if (names_another) clause.TakeAll("#child|my");
  if (party != nullptr) clause.Take(*party);
  if (!meant.empty()) {
    clause.TakeAll("@member");
  } else if (clause.IsOfAStranger() && !is_a_job) {
    return Doubting(reading, Lack::kWhose).front();
  } else if (party == nullptr || is_a_job) {
    meant = OwnersImplied(clause, match);
  } else if (party->refers == Refers::kUs || party->refers == Refers::kEveryone) {
    meant = owners;
  } else if (party->refers == Refers::kKids) {
    meant = Common(party->people, owners);
    if (meant.size() > 2 && SaysBoth(clause, *party)) meant.clear();
  } else {
    meant = party->people;
    // A parent does a small child's for them.
    const bool is_for_the_child =
        owners.size() == 1 && clause.setting.Is(owners.front(), Role::kChild) &&
        meant.size() == 1 && clause.setting.Is(meant.front(), Role::kAdult) &&
        clause.Has("the|did|done") && !clause.Has("my|his|her|in");
    if (is_for_the_child) meant = owners;
  }
  SetOwners(reading, match, meant);
  if (reading.task_ids.empty() || (!owners.empty() && reading.who.size() < meant.size()))
    return Doubting(reading, meant.empty() ? Lack::kWhose : Lack::kTask).front();
  return reading;
}

// A task that is named and that the routine does not have: "fed the cat", where there is a dog.
bool NamesAnotherTask(const Clause& clause, const Readings& readings) {
  for (int at = 0; at < clause.size(); ++at) {
    if (clause.IsTaken(at) || clause.Is(at, "@pet") == 0) continue;
    return std::ranges::any_of(readings, [](const Reading& reading) {
      return std::ranges::any_of(ReadSentence(reading.task), [](const Token& word) {
        return TheLexicon().ClassOf(word.word) == "@pet";
      });
    });
  }
  return false;
}

Readings WithNoTask(Clause& clause, const Texts& people) {
  Reading reading = clause.blank;
  reading.who = people;
  const Routine* routine =
      clause.setting.routines.empty() ? nullptr : &clause.setting.routines.front();
  if (reading.Has(Cue::kOnTime) && routine != nullptr && !routine->ran_over.empty()) {
    reading.routine = routine->name;
    reading.task_ids = {routine->ran_over};
    reading.task = std::ranges::find(routine->tasks, routine->ran_over, &Task::id)->label;
    return {reading};
  }
  if (routine == nullptr) return Doubting(reading, Lack::kRoom);
  if (clause.size() > 3 || people.empty()) clause.fit = kPoorFit;
  return Doubting(reading, Lack::kTask);
}

}  // namespace

Readings ReadProgress(Clause& clause) {
  const std::vector<Party> parties = Doers(clause);
  const Texts people = PeopleOf(clause, parties);
  std::vector<TaskMatch> matches = TakeTasks(clause, people);
  if (matches.empty() && !parties.empty() && !clause.Has("@chore|@pet"))
    matches = TasksCarried(clause);
  if (matches.empty() && clause.blank.intent == "departure.done" &&
      clause.Has("bathroom|ensuite|loo|toilet")) {
    clause.blank.intent = "departure.unblock";
    return ReadUnblock(clause);
  }
  if (matches.empty()) return WithNoTask(clause, people);
  // "All but the cat" names only what is not done.
  if (const int but = clause.Find("but|except|bar|apart|besides");
      but >= 0 && but < matches.front().at && clause.blank.intent == "departure.done" &&
      (clause.Has("all|everything|except|apart"))) {
    clause.blank.intent = "departure.not_done";
    clause.Take(but);
  }
  Readings readings;
  for (const TaskMatch& match : matches) {
    const Party* party = PartyOf(clause, parties, match.at);
    readings.push_back(ProgressOf(clause, match, party));
  }
  // In "Mum put Ria's cream on", it does not matter who did.
  if (!parties.empty() && parties.front().begin == 0 && clause.Has("#child s") &&
      Common(parties.front().people, clause.setting.Members(Role::kChild)).empty() &&
      !clause.Has("and|too|also"))
    clause.Take(parties.front());
  // "Mia is dressed, and Leo too".
  for (const Party& party : parties) {
    const bool is_so_too =
        clause.Is(party.end, "is|has|s|are|have? too|also|as|either") > 0 ||
        clause.Is(party.begin - 2, "so|neither|nor|same is|has|are|for|have|did|does|do|am") > 0;
    if (clause.Is(party.begin, "my") > 0 && party.people == readings.front().who)
      clause.Take(party);
    if (!clause.IsTaken(party.begin) && is_so_too)
      readings.push_back(ProgressOf(clause, matches.back(), &party));
  }
  if (clause.blank.intent == "departure.started") {
    const Routine& routine = *matches.front().routine;
    if (const auto until = clause.TakeTime("until"))
      readings.back().until = until->NearTo(clause.setting.zone.TimeOfDay(routine.deadline));
    if (!readings.back().until && clause.Has("another|more|for|needs"))
      readings.back().minutes = clause.TakeMinutes();
    if (readings.back().minutes)
      readings.back().until = clause.setting.zone.TimeOfDay(routine.now + *readings.back().minutes);
  }
  if (NamesAnotherTask(clause, readings)) return Doubting(clause.blank, Lack::kTask);
  if (!readings.front().doubt) clause.fit = kGoodFit;
  return readings;
}

Readings ReadHandOver(Clause& clause) {
  const std::vector<TaskMatch> matches = TakeTasks(clause, {});
  const std::vector<TaskMatch> tasks = matches.empty() ? TasksCarried(clause) : matches;
  if (tasks.empty()) return WithNoTask(clause, {});
  Readings readings;
  for (const TaskMatch& match : tasks) {
    Reading& reading = readings.emplace_back(ReadingOf(clause, match));
    Texts owners = match.Owners();
    Texts named_owners;
    Texts doers = clause.ToldWho();
    const bool was_told = !doers.empty();
    for (const Party& party : clause.Parties()) {
      clause.Take(party);
      const bool gives_it_up = clause.Follows(party.begin, "for|from|off|of") ||
                               clause.Is(party.end, "s? @chore|job|turn") > 0 ||
                               clause.Is(party.end, "can|is|will|does|am not") > 0;
      const bool owns = !Common(party.people, owners).empty();
      if (owns && (gives_it_up || owners.size() == 1 || party.begin > 1)) {
        AddOnce(named_owners, Common(party.people, owners));
      } else if (!was_told && !gives_it_up &&
                 clause.Is(party.begin, "my|our|his|her|their|we|us") == 0 &&
                 (doers.empty() || party.IsNamed())) {
        if (doers == Texts{clause.setting.speaker}) doers.clear();
        AddOnce(doers, party.people);
      }
    }
    if (owners.size() > 1) owners = named_owners;
    SetOwners(reading, match, owners);
    reading.who = doers;
    if (doers.empty() && !named_owners.empty()) clause.fit = kPoorFit;
    if (doers.size() != 1) reading = Doubting(reading, Lack::kWho).front();
    if (reading.task_ids.empty()) reading = Doubting(reading, Lack::kWhose).front();
  }
  if (!readings.front().doubt) clause.fit = kGoodFit;
  return readings;
}

}  // namespace kept::language
