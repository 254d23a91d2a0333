include(${PROJECT_SOURCE_DIR}/cmake/WebApp.cmake)
kept_embed_web_app(${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp)

kept_layer(app EXCEPT "^(main|completion)" USES kept_chores kept_jam kept_today kept_voice
           kept_http)
kept_embed_text(app ${CMAKE_CURRENT_SOURCE_DIR}/demo/household.json kDemoHouseholdFile)
kept_embed_text(app ${CMAKE_CURRENT_SOURCE_DIR}/demo/stories.json kDemoStories)
target_sources(kept_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp)

configure_file(version.h.in ${PROJECT_BINARY_DIR}/include/app/kept_version.h)

add_executable(kept completion.cpp main.cpp)
target_link_libraries(kept PRIVATE kept_app CLI11::CLI11)
target_precompile_headers(kept REUSE_FROM kept_precompiled)
