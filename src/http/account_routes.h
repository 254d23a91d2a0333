#pragma once

#include <optional>

#include "household/credentials.h"
#include "household/households.h"
#include "household/settings.h"
#include "http/deferred.h"

namespace kept::http {

inline constexpr std::string_view kSessionCookie = "kept_session";

// The /api routes. They handle secrets, which is why they are not tools: a tool's result may be
// shown to a model, or logged.
class AccountRoutes {
 public:
  AccountRoutes(const Households& households, Credentials& credentials, const Settings& settings)
      : households_(households), credentials_(credentials), settings_(settings) {}

  Admission Admit(const Request& request, const std::optional<Caller>& caller);

 private:
  Response SignIn(const Request& request, const Json& body);
  std::optional<Caller> HomeBehindTheDemo(const Request& request) const;
  Response LeaveDemo(const Request& request, const std::optional<Caller>& caller);
  Response CreateToken(const Caller& caller, const Json& body);
  Response CreateLink(const Caller& caller, const Json& body);

  const Households& households_;
  Credentials& credentials_;
  const Settings& settings_;
  Deferred deferred_{2};
};

}  // namespace kept::http
