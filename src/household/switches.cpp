#include "household/switches.h"

#include <fmt/format.h>

#include "core/text.h"
#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::string_view kSetting = "offline_modules";

}  // namespace

Switches::Switches(Database& database, OnChange on_change)
    : database_(database), on_change_(std::move(on_change)) {
  for (const std::string_view household : {kHomeHousehold, kDemoHousehold}) {
    const auto names = Split(
        household_store::GetSetting(*database_.Read(), household, kSetting).value_or(""), ' ');
    offline_[std::string(household)] = {names.begin(), names.end()};
  }
}

bool Switches::IsOffline(const std::string& household, std::string_view module) const {
  const std::scoped_lock lock(mutex_);
  return offline_.at(household).contains(module);
}

void Switches::SetOffline(const std::string& household, const std::string& module, bool offline) {
  if (IsOffline(household, module) == offline) return;
  auto db = database_.Write();
  {
    const std::scoped_lock lock(mutex_);
    auto& names = offline_.at(household);
    if (offline) {
      names.insert(module);
    } else {
      names.erase(module);
    }
    household_store::SetSetting(*db, household, kSetting, fmt::format("{}", fmt::join(names, " ")));
  }
  db.Commit();
  on_change_(household, Topic::kHousehold);
  on_change_(household, Topic::kRecovery);
}

}  // namespace kept
