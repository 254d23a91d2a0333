kept_layer(household
  SOURCES credentials.cpp folders.cpp household_store.cpp members.cpp settings.cpp switches.cpp
  USES kept_store)
