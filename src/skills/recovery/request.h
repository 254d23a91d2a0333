#pragma once

#include "language/reading.h"
#include "recovery/report.h"

namespace kept::recovery {

// Fills in what a reading says of a delay, where the report does not say so outright: one report
// for each who is late. Throws Error(kInvalid) for a delay that is too long to plan for.
std::vector<Report> ReportsOf(const Scene& scene, const language::Reading& reading,
                              const Report& given = {});

// The same of the report's own `request`. Throws Error(kInvalid) when that says nothing that Kept
// can use, or holds a word that it cannot place.
std::vector<Report> ReportsInRequest(const Scene& scene, const language::Setting& setting,
                                     const Report& report);

std::string IntentOf(DisruptionKind kind);

}  // namespace kept::recovery
