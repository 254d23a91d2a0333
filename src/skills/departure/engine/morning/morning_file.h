#pragma once

// Mornings as JSON: what `kept departure solve` reads, and what the tools return as `routine`.

#include <functional>

#include "core/json.h"
#include "departure/engine/morning/morning.h"

namespace kept::departure {

struct MorningText {
  Defaulted<std::string, "Its name."> id;
  Field<std::string, "Where the plan begins, as HH:MM."> now;
  Field<std::string, "When to leave."> deadline;
  Field<Texts, "People and things.", 0, kMaxResources> resources;
  Field<std::optional<Texts>, "Those of them that are people."> people;
  Field<std::vector<MorningTask>, "What is to be done.", 0, kMaxTasks> tasks;
  Defaulted<std::vector<BlockText>, "When resources are not free.", 0, kMaxBlocks> blocks;
  Field<std::optional<Leavings>, "Those who leave before the deadline.", 0, 20> departures;
};
BOOST_DESCRIBE_STRUCT(MorningText, (),
                      (id, now, deadline, resources, people, tasks, blocks, departures))

MorningText EncodeMorning(const Morning& morning);
// Valid, or throws Error(kInvalid). It has no date, so its clocks never change.
Morning DecodeMorning(Json json);

// Any number of JSON values, each a morning or a list of them. An error names the line.
void ForEachMorning(std::string_view text, const std::function<void(const Morning&)>& visit);

}  // namespace kept::departure
