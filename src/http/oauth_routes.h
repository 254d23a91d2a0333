#pragma once

#include "household/settings.h"
#include "http/deferred.h"
#include "oauth/authority.h"

namespace kept::http {

struct Linking {
  oauth::Authority& authority;
  const Households& households;
  const Credentials& credentials;
  Settings& settings;
};

// The metadata documents and /oauth/*, which are for assistants. Nothing for any other path.
std::optional<Admission> AdmitOAuth(oauth::Authority& authority, Deferred& deferred,
                                    const Request& request, const std::string& issuer);

// Whether it bears the secret of a client that the owner added.
bool IsOwnersClient(const oauth::Authority& authority, const Request& request);

// /api/oauth/*, which are for the consent page and the owner's list of clients.
Admission AdmitLinking(const Linking& linking, Deferred& deferred, const Request& request,
                       const std::optional<Caller>& caller, const std::string& issuer);

}  // namespace kept::http
