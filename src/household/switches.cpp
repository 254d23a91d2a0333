#include "household/switches.h"

#include <fmt/ranges.h>

#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::string_view kOfflineSetting = "offline_modules";

}  // namespace

Texts Switches::Offline(const std::string& household) const {
  return Split(
      household_store::GetSetting(*database_.Read(), household, kOfflineSetting).value_or(""), ' ');
}

bool Switches::IsOffline(const std::string& household, std::string_view module) const {
  return Contains(Offline(household), module);
}

void Switches::SetOffline(const std::string& household, const std::string& module, bool offline) {
  auto db = database_.Write();
  Texts names = Offline(household);
  if (Contains(names, module) == offline) return;
  std::erase(names, module);
  if (offline) names.push_back(module);
  household_store::SetSetting(*db, household, kOfflineSetting,
                              fmt::format("{}", fmt::join(names, " ")));
  db.Commit();
  on_change_(household, topic::kHousehold);
  on_change_(household, topic::kServices);
}

}  // namespace kept
