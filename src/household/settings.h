#pragma once

#include <string>
#include <vector>

#include "core/changes.h"
#include "core/json.h"
#include "core/time_zone.h"
#include "household/households.h"
#include "store/database.h"

namespace kept {

// Where other devices at home reach Kept; empty when they cannot.
using LanUrl = std::function<std::string()>;

// How Kept is reached, and which hosts it may reach. Safe to share between threads.
class Settings {
 public:
  Settings(Database& database, const Households& households, LanUrl lan_url, OnChange on_change)
      : database_(database),
        households_(households),
        lan_url_(std::move(lan_url)),
        on_change_(std::move(on_change)) {}

  // Hosts that a web check may reach although their address is not public, in lower case.
  std::vector<std::string> WebHosts(const std::string& household) const;
  void SetWebHosts(const std::string& household, const std::vector<std::string>& hosts);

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
  // As another device reaches it, if one can.
  std::string UrlForPhones(const std::string& path) const;
  std::string ReviewUrl(const std::string& plan_id) const;

 private:
  Database& database_;
  const Households& households_;
  const LanUrl lan_url_;
  OnChange on_change_;
};

}  // namespace kept
