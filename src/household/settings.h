#pragma once

#include <string>
#include <vector>

#include "core/changes.h"
#include "core/time_zone.h"
#include "store/database.h"

namespace kept {

// Safe to share between threads.
class Settings {
 public:
  Settings(Database& database, OnChange on_change)
      : database_(database), on_change_(std::move(on_change)) {}

  // Hosts that a web check may reach although their address is not public, in lower case.
  std::vector<std::string> WebHosts(const std::string& household) const;
  void SetWebHosts(const std::string& household, const std::vector<std::string>& hosts);

  // Until it is set, this machine's. The demo's is fixed.
  TimeZone Zone(const std::string& household) const;
  // Inside the caller's transaction.
  static void SetZone(Connection& db, const std::string& household, const TimeZone& zone);

  // Where the web app was last served, without a final slash. Links start with it.
  std::string BaseUrl() const;
  void SetBaseUrl(const std::string& url);

  std::string SignInUrl(const std::string& secret) const {
    return BaseUrl() + "/#signin=" + secret;
  }
  std::string ReviewUrl(const std::string& plan_id) const {
    return BaseUrl() + "/#/review/" + plan_id;
  }

 private:
  Database& database_;
  OnChange on_change_;
};

}  // namespace kept
