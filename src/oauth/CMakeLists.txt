kept_layer(oauth USES kept_household)
target_link_libraries(kept_oauth PRIVATE Boost::url)
