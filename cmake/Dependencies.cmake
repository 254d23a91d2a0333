find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(date REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(GMime REQUIRED IMPORTED_TARGET gmime-3.0)
# Its one definition changes nothing here, and would shut out the precompiled header.
set_target_properties(PkgConfig::GMime PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(Sound REQUIRED IMPORTED_TARGET sndfile libmpg123 soxr libavutil libhwy alsa)
set_target_properties(PkgConfig::Sound PROPERTIES INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(Files REQUIRED IMPORTED_TARGET libarchive libexif libxxhash)
pkg_check_modules(Ical REQUIRED IMPORTED_TARGET libical>=3)

find_package(GTest CONFIG QUIET)
find_package(rapidcheck CONFIG QUIET)

find_program(NODE_PROGRAM node REQUIRED)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
  # Without this sloppiness ccache skips every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
endif()
