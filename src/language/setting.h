#pragma once

// What a sentence is read against: one household, at one moment, as one speaker may see it.

#include <functional>
#include <optional>

#include "core/binding.h"
#include "core/caller.h"
#include "core/text.h"
#include "core/time_zone.h"

namespace kept::language {

struct Someone {
  std::string id;
  Texts names;  // their own first
  Role role = Role::kAdult;
  std::optional<int> age;
  bool is_member = true;  // a routine may also name others
};

struct Task {
  std::string id;
  std::string label;
  Texts owners;
  Texts things;
  bool is_done = false;
};

struct Outing {
  std::string name;
  Minute at = 0;
  Texts who;
};

// One date's.
struct Routine {
  std::string name;
  Date date;
  Minute now = 0;  // a clock that stands still has a time of its own for each skill
  Minute start = 0;
  Minute deadline = 0;
  bool stays_in = false;
  std::vector<Task> tasks;
  Texts things;
  std::vector<Outing> outings;  // by time
  Texts present;
  std::string ran_over;  // the task that was just ticked late
};

enum class Nature { kOther, kActivity, kPickup, kDropOff, kTrip, kFlight, kNotice };

struct Event {
  std::string id;
  std::string title;
  Minute start = 0;
  Minute end = 0;
  bool all_day = false;
  Texts people;
  Nature nature = Nature::kOther;
};

enum class Way { kTake, kFetch, kCare };

struct Run {
  std::string id;
  Event event;  // with no id when a routine or the day implies the run
  Way way = Way::kFetch;
  Minute due = 0;
  Texts children;
  std::string on;
  bool is_at_risk = false;
};

struct Folder {
  std::string name;
  std::string path;
  bool is_for_backups = false;
  bool is_typed = false;  // as a path, which is taken as it stands
};

// One that is already known.
struct Delay {
  std::string who;
  std::string intent;
};

// A kind of action, with what people call it.
struct Kind {
  std::string name;
  Texts words;
};

// The household's own way of saying something.
struct Wording {
  std::string said;
  std::string means;
};
BOOST_DESCRIBE_STRUCT(Wording, (), (said, means))

struct Setting {
  template <class Item>
  using Between = std::function<std::vector<Item>(Date first, Date last)>;

  Date Today() const { return zone.DateOf(now); }
  int TimeOfDay() const { return zone.TimeOfDay(now); }
  // Null for nobody here.
  const Someone* Find(std::string_view id) const;
  bool Is(std::string_view id, Role role) const;
  Texts Members(Role role) const;

  Minute now = 0;
  TimeZone zone;
  bool writes_month_first = true;
  std::string speaker;  // empty at a shared screen
  std::vector<Someone> people;
  // The one that is under way or next and, if nobody leaves from that, the next that someone does.
  std::vector<Routine> routines;
  std::vector<Folder> folders;
  std::vector<Kind> kinds;
  std::vector<Wording> wordings;
  std::optional<Event> event_in_mind;  // that Kept has just told of, and so "it" is

  // These cost more, and are called only for a sentence that needs them. Each may be empty.
  std::function<std::optional<Routine>(Date)> routine_on;
  Between<Event> events;  // by start
  Between<Run> runs;      // by time
  std::function<std::vector<Folder>()> inner_folders;
  std::function<std::vector<Delay>()> delays;
};

}  // namespace kept::language
