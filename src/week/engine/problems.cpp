// Runs that nobody can do, and people who are wanted in two places.
#include "core/crypto.h"
#include "week/engine/readings.h"
#include "week/engine/stages.h"

namespace kept::week {
namespace {

// A child is still waiting this long after a run was due.
constexpr int kWaitingMinutes = 60;

void AddRunProblem(const Run& run, std::vector<Problem>& problems) {
  const Chance* own = run.ChanceOf(run.on);
  const auto can = [](const Chance& chance) { return chance.hindrance == Hindrance::kNone; };
  const bool someone_can = std::ranges::any_of(run.adults, can);
  if (run.status == RunStatus::kCollected || (run.kind == RunKind::kCare && !run.has_gap)) return;
  if (run.on.empty() ? someone_can : own == nullptr ? !run.is_helper_away : can(*own)) return;
  const ProblemKind kind = someone_can ? ProblemKind::kClash : ProblemKind::kNobodyFree;
  const Minute end = std::max(run.until, run.due + kWaitingMinutes);
  // Taking and fetching are one problem.
  const auto same = std::find_if(problems.rbegin(), problems.rend(), [&](const Problem& other) {
    return other.kind == kind && other.runs.front()->entry == run.entry && run.entry != nullptr &&
           run.entry->sense == Sense::kActivity;
  });
  if (same == problems.rend())
    return problems.push_back({.kind = kind,
                               .start = run.due,
                               .end = end,
                               .runs = {&run},
                               .people = someone_can ? Texts{run.on} : run.children});
  same->runs.push_back(&run);
  same->end = end;
}

// Something at home, on a day when they are surely not.
bool IsMissedByBeingAway(const Picture& picture, const Entry& entry, const std::string& person) {
  const Reader& reader = *picture.reader;
  const PersonDay& day = picture.DayOf(person, reader.zone.DateOf(entry.start));
  if (!day.IsGoneAt(entry.start, entry.end) || day.is_edge || entry.sense == Sense::kFlight ||
      entry.event.all_day || entry.end - entry.start >= kBackdropMinutes)
    return false;
  const Title& where = *reader.TitleOf(entry.event.location);
  // A place that it names may be where they are, unless the trip names another.
  const bool may_be_there = entry.title->Has(Tag::kPlace) &&
                            (day.cause == nullptr || !day.cause->title->Has(Tag::kPlace));
  if (may_be_there || entry.title->Has({Tag::kAtHome, Tag::kWorkEvent, Tag::kAway}) ||
      (!OwnerOf(reader, entry).empty() && !entry.title->Has(Tag::kAppointment)))
    return false;
  const Entry* trip = day.cause;
  if (trip == nullptr) return true;
  const bool goes_with_an_adult =
      reader.roster.IsChild(person) &&
      (!Among(trip->people, reader.roster.adults).empty() ||
       (!trip->taker.empty() && !entry.taker.empty() && !reader.roster.IsAdult(entry.taker)));
  return !goes_with_an_adult && !trip->title->SharesASubject(*entry.title) &&
         !trip->title->SharesASubject(where);
}

void AddClashes(const Picture& picture, const Diaries& diaries, const std::string& person,
                std::map<std::vector<const Entry*>, Problem>& clashes) {
  const auto add = [&](const std::vector<const Entry*>& entries, Minute start, Minute end,
                       bool is_away) {
    Problem& clash = clashes
                         .try_emplace(entries, Problem{.kind = ProblemKind::kClash,
                                                       .start = start,
                                                       .end = end,
                                                       .entries = entries,
                                                       .is_away = is_away})
                         .first->second;
    clash.people.push_back(person);
  };
  std::vector<const Entry*> under_way;
  for (const Entry* entry : diaries.Of(person)) {
    if (entry->event.is_tentative || entry->title->Has(Tag::kDoubt)) continue;
    const PersonDay& day = picture.DayOf(person, picture.reader->zone.DateOf(entry->start));
    if (IsMissedByBeingAway(picture, *entry, person))
      add(day.cause != nullptr ? std::vector{entry, day.cause} : std::vector{entry}, entry->start,
          entry->end, true);
    std::erase_if(under_way, [&](const Entry* earlier) { return earlier->end <= entry->start; });
    // One clash an event is enough to show a crowded day.
    const auto other =
        std::find_if(under_way.rbegin(), under_way.rend(),
                     [&](const Entry* earlier) { return !AreOneThing(*earlier, *entry); });
    if (other != under_way.rend() && entry->end > entry->start)
      add({*other, entry}, entry->start, std::min((*other)->end, entry->end), false);
    under_way.push_back(entry);
  }
}

std::string IdOf(const Problem& problem, TimeZone zone) {
  Texts parts;
  for (const Entry* entry : problem.entries) parts.push_back(entry->event.id);
  if (!problem.runs.empty()) {
    const std::string& run = problem.runs.front()->id;
    parts.push_back(EventOfRun(run).empty() ? run : EventOfRun(run));
  }
  std::ranges::sort(parts);
  const std::string date = FormatDate(zone.DateOf(problem.start));
  return fmt::format(
      "problem_{}_{}", date,
      Sha256Hex(fmt::format("{} {}", NameOf(problem.kind), fmt::join(parts, " "))).substr(0, 10));
}

}  // namespace

void AddProblems(const Materials& materials, const Diaries& diaries, Picture& picture) {
  const Reader& reader = *picture.reader;
  std::vector<Problem>& problems = picture.problems;
  for (const Run& run : picture.runs) AddRunProblem(run, problems);
  std::map<std::vector<const Entry*>, Problem> clashes;
  for (const Texts* people : {&reader.roster.adults, &reader.roster.children}) {
    for (const std::string& person : *people) AddClashes(picture, diaries, person, clashes);
  }
  for (auto& [entries, clash] : clashes) problems.push_back(std::move(clash));
  const Minute from = reader.zone.At(picture.first, 0);
  std::erase_if(problems, [&](const Problem& problem) {
    return problem.end <= materials.now || problem.start < from;
  });
  for (Problem& problem : problems) {
    problem.id = IdOf(problem, reader.zone);
    problem.is_of_a_delay = std::ranges::any_of(problem.entries, [&](const Entry* entry) {
      return std::ranges::count(reader.givens.holds, entry->event.id, &Hold::event) > 0;
    });
    problem.is_dismissed = Contains(materials.dismissed, problem.DismissalKey());
  }
  std::ranges::sort(problems, {},
                    [](const Problem& problem) { return std::tie(problem.start, problem.id); });
}

}  // namespace kept::week
