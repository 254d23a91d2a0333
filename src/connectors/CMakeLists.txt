kept_layer(connectors USES kept_household CURL::libcurl)
target_link_libraries(kept_connectors PRIVATE PkgConfig::GMime pugixml::pugixml)
