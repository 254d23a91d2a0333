#pragma once

#include <optional>

#include "household/households.h"
#include "http/deferred.h"

namespace kept::http {

inline constexpr std::string_view kSessionCookie = "kept_session";

// The /api routes. They handle secrets, which is why they are not tools: a tool's result may be
// shown to a model, or logged.
class AccountRoutes {
 public:
  explicit AccountRoutes(Households& households) : households_(households) {}

  Admission Admit(const Request& request, const std::optional<Caller>& caller);

 private:
  Response SignIn(const Request& request, const Json& body);
  std::optional<Caller> HomeBehindTheDemo(const Request& request) const;
  Response LeaveDemo(const Request& request, const std::optional<Caller>& caller);
  Response CreateToken(const Caller& caller, const Json& body);
  Response CreateLink(const Caller& caller, const Json& body);

  Households& households_;
  Deferred deferred_{2};
};

}  // namespace kept::http
