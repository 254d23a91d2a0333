#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/binding.h"
#include "core/text.h"
#include "core/time_zone.h"
#include "week/engine/roads.h"

namespace kept::week {

// What is known of a household's week beside its events. People are ids in all of it.

enum class DayState { kUsual, kAway, kSick, kNoSchool, kLateStart, kEarlyEnd };
constexpr auto NamesOf(DayState) {
  return Names("usual", "away", "sick", "no_school", "late_start", "early_end");
}

// What an event means for the week.
enum class Sense {
  kNothing,
  kBusy,  // it takes its people's time
  kPickup,
  kDropOff,
  kActivity,  // a child is taken to it, and fetched
  kCare,      // someone has the children
  kNeedsCare,
  kAway,
  kSick,
  kNoSchool,
  kLateStart,
  kEarlyEnd,
  kFlight,
  kOffWork,
  kAtHome,  // its people work from home
  kCancelled,
  kDeclined,
};
constexpr auto NamesOf(Sense) {
  return Names("nothing", "busy", "pickup", "drop_off", "activity", "care", "needs_care", "away",
               "sick", "no_school", "late_start", "early_end", "flight", "off_work", "at_home",
               "cancelled", "declined");
}

// Someone said how a person's days are. It outranks the calendars, and the latest counts.
struct SaidDays {
  std::string person;
  DayState state = DayState::kUsual;
  std::string first;  // as YYYY-MM-DD
  std::string last;
  std::optional<int> time;     // when school opens or ends
  std::optional<int> minutes;  // or by how much that moves
};
BOOST_DESCRIBE_STRUCT(SaidDays, (), (person, state, first, last, time, minutes))

// Someone said what a title means.
struct Lesson {
  std::string title;  // as Words has it
  Sense sense = Sense::kNothing;
  Texts people;    // if not those that it names
  std::string by;  // who usually does the run
};
BOOST_DESCRIBE_STRUCT(Lesson, (), (title, sense, people, by))

struct Source {
  std::string id;
  std::string name;
  Texts people;
  bool is_school = false;
};

// It applies to a title that holds its words.
struct Rule {
  std::string match;
  std::optional<bool> is_pickup;
  bool is_flight = false;
  bool is_protected = false;
  Texts people;
  std::string place;
};

// A routine's departure.
struct Outing {
  std::string name;
  std::vector<std::chrono::weekday> days;
  int time = 0;
  Texts who;
  std::map<Date, int> moved;  // its time on those dates
};

// Someone is held up.
struct Hold {
  std::string who;
  Minute from = 0;
  Minute until = 0;
  std::string event;         // that runs late, if any
  bool is_for_good = false;  // they have said that they can't make it
};

// The part that the skills give.
struct Givens {
  Roads roads;
  std::vector<std::pair<std::string, std::string>> places;  // words that name one, with its key
  std::vector<Rule> rules;                                  // the first that fits applies
  std::vector<Outing> outings;
  std::vector<std::pair<Date, Date>> days_off;  // for every child
  std::vector<Hold> holds;
};

}  // namespace kept::week
