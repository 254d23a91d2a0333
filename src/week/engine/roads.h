#pragma once

#include <string>
#include <vector>

namespace kept::week {

// A saved travel time. It holds in both directions. An empty `from` or `who` is any.
struct Route {
  std::string from;
  std::string to;
  std::string who;
  int minutes = 0;
};

// How long it takes to get about. Places are known by their keys.
struct Roads {
  const Route* Find(const std::string& from, const std::string& to, const std::string& who) const;
  int Travel(const std::string& from, const std::string& to, const std::string& who) const;

  std::vector<Route> routes;
  int usual_minutes = 0;  // between two places that no route joins
};

// A place's name as it is compared.
std::string PlaceKey(std::string_view name);

}  // namespace kept::week
