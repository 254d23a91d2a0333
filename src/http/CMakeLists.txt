kept_layer(http
  SOURCES account_routes.cpp connection.cpp gate.cpp listener.cpp mcp_route.cpp message.cpp
          router.cpp
  USES kept_household kept_mcp)
