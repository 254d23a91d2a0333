kept_layer(http
  SOURCES account_routes.cpp deferred.cpp gate.cpp mcp_route.cpp message.cpp oauth_routes.cpp
          link_routes.cpp router.cpp connection.cpp listener.cpp
  USES kept_oauth kept_mcp)
