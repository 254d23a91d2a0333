#pragma once

#include <map>

#include "recovery/engine/trace.h"

namespace kept::recovery {

enum class Priority { kLowerCost, kLargerBuffer };
constexpr auto NamesOf(Priority) { return Names("lower_cost", "larger_buffer"); }

enum class OptionKind { kHandOver, kRide, kRebook, kMove, kTell };
constexpr auto NamesOf(OptionKind) { return Names("hand_over", "ride", "rebook", "move", "tell"); }

enum class Why {
  kServiceDown,
  kUnreachable,  // the subject's way of being told is down
  kOverBudget,   // by `amount` cents
  kHeldUpToo,
  kHelperAway,
  kHelperLate,  // by `amount` minutes
  kHelperBusy,  // with `other`
  kLate,        // the subject is, by `amount` minutes
  kClashes,     // the subject does, with `other`
  kNoSooner,
  kChildAlone,
  kPassed,
  kNoLaterTime,
  kReadOnly,
  kBookingFailed,
  kBooked,
  kBeingBooked,
  kAsked,
  kRefused,

  kNobodyToTell,
  kTold,
};

// Why an option cannot be chosen. Its subject is a person or a commitment.
struct Objection {
  Why why = Why::kServiceDown;
  std::string subject;
  std::string other;
  int amount = 0;
};

// Another adult, a backup contact, a ride, or another flight or delivery window.
struct Way {
  OptionKind kind = OptionKind::kHandOver;
  std::string name;  // a contact's id
  std::string option_id;
  int cost_cents = 0;
  int wait_minutes = 0;                     // until a contact is there, or a ride comes
  std::optional<int> ride_minutes;          // where it beats the usual trip
  Minute arrival = 0;                       // of a flight or delivery
  std::optional<Objection> outage;          // its service cannot be used
  std::optional<Objection> ruled_out;       // it has been tried
  std::map<std::string, Objection> barred;  // from these pickups
  bool is_adult = false;                    // of the household
};

struct Means {
  int budget_cents = 0;
  Priority priority = Priority::kLowerCost;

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
  std::string subject;  // its way's name, or the commitment that it moves
  Minute arrival = 0;
  int buffer = 0;
  Minute there = 0;  // at what the options are compared on, wherever that is moved to
  int cost_cents = 0;
  bool service_up = true;
  std::optional<Objection> objection;
  bool stays_in_the_family = false;  // another adult does it
  bool gives_up = false;             // someone misses something altogether
  std::vector<Step> steps;

  bool IsEligible() const { return !objection; }
};

// None when nothing breaks. An eligible option makes nobody late for a protected commitment, a
// pickup or a deadline, keeps to the budget, and makes no new clash.
std::vector<Option> FindOptions(const Day& day, const Disruption& disruption, const Means& means);

// What a step makes of the day.
void Apply(const Step& step, Day& day, Disruption& disruption);

}  // namespace kept::recovery
