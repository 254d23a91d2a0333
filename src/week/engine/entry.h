#pragma once

#include <memory>
#include <optional>
#include <string>

#include "agenda/agenda_store.h"
#include "week/engine/givens.h"
#include "week/engine/title.h"

namespace kept::week {

struct Flight {
  std::string number;  // "BA117"
  std::string from;    // airports' codes
  std::string to;
  bool is_homeward = false;
};

// One event, as Kept reads it.
struct Entry {
  bool IsRun() const { return sense == Sense::kPickup || sense == Sense::kDropOff; }
  bool Repeats() const { return event.original != 0; }
  bool Overlaps(Minute from, Minute to) const { return start < to && from < end; }

  Event event;
  std::shared_ptr<const Title> title;
  const Source* source = nullptr;
  Sense sense = Sense::kNothing;
  Texts people;                // whom it surely concerns; of a run, its children
  Texts named;                 // the residents in its title, attendees and tags
  Minute start = event.start;  // an all-day event may give its hours in its title
  Minute end = event.end;
  std::string place;

  // Each is an id or, for a stranger, the title's own word.
  std::string taker;
  std::string fetcher;
  Texts unable;

  std::optional<int> time;  // as in SaidDays
  std::optional<int> minutes;
  Flight flight;

  bool is_unsure = false;  // worth a question
  bool is_taught = false;
  bool is_copy = false;  // another calendar has the same event
  bool is_idle = false;  // it will not happen: its people are away, or it is called off
};

}  // namespace kept::week
