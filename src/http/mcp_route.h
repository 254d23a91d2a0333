#pragma once

#include "http/message.h"
#include "mcp/server.h"

namespace kept::http {

// Streamable HTTP, for a caller who is already known. `skill` narrows the tools; empty for all.
Admission AdmitMcp(mcp::Server& server, const Request& request, Caller caller, std::string skill,
                   const std::function<Response()>& unauthorized);

}  // namespace kept::http
