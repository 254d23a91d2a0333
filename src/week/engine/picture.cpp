#include "week/engine/picture.h"

#include <unordered_map>

#include "week/engine/stages.h"

namespace kept::week {
void MarkCopies(std::vector<Entry>& entries) {
  std::unordered_map<std::string, std::vector<Entry*>> seen;
  for (Entry& entry : entries) {
    std::vector<Entry*>& alike =
        seen[fmt::format("{} {} {}", entry.start, entry.end, entry.event.title)];
    const auto first = std::ranges::find_if(alike, [&](const Entry* other) {
      const bool is_each_ones_own = !other->source->people.empty() &&
                                    !entry.source->people.empty() &&
                                    other->source->people != entry.source->people;
      return other->sense == entry.sense && other->event.location == entry.event.location &&
             (!is_each_ones_own || entry.IsRun() || entry.sense == Sense::kActivity);
    });
    if (first == alike.end()) {
      alike.push_back(&entry);
      continue;
    }
    // The calendar that was connected first keeps it, so that its id lasts.
    if (entry.source < (*first)->source) std::swap(entry, **first);
    entry.is_copy = true;
    for (const std::string& person : entry.people) AddOnce((*first)->people, person);
    for (std::string Entry::*leg : {&Entry::taker, &Entry::fetcher}) {
      std::string& kept = (*first)->*leg;
      if (!(entry.*leg).empty() && kept != entry.*leg) kept = kept.empty() ? entry.*leg : "";
    }
  }
}

std::string Chance::Key() const {
  return fmt::format("{} {}", NameOf(hindrance), with != nullptr ? with->event.id : "");
}

Terms Run::terms() const {
  Texts sorted = children;
  std::ranges::sort(sorted);
  const int stay = kind == RunKind::kCare || IsToAnActivity() ? until - due : 0;
  return {due, entry != nullptr ? entry->event.location : "",
          fmt::format("{} {} {}", NameOf(kind), fmt::join(sorted, "+"), stay)};
}

std::string Problem::DismissalKey() const {
  std::size_t asks = 0;
  for (const Run* run : runs) asks += run->cover.asks.size();
  return fmt::format("{}_{}_{}", id,
                     runs.empty() || runs.front()->kind == RunKind::kCare ? 0 : start, asks);
}

const Chance* Run::ChanceOf(std::string_view adult) const {
  const auto found = std::ranges::find(adults, adult, &Chance::who);
  return found == adults.end() ? nullptr : &*found;
}

Texts IdsOf(const std::vector<const Run*>& runs) {
  Texts ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &Run::id);
  return ids;
}

bool Problem::IsInHand() const {
  return is_of_a_delay || std::ranges::any_of(runs, [](const Run* run) {
           const std::vector<Ask>& asks = run->cover.asks;
           return run->is_delayed || run->is_helper_away ||
                  (run->on.empty() && !asks.empty() && !asks.back().is_assignment &&
                   !run->cover.WasTakenBack(asks.back()));
         });
}

const PersonDay& Picture::DayOf(const std::string& person, Date date) const {
  static const PersonDay kUsual;
  const auto day = days.find(date);
  if (day == days.end()) return kUsual;
  const auto found = day->second.find(person);
  return found == day->second.end() ? kUsual : found->second;
}

const Run* Picture::FindRun(std::string_view id) const {
  const auto found = std::ranges::find(runs, id, &Run::id);
  return found == runs.end() ? nullptr : &*found;
}

const Entry* Picture::FindEntry(std::string_view event_id) const {
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return entry.event.id == event_id; });
  return found == entries.end() ? nullptr : &*found;
}

const Problem* Picture::ProblemOf(const Run& run) const {
  const auto found = std::ranges::find_if(
      problems, [&](const Problem& problem) { return std::ranges::count(problem.runs, &run) > 0; });
  return found == problems.end() ? nullptr : &*found;
}

Picture DrawDays(Materials& materials) {
  Picture picture{std::move(materials.reader), materials.first, materials.last};
  picture.entries.reserve(materials.events.size());
  for (Event& event : materials.events)
    picture.entries.push_back(picture.reader->Read(std::move(event)));
  for (Event& event : materials.flights) {
    if (Entry flight = picture.reader->Read(std::move(event)); flight.sense == Sense::kFlight)
      picture.flights.push_back(std::move(flight));
  }
  // An all-day event may have been given hours.
  if (!std::ranges::is_sorted(picture.entries, {}, &Entry::start))
    std::ranges::stable_sort(picture.entries, {}, &Entry::start);
  MarkCopies(picture.entries);
  AddDays(materials, picture);
  MarkIdle(picture);
  return picture;
}

Picture Draw(Materials materials) {
  Picture picture = DrawDays(materials);
  const Diaries diaries(picture);
  AddRuns(diaries, picture);
  PassOnIds(materials, picture);
  Staff(materials, diaries, picture);
  AddProblems(materials, diaries, picture);
  return picture;
}

std::string EventOfRun(std::string_view run_id) {
  return std::string(run_id.starts_with("evt_") ? run_id.substr(0, run_id.find('-')) : "");
}

std::optional<Date> DateOfRun(std::string_view run_id) {
  if (!run_id.starts_with("run_")) return std::nullopt;
  return ParseDate(run_id.substr(4, 10), "run_id");
}

}  // namespace kept::week
