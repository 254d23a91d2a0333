#include "household/settings.h"

#include <set>

#include "core/error.h"
#include "core/host_name.h"
#include "core/text.h"
#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::string_view kWebHosts = "web_hosts";
constexpr std::string_view kTimeZone = "time_zone";
constexpr std::string_view kBaseUrl = "base_url";

}  // namespace

std::vector<std::string> Settings::WebHosts(const std::string& household) const {
  return Split(household_store::GetSetting(*database_.Read(), household, kWebHosts).value_or(""),
               ' ');
}

void Settings::SetWebHosts(const std::string& household, const std::vector<std::string>& hosts) {
  if (household == kDemoHousehold) {
    throw Error(Fault::kForbidden, "The demo household cannot reach the home's own network.");
  }
  std::set<std::string> clean;
  for (const std::string& host : hosts) clean.insert(HostAsTyped(host));
  auto db = database_.Write();
  household_store::SetSetting(*db, household, kWebHosts, fmt::format("{}", fmt::join(clean, " ")));
  db.Commit();
  on_change_(household, Topic::kHousehold);
}

TimeZone Settings::Zone(const std::string& household) const {
  if (household == kDemoHousehold) return TimeZone::Named("Europe/London");
  const auto name = household_store::GetSetting(*database_.Read(), household, kTimeZone);
  return name ? TimeZone::Named(*name) : TimeZone::OfThisMachine();
}

void Settings::SetZone(Connection& db, const std::string& household, const TimeZone& zone) {
  household_store::SetSetting(db, household, kTimeZone, zone.name());
}

std::string Settings::BaseUrl() const {
  return household_store::GetSetting(*database_.Read(), kHomeHousehold, kBaseUrl)
      .value_or("http://127.0.0.1:8765");
}

void Settings::SetBaseUrl(const std::string& url) {
  if (url == BaseUrl()) return;
  auto db = database_.Write();
  household_store::SetSetting(*db, kHomeHousehold, kBaseUrl, url);
  db.Commit();
}

}  // namespace kept
