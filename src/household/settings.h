#pragma once

#include <string>
#include <vector>

#include "core/changes.h"
#include "core/json.h"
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
  void SetBaseUrl(const std::string& url, bool is_public);
  // Whether the base URL can be reached from outside the home.
  bool IsPublic() const;

  // Whether a 401 names the OAuth metadata in WWW-Authenticate, which Alexa+ does not take.
  bool SendsChallenge() const;
  void SetSendsChallenge(bool sends);

  // `url`, and `lan_url` where other devices can join.
  Json SignInLinks(const std::string& secret) const;
  std::string ReviewUrl(const std::string& plan_id) const;

  // Where other devices at home reach Kept; empty when they cannot. Set it before serving.
  std::function<std::string()> lan_url = [] { return std::string(); };

 private:
  Database& database_;
  OnChange on_change_;
};

}  // namespace kept
