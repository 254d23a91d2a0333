kept_layer(store USES kept_core)
target_link_libraries(kept_store PRIVATE SQLiteCpp SQLite::SQLite3)
