#pragma once

#include "chores/chores_store.h"
#include "core/time_zone.h"

// Which backed-up file and version a person means. Pure.
namespace kept::chores {

struct RestoreQuery {
  std::string name;  // words of the file's name or path; may be empty when there is a date
  std::string date;  // YYYY-MM-DD, or empty
  bool older = false;
  TimeZone zone;
};

inline constexpr int kWholeName = 5;

// Higher is better; 0 is no match.
int MatchQuality(std::string_view path, const RestoreQuery& query);

// What is at the file's original place now.
struct PresentFile {
  std::int64_t bytes = 0;
  std::int64_t modified_ns = 0;
};

// With a name and a date, the file as it was on that day; with a date alone, a version last
// modified on it. `older` passes over the version that the person has, or last had.
std::optional<KnownCopy> ChooseVersion(std::vector<KnownCopy> versions, const RestoreQuery& query,
                                       const std::optional<PresentFile>& present);

}  // namespace kept::chores
