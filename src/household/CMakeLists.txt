kept_layer(household
  SOURCES credentials.cpp folders.cpp household_store.cpp members.cpp settings.cpp
  USES kept_store)
target_link_libraries(kept_household PRIVATE Boost::url)
