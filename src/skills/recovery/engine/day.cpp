#include "recovery/engine/day.h"

#include <algorithm>

#include "core/text.h"

namespace kept::recovery {

const Commitment* Day::Find(std::string_view id) const {
  const auto found = std::ranges::find(commitments, id, &Commitment::id);
  return found == commitments.end() ? nullptr : &*found;
}

const Route* Day::FindRoute(const std::string& from, const std::string& to,
                            const std::string& who) const {
  const Route* best = nullptr;
  int best_fit = 0;
  for (const Route& route : routes) {
    if (from == to || (!route.who.empty() && route.who != who)) continue;
    const bool onward = route.to == to && route.from == from;
    const bool back = route.to == from && route.from == to;
    const bool from_anywhere = route.to == to && (route.from.empty() || from.empty());
    const int places = onward ? 3 : back ? 2 : from_anywhere ? 1 : 0;
    const int fit = places == 0 ? 0 : places * 2 + (route.who.empty() ? 0 : 1);
    if (fit > best_fit) {
      best = &route;
      best_fit = fit;
    }
  }
  return best;
}

int Day::Travel(const std::string& from, const std::string& to, const std::string& who) const {
  if (from == to) return 0;
  const Route* route = FindRoute(from, to, who);
  return route != nullptr ? route->minutes : travel_minutes;
}

void Day::Move(std::string_view id, Minute start) {
  Commitment& moved = *std::ranges::find(commitments, id, &Commitment::id);
  moved.end += start - moved.start;
  moved.start = start;
  std::ranges::stable_sort(commitments, {}, &Commitment::start);
}

void Day::HandOver(std::string_view id, const std::string& helper) {
  Texts& people = std::ranges::find(commitments, id, &Commitment::id)->people;
  std::erase_if(people, [this](const std::string& name) { return !Contains(children, name); });
  people.push_back(helper);
}

}  // namespace kept::recovery
