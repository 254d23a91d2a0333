#include "departure/engine/day/learning.h"

#include <fmt/format.h>

#include "core/text.h"

namespace kept::departure {
namespace {

// One odd morning is no reason to change, and an old habit is none to stay.
constexpr std::size_t kFewestTimes = 3;
constexpr std::size_t kMostTimes = 7;
constexpr int kLeastDifference = 2;

std::vector<int> RecentTimes(const std::string& routine, const std::string& task_id,
                             const std::vector<PastDay>& past) {
  std::vector<int> times;
  for (const PastDay& day : past) {
    const auto took = day.routine == routine ? day.state.Get(task_id).took : std::nullopt;
    if (took && times.size() < kMostTimes) times.push_back(*took);
  }
  return times;
}

}  // namespace

std::vector<Suggestion> SuggestCorrections(const Week& week, const std::vector<PastDay>& past) {
  std::vector<Suggestion> suggestions;
  for (const Routine& routine : week.routines) {
    for (const RoutineTask& task : *routine.tasks) {
      std::vector<int> times = RecentTimes(*routine.name, *task.id, past);
      if (times.size() < kFewestTimes) continue;
      std::ranges::sort(times);
      const int median = std::min(times[times.size() / 2], kHorizon);
      if (std::abs(median - *task.minutes) < kLeastDifference) continue;
      suggestions.push_back(
          {{*routine.name, *task.id, median}, "", static_cast<int>(times.size())});
    }
  }
  return suggestions;
}

}  // namespace kept::departure
