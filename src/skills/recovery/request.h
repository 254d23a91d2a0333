#pragma once

#include "recovery/report.h"

namespace kept::recovery {

// Fills in what the report's own words say, where it does not say so outright. Throws
// Error(kInvalid) when they say nothing that Kept can use.
void ReadRequest(const Scene& scene, Report& report);

}  // namespace kept::recovery
