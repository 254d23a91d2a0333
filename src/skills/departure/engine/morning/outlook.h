#pragma once

#include "departure/engine/morning/solve.h"

namespace kept::departure {

// One of the household's own alternatives, which is enough by itself.
struct Rescue {
  Field<Edit, "What to change."> edit;
  Field<int, "Minutes that would then be spare."> buffer_minutes;
};
BOOST_DESCRIBE_STRUCT(Rescue, (), (edit, buffer_minutes))

// A solve, with what a household wants to know beside it.
struct Outlook : SolveResult {
  Field<std::optional<int>, "Minutes to spare; negative when late."> buffer_minutes;
  Field<bool, "Nothing is spare."> fragile;
  Field<std::optional<double>, "From 0 to 1, by simulation."> on_time_chance;
  Field<std::optional<std::string>, "The task whose overrun most endangers it."> most_at_risk;
  Field<std::optional<std::string>, "When to get up at the latest, with nothing optional.">
      latest_start;
  Field<Slots, "When infeasible: the plan for leaving as soon as can be."> late_schedule;
  Defaulted<Leavings, "Early departures that cannot be met, at the times that can.">
      late_departures;
  Field<std::optional<std::string>, "The rescue, in words."> way_out;
  Field<std::optional<Rescue>, "When infeasible: a saved alternative that is on time."> rescue;
  Field<bool, "This is the best so far, and a longer search is under way."> refining;

  // What people go by meanwhile, even if it is late.
  const Slots& Followed() const { return HasPlan() ? *schedule : *late_schedule; }
  // A longer search could add nothing.
  bool IsFinal() const {
    return *status == Status::kOptimal || (*earliest_departure && *conflict_is_minimal == true);
  }
};
BOOST_DESCRIBE_STRUCT(Outlook, (SolveResult),
                      (buffer_minutes, fragile, on_time_chance, most_at_risk, latest_start,
                       late_schedule, late_departures, way_out, rescue, refining))

Outlook OutlookOf(const Morning& morning, const Effort& effort, const Slots& previous);

}  // namespace kept::departure
