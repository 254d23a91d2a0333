kept_layer(store SOURCES connection.cpp database.cpp documents.cpp USES kept_core)
target_link_libraries(kept_store PRIVATE SQLiteCpp SQLite::SQLite3)
