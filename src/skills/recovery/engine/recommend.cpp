#include "recovery/engine/recommend.h"

#include <tuple>

namespace kept::recovery {
namespace {

const Option* Best(const std::vector<Option>& options, Priority priority) {
  // A moved event's buffer is only the rounding of its slot, so time is compared by arrival.
  const auto rank = [priority](const Option& option) {
    const int cost = priority == Priority::kLowerCost ? option.cost_cents : 0;
    return std::tuple(!option.stays_in_the_family, option.gives_up, cost, option.buffer < 0,
                      option.there, option.cost_cents);
  };
  const Option* best = nullptr;
  for (const Option& option : options) {
    if (option.IsEligible() && (best == nullptr || rank(option) < rank(*best))) best = &option;
  }
  return best;
}

}  // namespace

std::optional<Recommendation> Recommend(const std::vector<Option>& options, const Means& means) {
  const Option* cheapest = Best(options, Priority::kLowerCost);
  const Option* roomiest = Best(options, Priority::kLargerBuffer);
  if (cheapest == nullptr) return std::nullopt;
  if (cheapest == roomiest)
    return Recommendation{cheapest->id, std::ranges::count_if(options, &Option::IsEligible) == 1};
  const int sooner = cheapest->there - roomiest->there;
  const int roomier = roomiest->buffer - cheapest->buffer;
  return Recommendation{(means.priority == Priority::kLowerCost ? cheapest : roomiest)->id, false,
                        Trade{roomiest->id, roomiest->cost_cents - cheapest->cost_cents,
                              sooner > 0 ? sooner : roomier, sooner > 0 && sooner != roomier}};
}

}  // namespace kept::recovery
