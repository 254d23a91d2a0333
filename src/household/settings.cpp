#include "household/settings.h"

#include <boost/url/parse.hpp>
#include <set>

#include "core/error.h"
#include "core/text.h"
#include "household/household_store.h"

namespace kept {
namespace {

constexpr std::string_view kWebHosts = "web_hosts";
constexpr std::string_view kBaseUrl = "base_url";

// People paste whole addresses, so take the host out of whatever was given.
std::string HostOf(std::string_view typed) {
  std::string text(Trim(typed));
  if (text.find("://") == std::string::npos) {
    const bool bare_ipv6 = std::ranges::count(text, ':') > 1 && !text.starts_with('[');
    text = bare_ipv6 ? "http://[" + text + "]" : "http://" + text;
  }
  const auto url = boost::urls::parse_uri(text);
  if (!url || url->encoded_host().empty()) {
    throw Error(Fault::kInvalid, "\"{}\" is not a host. Give one such as nas.local or 192.168.1.5.",
                Shorten(typed, 100));
  }
  return FoldCase(std::string(url->encoded_host()));
}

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
  for (const std::string& host : hosts) clean.insert(HostOf(host));
  auto db = database_.Write();
  household_store::SetSetting(*db, household, kWebHosts, fmt::format("{}", fmt::join(clean, " ")));
  db.Commit();
  on_change_(household, Topic::kHousehold);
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
