#include "jam/selection.h"

#include <charconv>
#include <cmath>

#include "core/error.h"

namespace kept::jam {
namespace {

// A peak moves a little as a live jam grows.
constexpr double kSameMomentSeconds = 3;

const NearMiss* FindNearMiss(const std::vector<NearMiss>& misses, std::string_view id) {
  int peak = 0;
  if (!id.starts_with("nm_") || std::from_chars(id.begin() + 3, id.end(), peak).ptr != id.end())
    return nullptr;
  const auto found = std::ranges::find_if(misses, [&](const NearMiss& miss) {
    return std::abs(miss.peak - peak) <= kSameMomentSeconds;
  });
  return found == misses.end() ? nullptr : &*found;
}

}  // namespace

std::string IdOf(const NearMiss& miss) { return fmt::format("nm_{}", std::lround(miss.peak)); }

NearMiss Select(const Jam& jam, const Scores& scores, const Focus& focus,
                const std::optional<std::string>& named, bool next) {
  const std::vector<NearMiss>& all = scores.excursions;
  const std::vector<NearMiss> unmarked = Unmarked(scores, jam.MarkerTimes());
  const NearMiss* chosen = FindNearMiss(all, named.value_or(focus.near_miss_id));
  if (chosen == nullptr && named) {
    throw Error(Fault::kNotFound, "This jam has no near-miss {}.", *named)
        .Hint("list_near_misses gives them.");
  }
  if (chosen == nullptr && unmarked.empty()) {
    throw Error(Fault::kNotFound, "This jam has no unmarked near-miss: nothing stood out.")
        .Spoken("Nothing stood out in that jam.");
  }
  if (chosen == nullptr) chosen = FindNearMiss(all, IdOf(unmarked.front()));
  if (!next) return *chosen;
  for (std::size_t step = 1; step < all.size(); ++step) {
    const NearMiss& other = all[(chosen - all.data() + step) % all.size()];
    if (FindNearMiss(unmarked, IdOf(other)) != nullptr) return other;
  }
  throw Error(Fault::kNotFound, "This jam has no other near-miss.").Spoken("There's no other one.");
}

}  // namespace kept::jam
