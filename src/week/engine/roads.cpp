#include "week/engine/roads.h"

#include "language/words.h"

namespace kept::week {

const Route* Roads::Find(const std::string& from, const std::string& to,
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

int Roads::Travel(const std::string& from, const std::string& to, const std::string& who) const {
  if (from == to) return 0;
  const Route* route = Find(from, to, who);
  return route != nullptr ? route->minutes : usual_minutes;
}

std::string PlaceKey(std::string_view name) { return std::string(Words(name).text()); }

}  // namespace kept::week
