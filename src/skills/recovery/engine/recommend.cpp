#include "recovery/engine/recommend.h"

#include <fmt/format.h>

#include <tuple>

#include "core/text.h"

namespace kept::recovery {
namespace {

const Option* Best(const std::vector<Option>& options, Priority priority) {
  // A moved event's buffer is only the rounding of its slot, so time is compared by arrival.
  const auto rank = [priority](const Option& option) {
    const int cost = priority == Priority::kLowerCost ? option.cost_cents : 0;
    return std::tuple(option.gives_up, cost, option.buffer < 0, option.there, option.cost_cents);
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
  if (cheapest == roomiest) {
    const bool alone = std::ranges::count_if(options, &Option::IsEligible) == 1;
    return Recommendation{cheapest->id,
                          alone ? "It is the only one that works."
                                : "Nothing that works as well costs less or leaves more time."};
  }
  const int sooner = cheapest->there - roomiest->there;
  const int roomier = roomiest->buffer - cheapest->buffer;
  // Where an event is moved to fit, the time that is bought shows in the arrival and not the
  // buffer.
  const std::string trade = fmt::format(
      "{} more buys {}{}", FormatMoney(roomiest->cost_cents - cheapest->cost_cents, means.currency),
      FormatLength(sooner > 0 ? sooner : roomier),
      sooner > 0 && sooner != roomier ? " off the arrival time" : "");
  if (means.priority == Priority::kLowerCost) {
    return Recommendation{
        cheapest->id,
        fmt::format("It costs least. {} if you {}.", trade, Uncapitalized(roomiest->label)), trade};
  }
  return Recommendation{roomiest->id, fmt::format("It leaves the most time: {}.", trade), trade};
}

std::string FormatMoney(int cents, std::string_view currency) {
  const std::string amount = cents % 100 == 0 ? std::to_string(cents / 100)
                                              : fmt::format("{}.{:02}", cents / 100, cents % 100);
  const std::string_view sign = currency == "USD"   ? "$"
                                : currency == "GBP" ? "£"
                                : currency == "EUR" ? "€"
                                                    : "";
  return sign.empty() ? fmt::format("{} {}", amount, currency) : fmt::format("{}{}", sign, amount);
}

std::string FormatLength(int minutes) {
  if (minutes < 120) return Count(minutes, "minute");
  return Count(minutes / 60, "hour") +
         (minutes % 60 == 0 ? "" : " " + Count(minutes % 60, "minute"));
}

}  // namespace kept::recovery
