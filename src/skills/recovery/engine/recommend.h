#pragma once

#include "recovery/engine/options.h"

namespace kept::recovery {

struct Recommendation {
  Field<std::string, "The option to take."> option_id;
  Field<std::string, "The reason."> why;
  Field<std::optional<std::string>, "What more money buys, where it buys anything."> trade;
};
BOOST_DESCRIBE_STRUCT(Recommendation, (), (option_id, why, trade))

// The eligible option that best fits the priority. Missing something altogether is the last resort.
std::optional<Recommendation> Recommend(const std::vector<Option>& options, const Means& means);

// "$18", "£4.50", "18 CHF".
std::string FormatMoney(int cents, std::string_view currency);
// "40 minutes", "2 hours 15 minutes".
std::string FormatLength(int minutes);

}  // namespace kept::recovery
