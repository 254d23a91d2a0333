#pragma once

#include <map>

#include "recovery/scene.h"

namespace kept::recovery {

// Looks for a travel time, flight, parcel or event that has changed so that something breaks. It
// then prepares the plan, and notifies once. For one thread.
class Watch {
 public:
  explicit Watch(Desk& desk) : desk_(desk) {}

  // `pace` scales how long each service is left alone.
  void Look(const std::string& household, double pace, const std::stop_token& stop);

 private:
  void LookForSlips(const Scene& scene, const std::stop_token& stop);
  void LookForClashes(const Scene& scene, const std::stop_token& stop);
  void Consider(const Scene& scene, Situation situation, const std::stop_token& stop);

  Desk& desk_;
  std::optional<Day> seen_;
};

}  // namespace kept::recovery
