kept_layer(mcp
  SOURCES batch.cpp catalog.cpp client_call.cpp in_flight.cpp jsonrpc.cpp line_connection.cpp methods.cpp
          rate_limiter.cpp relay_memory.cpp server.cpp sessions.cpp stateless.cpp subscriptions.cpp
  USES kept_core)
