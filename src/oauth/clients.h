#pragma once

#include "household/credentials.h"
#include "household/households.h"
#include "oauth/oauth_store.h"

namespace kept::oauth {

// An error of the protocol's own, such as invalid_grant.
struct Refusal : std::runtime_error {
  Refusal(std::string_view error_code, const std::string& description, int http_status = 400)
      : std::runtime_error(description), code(error_code), status(http_status) {}
  std::string code;
  int status;
};

struct Registration {
  std::string name;
  std::vector<std::string> redirect_uris;
  bool by_owner = false;
  bool has_secret = true;
};

struct Registered {
  Client client;
  std::string secret;
};

// The programs that may ask to be linked. Being one grants nothing. Safe to share between threads.
class Clients {
 public:
  Clients(Database& database, Credentials& credentials, const Clock& clock)
      : database_(database), credentials_(credentials), clock_(clock) {}

  // Throws Refusal.
  Registered Register(const Registration& registration);
  // The owner's client of this name, with these redirects too. It has a secret only if it is new.
  Registered Provide(const std::string& name, const std::vector<std::string>& redirect_uris);
  std::vector<Client> List() const;
  std::optional<Client> Find(std::string_view client_id) const;
  // Throws Refusal unless the secret is the client's, or it has none.
  Client Authenticate(std::string_view client_id, std::string_view secret) const;

  std::vector<Caller> LinksOf(std::string_view client_id) const;
  void Unlink(const std::string& credential_id);
  // Unlinks it too.
  void Remove(std::string_view client_id);

 private:
  Database& database_;
  Credentials& credentials_;
  const Clock& clock_;
};

// Exactly one of the client's, though a program on the person's own computer may use any port.
bool MayRedirectTo(const Client& client, const std::string& uri);
// Its host, or for an app its scheme.
std::string DestinationOf(const std::string& uri);

}  // namespace kept::oauth
