#pragma once

#include "recovery/engine/trace.h"

namespace kept::recovery {

enum class Priority { kLowerCost, kLargerBuffer };
constexpr auto NamesOf(Priority) { return Names("lower_cost", "larger_buffer"); }

enum class OptionKind { kHandOver, kRide, kRebook, kMove, kTell };
constexpr auto NamesOf(OptionKind) { return Names("hand_over", "ride", "rebook", "move", "tell"); }

// A backup contact, a ride, or another flight or delivery window.
struct Way {
  OptionKind kind = OptionKind::kHandOver;
  std::string name;
  int cost_cents = 0;
  int wait_minutes = 0;             // until a contact is there, or a ride comes
  std::optional<int> ride_minutes;  // where it beats the usual trip
  Minute arrival = 0;               // of a flight or delivery
  std::string outage;               // why its service cannot be used
  std::string ruled_out;            // it has been tried
};

struct Means {
  int budget_cents = 0;
  Priority priority = Priority::kLowerCost;
  std::string currency;
  std::vector<Way> ways;
};

// One thing to do about one commitment. kTell accepts that someone is late for it.
struct Step {
  OptionKind kind = OptionKind::kTell;
  std::string commitment;  // none for kRebook
  std::string way;         // its name
  Minute time = 0;         // the arrival, or the new start
  int cost_cents = 0;
};

// One way out, with everything that it leaves to be handled.
struct Option {
  std::string id;
  OptionKind kind = OptionKind::kTell;
  std::string label;
  Minute arrival = 0;
  int buffer = 0;
  Minute there = 0;  // at what the options are compared on, wherever that is moved to
  int cost_cents = 0;
  bool service_up = true;
  std::string reason;     // why it cannot be chosen
  bool gives_up = false;  // someone misses something altogether
  std::vector<Step> steps;

  bool IsEligible() const { return reason.empty(); }
};

// None when nothing breaks. An eligible option makes nobody late for a protected commitment, a
// pickup or a deadline, keeps to the budget, and makes no new clash.
std::vector<Option> FindOptions(const Day& day, const Disruption& disruption, const Means& means);

// What a step makes of the day.
void Apply(const Step& step, Day& day, Disruption& disruption);

std::string OptionId(OptionKind kind, std::string_view way);

}  // namespace kept::recovery
