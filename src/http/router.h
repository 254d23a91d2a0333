#pragma once

#include "http/account_routes.h"
#include "http/gate.h"
#include "mcp/server.h"

namespace kept::http {

// A file of the web app.
struct Asset {
  std::string_view name;
  std::string_view bytes;
};

// Says who a request is from, and which route it is for.
class Router {
 public:
  Router(Gate gate, Households& households, mcp::Server& mcp, const std::vector<Asset>& assets);

  Admission Admit(const Request& request);

 private:
  std::optional<Caller> Identify(const Request& request) const;
  Response ServeAsset(const Request& request) const;

  struct Served {
    std::string_view bytes;
    std::string_view mime_type;
    std::string etag;
  };

  const Gate gate_;
  Households& households_;
  mcp::Server& mcp_;
  AccountRoutes accounts_;
  std::map<std::string, Served> assets_;
};

}  // namespace kept::http
