#pragma once

#include "departure/engine/day/day.h"

namespace kept::departure {

// A date's routines, fitted to how each person's day is. Pure.

// Of one member, by their present name.
struct Whereabouts {
  std::string name;
  bool is_child = false;
  Minute gone_from = 0;
  Minute gone_until = 0;
  bool is_sick = false;
  bool has_no_school = false;
  bool starts_late = false;
  std::optional<int> opens_at;  // their school, on a day that it starts late
  std::optional<int> late_minutes;
};

// By their deadlines. Routines that are under way at one time are planned as one, since they share
// the house.
std::vector<Day> DaysOn(const std::vector<Routine>& routines, Date date, const TimeZone& zone,
                        const std::vector<Whereabouts>& people);

// What someone who is absent or gone would have done for the others.
struct LeftJob {
  Field<std::string, "The task's id."> task;
  Field<std::string, "What people call it."> label;
  Field<std::string, "Whose it usually is."> was;
  Field<std::string, "Who could take it, as an edit's person; empty when nobody could."> offer_to;
};
BOOST_DESCRIBE_STRUCT(LeftJob, (), (task, label, was, offer_to))

// Each is offered to one whom the routine names for it, or else to the adult with least to do.
std::vector<LeftJob> JobsLeft(const Day& day, const Texts& adults);

}  // namespace kept::departure
