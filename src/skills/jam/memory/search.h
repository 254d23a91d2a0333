#pragma once

// Searching across jams. Everything is worked out afresh from their digests, so a jam that is
// deleted or out of bounds leaves no trace in an answer.

#include "core/time_zone.h"
#include "jam/engine/likeness.h"
#include "jam/library.h"
#include "jam/memory/digest.h"

namespace kept::jam {

struct Remembered {
  Date DayOf(double at, const TimeZone& zone) const;

  Jam jam;
  Digest digest;
};

struct Recollection {
  std::vector<Remembered> jams;  // newest first
  int pending = 0;               // those that there was no time to go through
};

// Reads the jams' digests, and makes those that are missing until `deadline`.
Recollection Recollect(Library& library, const std::string& household, std::vector<Jam> jams,
                       Depth depth, std::chrono::steady_clock::time_point deadline);
// Makes the digests of finished jams ahead of any search.
void DigestFinishedJams(Library& library, const std::string& household,
                        const std::stop_token& stop);
void DigestJam(Library& library, const std::string& household, const Jam& jam);

struct Filter {
  bool Admits(const Remembered& jam, double at) const;

  TimeZone zone;
  std::optional<Date> from;
  std::optional<Date> to;
  std::optional<int> tonic;
  std::optional<bool> is_minor;
  std::optional<double> slowest;
  std::optional<double> fastest;
};

struct Hit {
  const Remembered* in = nullptr;
  Span span;
  std::optional<Alike> alike;
  std::vector<Hit> playings;  // of an idea that recurs; newest first
};

// Newest first.
std::vector<Hit> SearchTakes(const Recollection& memory, const Filter& filter);
// The best in each jam, the likest first. The phrase itself is `own` in the jam `own_jam_id`.
std::vector<Hit> SearchAlike(const Recollection& memory, const Filter& filter, Melody phrase,
                             const std::string& own_jam_id, const Span& own);
// The most days first.
std::vector<Hit> SearchRecurring(const Recollection& memory, const Filter& filter);

}  // namespace kept::jam
