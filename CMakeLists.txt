cmake_minimum_required(VERSION 3.22)
project(kept VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "Kept runs on Linux only. On Windows use WSL; on macOS use a container.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)

# A layer may use only those above it.
add_subdirectory(src/core)
add_subdirectory(src/store)
add_subdirectory(src/household)
add_subdirectory(src/ledger)
add_subdirectory(src/mcp)
add_subdirectory(src/tools)
add_subdirectory(src/skills/chores)
add_subdirectory(src/skills/departure)
add_subdirectory(src/http)
add_subdirectory(src/app)

if(GTest_FOUND AND rapidcheck_FOUND)
  enable_testing()
  add_subdirectory(tests)
endif()
