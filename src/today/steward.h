#pragma once

#include <set>

#include "core/repeater.h"
#include "today/home.h"

namespace kept::today {

// Runs the real household's day while the server is up: schedules, what joins the skills, and the
// adults' phones.
class Steward {
 public:
  // It observes the catalog's calls, beside whoever already does.
  Steward(Home& home, Phones::Converse converse, mcp::Catalog& catalog);

  // `period` replaces the usual one.
  void Start(std::optional<std::chrono::milliseconds> period);
  void Stop();
  // Something changed that it may have to act on.
  void Wake() { rounds_.Wake(); }

 private:
  void MakeRound(const std::stop_token& stop);
  void NoteOutage();
  void NoteAlive(bool is_stopping);

  Home& home_;
  const std::string household_{kHomeHousehold};
  std::mutex mutex_;
  std::set<std::string> wished_for_;  // plans that someone was not allowed to approve
  bool is_started_ = false;
  Minute noted_alive_ = 0;
  Repeater rounds_;
  Repeater listener_;
};

}  // namespace kept::today
