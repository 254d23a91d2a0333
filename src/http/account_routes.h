#pragma once

#include <optional>

#include "core/workers.h"
#include "household/households.h"
#include "http/message.h"

namespace kept::http {

inline constexpr std::string_view kSessionCookie = "kept_session";

Response Unauthorized();

// The /api routes. They handle secrets, which is why they are not tools: a tool's result may be
// shown to a model, or logged.
class AccountRoutes {
 public:
  explicit AccountRoutes(Households& households) : households_(households) {}

  Admission Admit(const Request& request, const std::optional<Caller>& caller);

 private:
  // Runs `serve` off the network thread, as each of these waits for the disk.
  Admitted Later(std::function<Response(const Json& body)> serve);

  Response SignIn(const Request& request, const Json& body);
  Response CreateToken(const Caller& caller, const Json& body);
  Response CreateLink(const Caller& caller, const Json& body);

  Households& households_;
  Workers workers_{2};
};

}  // namespace kept::http
