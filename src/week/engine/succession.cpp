// A run keeps its id, and so its cover, when its series moves, its event is made anew, or school
// ends at another time.

#include "week/engine/stages.h"

namespace kept::week {
namespace {

// A run that is further off than this is another of the same day.
constexpr int kSameRunReach = 75;

bool Succeeds(const Run& run, const Cover& lost, const Terms& last) {
  const Terms terms = run.terms();
  const bool was_to_an_activity = lost.run.ends_with("-take") || lost.run.ends_with("-fetch");
  if (terms.task != last.task || run.IsToAnActivity() != was_to_an_activity) return false;
  if (!run.IsAnEvent() && !run.IsToAnActivity() && run.outing.empty())
    return run.replaces != nullptr;
  const bool is_near = std::abs(terms.due - last.due) <= kSameRunReach;
  const bool has_its_title = run.IsAnEvent() && run.entry->event.title == lost.asks.back().title;
  return terms.place == last.place ? is_near || has_its_title || !last.place.empty()
                                   : terms.due == last.due;
}

bool HasAsks(const Materials& materials, const std::string& run) {
  const auto facts = materials.covers.find(run);
  return facts != materials.covers.end() && !CoverOf(facts->second).asks.empty();
}

}  // namespace

void PassOnIds(const Materials& materials, Picture& picture) {
  const TimeZone& zone = picture.reader->zone;
  for (const auto& [id, facts] : materials.covers) {
    if (picture.FindRun(id) != nullptr || Contains(materials.moved_away, id)) continue;
    const Cover lost = CoverOf(facts);
    if (lost.asks.empty()) continue;
    const Terms& last = lost.LastTerms();
    const auto successor = std::ranges::find_if(picture.runs, [&](const Run& run) {
      return zone.DateOf(run.due) == zone.DateOf(last.due) && Succeeds(run, lost, last) &&
             !HasAsks(materials, run.id);
    });
    if (successor != picture.runs.end()) successor->id = id;
  }
}

}  // namespace kept::week
