#pragma once

// Which of a backup's runs a restore comes from.

#include "chores/actions/restore/restore_preview.h"

namespace kept::chores {

// The last moment of a day, or of a minute. Throws Error(kInvalid) at `place`.
Instant EndOf(const std::string& text, const TimeZone& zone, const std::string& place);

// 0 if none had run by then.
RunNumber LastRunBy(const Workshop& shop, const Index& index, Instant limit);
// The last by `limit` from which this file or folder can still be restored whole. If a later one
// has been thinned, a note says so.
std::optional<Run> RunHolding(const Workshop& shop, const Catalogue& catalogue,
                              const std::string& path, Instant limit, Texts& notes);
Error NoneThatEarly(const Workshop& shop, const Index& index, const TimeZone& zone);

bool HoldsAFile(const Index& index, RunNumber run, const std::string& folder);
// With no day given: the folder as it was last seen with files in it.
RunNumber LastRunWith(const Index& index, RunNumber run, const std::string& folder);

// A backup soon catches up with a loss, so the files that are wanted may lie before the run that
// was chosen for a folder. Adds them to the choice if they are likely meant, or else notes them.
void LookBack(const Workshop& shop, Choice& choice, RestoreManner& manner);

// When the folder was as this run has it, which for one that was held or cut short is earlier.
Instant TimeOfContents(const Workshop& shop, const Index& index, RunNumber run);

}  // namespace kept::chores
