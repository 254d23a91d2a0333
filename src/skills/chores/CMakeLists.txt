kept_layer(chores USES kept_tools)
target_link_libraries(kept_chores PRIVATE Boost::url PkgConfig::Files)
