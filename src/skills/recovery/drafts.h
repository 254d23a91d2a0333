#pragma once

#include "recovery/assessment.h"

namespace kept::recovery {

struct Note {
  const Contact* to = nullptr;
  std::string text;
  std::optional<std::string> tells_of;  // the provider of a booking
  Texts moves;                          // the ids of events
};

// What an option has to tell, in one note to each recipient.
std::vector<Note> NotesFor(const Assessment& assessed, const Option& option);

// An option's actions, its leading one first. Notes that cannot go, or have gone, are left out.
std::vector<Draft> DraftsFor(const Assessment& assessed, const Option& option);

}  // namespace kept::recovery
