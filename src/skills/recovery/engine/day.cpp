#include "recovery/engine/day.h"

#include <algorithm>

#include "core/text.h"

namespace kept::recovery {

const Commitment* Day::Find(std::string_view id) const {
  const auto found = std::ranges::find(commitments, id, &Commitment::id);
  return found == commitments.end() ? nullptr : &*found;
}

bool Disruption::IsNever(Minute arrival) const {
  if (kind == DisruptionKind::kFlightCancelled && arrival >= Free()) return true;
  if (kind == DisruptionKind::kCannotMake && arrival >= Free() + kMinutesPerDay) return true;
  return std::ranges::any_of(others,
                             [arrival](const Disruption& other) { return other.IsNever(arrival); });
}

void Day::Move(std::string_view id, Minute start) {
  Commitment& moved = *std::ranges::find(commitments, id, &Commitment::id);
  moved.end += start - moved.start;
  moved.start = start;
  std::ranges::stable_sort(commitments, {}, &Commitment::start);
}

void Day::HandOver(std::string_view id, const std::string& helper) {
  Commitment& pickup = *std::ranges::find(commitments, id, &Commitment::id);
  pickup.is_unstaffed = false;
  Texts& people = pickup.people;
  std::erase_if(people, [this](const std::string& name) { return !Contains(children, name); });
  people.push_back(helper);
}

}  // namespace kept::recovery
