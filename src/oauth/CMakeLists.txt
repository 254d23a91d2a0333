kept_layer(oauth SOURCES authority.cpp clients.cpp oauth_store.cpp USES kept_household)
target_link_libraries(kept_oauth PRIVATE Boost::url)
