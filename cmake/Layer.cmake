# GCC's -Wmissing-field-initializers objects to designated initializers that leave defaults alone,
# and at -O2 its -Wrestrict misfires inside std::string (GCC bug 105329).
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -Wno-restrict
                    -fstack-protector-strong -ffunction-sections -pthread)
# Files are compiled in batches, which share their templates. So names in unnamed namespaces must be
# unique within a layer, and GCC would take a batched file for a header. The linter takes a whole layer
# as one batch, as most of its time goes on the headers.
set(CMAKE_UNITY_BUILD ON)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
add_compile_definitions(_FILE_OFFSET_BITS=64 _GLIBCXX_ASSERTIONS)
add_link_options(-Wl,--gc-sections,--as-needed)

# Parsing the JSON library and the standard headers is about half of a typical file's compile time.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(kept_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(kept_precompiled PRIVATE fmt::fmt)
target_precompile_headers(kept_precompiled PRIVATE
  <algorithm> <chrono> <condition_variable> <filesystem> <functional> <map> <memory> <mutex>
  <optional> <span> <stop_token> <string> <thread> <vector>
  <boost/describe.hpp> <boost/mp11.hpp> <fmt/format.h> <nlohmann/json.hpp>)

# kept_layer(NAME USES ... [EXCEPT PATTERN]) makes the library kept_NAME of every source file in and
# below the current folder, so a new file needs no line here.
# Its headers are reachable, as "NAME/header.h", only by the targets that link it.
function(kept_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "EXCEPT" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(LAYER_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${LAYER_EXCEPT})
  endif()
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  add_library(kept_${name} STATIC ${sources})
  target_include_directories(kept_${name} PUBLIC ${include_root})
  target_link_libraries(kept_${name} PUBLIC ${LAYER_USES})
  target_precompile_headers(kept_${name} REUSE_FROM kept_precompiled)
endfunction()

# kept_embed_text(LAYER FILE NAME) gives a layer the header "NAME.h", which holds FILE as the
# string kept::embedded::NAME.
function(kept_embed_text layer file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/${layer}/${name}.h CONTENT [[
#pragma once
namespace kept::embedded {
inline constexpr const char* @name@ = R"embedded(@text@)embedded";
}
]] @ONLY)
endfunction()
