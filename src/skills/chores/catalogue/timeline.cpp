#include "chores/catalogue/timeline.h"

#include <numeric>
#include <set>

namespace kept::chores {
namespace {

using std::chrono::days;

// The longest series of runs whose times never fall; of two as long, the one that ends later.
std::vector<bool> InStep(const std::vector<Run>& runs, Instant now) {
  std::vector<std::size_t> ends;
  std::vector<std::optional<std::size_t>> before(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (FromMillis(runs[i].time_ms) > now + std::chrono::hours(1)) continue;
    const auto at = std::ranges::upper_bound(ends, runs[i].time_ms, {},
                                             [&](std::size_t end) { return runs[end].time_ms; });
    // A clock that has been reset is far likelier than a run which came before it and was wrong.
    if (at != ends.end() && runs[*at].time_ms - runs[i].time_ms > ToMillis(Instant(days(366))))
      continue;
    if (at != ends.begin()) before[i] = *(at - 1);
    if (at == ends.end()) {
      ends.push_back(i);
    } else {
      *at = i;
    }
  }
  std::vector<bool> in_step(runs.size());
  if (ends.empty()) return in_step;
  for (std::optional<std::size_t> i = ends.back(); i; i = before[*i]) in_step[*i] = true;
  return in_step;
}

}  // namespace

std::vector<Instant> SteadyTimes(const std::vector<Run>& runs, Instant now) {
  const std::vector<bool> in_step = InStep(runs, now);
  std::vector<Instant> times(runs.size());
  Instant next = now;
  for (std::size_t i = runs.size(); i-- > 0;) {
    if (in_step[i]) next = std::min(now, FromMillis(runs[i].time_ms));
    times[i] = next;
  }
  return times;
}

std::optional<Run> RunAsOf(const std::vector<Run>& runs, Instant limit, Instant now) {
  const std::vector<Instant> times = SteadyTimes(runs, now);
  for (std::size_t i = runs.size(); i-- > 0;) {
    if (times[i] <= limit && runs[i].thinned != true) return runs[i];
  }
  return std::nullopt;
}

std::vector<RunNumber> RunsWorthKeeping(const std::vector<Run>& runs, int days_kept, Instant now) {
  const std::vector<Instant> times = SteadyTimes(runs, now);
  std::vector<RunNumber> kept;
  std::set<std::pair<int, std::int64_t>> periods;
  for (std::size_t i = runs.size(); i-- > 0;) {
    // A clock that leaps ahead ages nothing by more than a week for each run since.
    const auto runs_since = static_cast<std::int64_t>(runs.size() - 1 - i);
    const std::int64_t age =
        std::min<std::int64_t>(std::chrono::floor<days>(now - times[i]).count(), runs_since * 7);
    const int length = age <= 92 ? 7 : age <= 731 ? 30 : 365;
    const auto day = std::chrono::floor<days>(times[i]).time_since_epoch().count();
    if (runs[i].thinned == true) continue;
    const bool is_a_periods_last =
        runs[i].ending == RunEnding::kWhole && periods.emplace(length, day / length).second;
    if (age < days_kept || runs_since < days_kept || is_a_periods_last) kept.push_back(runs[i].run);
  }
  return kept;
}

double BytesADay(const std::vector<Run>& runs, Instant now) {
  std::vector<std::int64_t> growth;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    // A first backup may take several runs.
    if (i > 1 || runs.front().ending == RunEnding::kWhole) growth.push_back(runs[i].bytes_copied);
  }
  // One holiday's photos are no trend.
  if (growth.size() >= 5) growth.erase(std::ranges::max_element(growth));
  const std::int64_t total = std::accumulate(growth.begin(), growth.end(), std::int64_t{0});
  if (total <= 0) return 0;
  const std::vector<Instant> times = SteadyTimes(runs, now);
  const double days_apart =
      std::clamp(std::chrono::duration<double, days::period>(times.back() - times.front()).count() /
                     static_cast<double>(runs.size() - 1),
                 1.0, 7.0);
  return static_cast<double>(total) / static_cast<double>(growth.size()) / days_apart;
}

}  // namespace kept::chores
