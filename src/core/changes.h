#pragma once

#include <functional>
#include <string>

#include "core/enum_names.h"

namespace kept {

// What open pages and subscribed clients may want to read again.
enum class Topic { kHousehold, kPlans, kReceipts, kDeparture, kRecovery, kLogs, kJam, kToday };
constexpr auto NamesOf(Topic) {
  return Names("household", "plans", "receipts", "departure", "recovery", "logs", "jam", "today");
}

// Called after the change is stored, from any thread. It must not block.
using OnChange = std::function<void(const std::string& household, Topic topic)>;

}  // namespace kept
