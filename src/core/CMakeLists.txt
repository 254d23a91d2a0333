kept_layer(core USES Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
target_link_libraries(kept_core PRIVATE Boost::url date::date-tz OpenSSL::Crypto spdlog::spdlog)
# GCC 12 misreads the date library's parser.
set_source_files_properties(time_zone.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
