#include "recovery/engine/slots.h"

#include <algorithm>

#include "core/text.h"
#include "recovery/engine/trace.h"

namespace kept::recovery {
namespace {

// No trip is longer, so commitments further apart than this cannot clash.
constexpr int kLongestTrip = 600;

}  // namespace

bool Clash(const Day& day, const Commitment& a, const Commitment& b) {
  if (a.end + kLongestTrip <= b.start || b.end + kLongestTrip <= a.start) return false;
  return std::ranges::any_of(a.people, [&](const std::string& who) {
    return Contains(b.people, who) && a.end + day.roads.Travel(a.place, b.place, who) > b.start &&
           b.end + day.roads.Travel(b.place, a.place, who) > a.start;
  });
}

const Commitment* FindNewClash(const Day& before, const Day& day, const Commitment& changed,
                               const std::vector<std::string>& ignored) {
  const Commitment* was = before.Find(changed.id);
  for (const Commitment& other : day.commitments) {
    if (other.id == changed.id || !Clash(day, changed, other) || Contains(ignored, other.id))
      continue;
    if (was == nullptr || !Clash(before, *was, *before.Find(other.id))) return &other;
  }
  return nullptr;
}

std::vector<Minute> FindSlots(const Day& before, const Day& day, const Disruption& disruption,
                              const std::string& id, const std::vector<std::string>& ignored,
                              std::size_t most) {
  Commitment moved = *day.Find(id);
  const int length = moved.end - moved.start;
  const std::vector<Effect> breaks = Breaks(day, disruption);
  const Effect* effect = FindEffect(breaks, id);
  const Minute earliest =
      std::max({moved.start + 1, day.now, effect != nullptr ? effect->arrival : 0});
  const Minute latest = std::min(moved.latest_start, moved.deadline.value_or(moved.latest_start));
  std::vector<Minute> slots;
  std::optional<Day> trial;
  for (moved.start = (earliest + kSlotMinutes - 1) / kSlotMinutes * kSlotMinutes;
       moved.start <= latest && slots.size() < most; moved.start += kSlotMinutes) {
    moved.end = moved.start + length;
    if (FindNewClash(before, day, moved, ignored) != nullptr) continue;
    if (!trial) trial = day;
    trial->Move(id, moved.start);
    const bool works = std::ranges::none_of(Breaks(*trial, disruption), [&](const Effect& after) {
      const bool will_move = Contains(ignored, after.id) ||
                             trial->Find(after.id)->flexibility == Flexibility::kMovable;
      return after.id == id ? ignored.empty() || after.depth <= 1 ||
                                  !Contains(ignored, after.causes.front().from)
                            : FindEffect(breaks, after.id) == nullptr && !will_move;
    });
    if (works) slots.push_back(moved.start);
  }
  return slots;
}

}  // namespace kept::recovery
