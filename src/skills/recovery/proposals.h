#pragma once

#include "recovery/assessment.h"

namespace kept::recovery {

enum class Motive {
  kChosen,    // it replaces the situation's earlier plans
  kBackup,    // another contact is only asked; the rest of the earlier plan stands
  kFallback,  // a backup that Kept brings up itself, which a standing rule may cover
};

// Puts an option on the spine, and returns the plan's id. The caller holds `desk.planning` from
// before the assessment. Throws Error(kConflict) for an option that is not eligible.
std::string ProposeOption(Desk& desk, const Caller& caller, const Assessment& assessed,
                          const Option& option, Motive motive);

}  // namespace kept::recovery
