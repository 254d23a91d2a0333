#pragma once

#include <deque>

#include "agenda/ical/zones.h"

namespace kept::ical {

// What all the occurrences of one VEVENT share.
struct Details {
  std::string uid;
  std::string title;
  std::string location;
  std::string labels;     // its categories, and the #tags of its description
  std::string attendees;  // the names of those who have not declined
  std::string declined;   // the others' names, or their addresses
  std::string notes;      // how its description begins
  bool is_tentative = false;
  bool is_private = false;
  bool is_free = false;  // it does not block time
  bool in_series = false;
  int reminders = 0;
  std::size_t file = 0;  // which call of Add it came from
};

struct Occurrence {
  const Details* details = nullptr;
  Seconds start = 0;  // a date is its midnight in the household's zone
  Seconds end = 0;
  Seconds original = 0;  // where its series puts it; 0 outside a series
  bool all_day = false;
};

// Lists what overlaps a window, from any number of iCalendar files. An event that cannot be read is
// left out and named in `problems`.
class Expansion {
 public:
  Expansion(TimeZone home, Seconds from, Seconds to);

  // Throws Error(kInvalid) when the bytes are no calendar, or the window holds too much.
  void Add(std::string_view bytes);

  bool IsFull() const;

  std::vector<Occurrence> occurrences;  // in no order
  std::vector<std::string> problems;

 private:
  struct Series;
  void AddSeries(const Series& series);
  void AddEvent(const Component& event, const std::vector<const Component*>& overrides);
  void Report(const Component& event, std::string_view problem);

  Zones zones_;
  Seconds from_;
  Seconds to_;
  std::size_t files_ = 0;
  std::string owner_;  // the address that the calendar being read is named after
  std::int64_t budget_ = 100'000'000;
  std::deque<Details> details_;
};

long SequenceOf(const Component& event);
bool IsRecurring(const Component& event);

}  // namespace kept::ical
