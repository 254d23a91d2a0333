add_executable(kept_conformance_server
  conformance/asking_fixtures.cpp conformance/content_fixtures.cpp conformance/main.cpp)
target_link_libraries(kept_conformance_server PRIVATE kept_http)
target_precompile_headers(kept_conformance_server REUSE_FROM kept_precompiled)

add_executable(kept_tests
  unit/chores_test.cpp unit/cover_model_test.cpp unit/disk_faults_test.cpp unit/households_test.cpp unit/jam_test.cpp
  unit/jam_listening_test.cpp unit/ledger_test.cpp
  unit/living_mornings_test.cpp unit/morning_test.cpp unit/plumbing_test.cpp unit/reader_test.cpp unit/recovery_test.cpp
  unit/schedule_test.cpp unit/services_test.cpp unit/small_problems.cpp unit/solver_test.cpp unit/support.cpp unit/titles_test.cpp unit/wording_test.cpp)
target_link_libraries(kept_tests PRIVATE kept_app GTest::gmock GTest::gtest_main rapidcheck)
# Tests gain nothing from the optimiser, which would treble their build time.
target_compile_options(kept_tests PRIVATE -O0)
set_source_files_properties(unit/cover_model_test.cpp PROPERTIES COMPILE_OPTIONS -O1) # plays 10,000 orders

include(GoogleTest)
gtest_discover_tests(kept_tests PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=300")

# It needs running servers, so tests/e2e/connector-contract.test.mjs starts it.
add_executable(kept_connector_contract contract/connectors_test.cpp unit/support.cpp)
target_link_libraries(kept_connector_contract PRIVATE kept_app GTest::gmock GTest::gtest_main)
target_compile_options(kept_connector_contract PRIVATE -O0)

# scripts/fuzz builds these with Clang. This target only tells the linter how.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(kept_fuzzers OBJECT EXCLUDE_FROM_ALL ${fuzzers})
set_target_properties(kept_fuzzers PROPERTIES UNITY_BUILD OFF)
target_link_libraries(kept_fuzzers PRIVATE kept_app)

add_library(kept_faults MODULE faults/shim.cpp)
set_target_properties(kept_faults PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
