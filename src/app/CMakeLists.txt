include(${PROJECT_SOURCE_DIR}/cmake/WebApp.cmake)
kept_embed_web_app(${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp)

kept_layer(app
  SOURCES app.cpp control_client.cpp control_server.cpp control_socket.cpp data_folder.cpp
          departure_command.cpp line_reader.cpp process.cpp report.cpp requests.cpp serve.cpp
          shell.cpp stdio_relay.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp
  USES kept_chores kept_departure kept_http)

configure_file(version.h.in ${PROJECT_BINARY_DIR}/include/app/kept_version.h)

add_executable(kept main.cpp)
target_link_libraries(kept PRIVATE kept_app CLI11::CLI11)
target_precompile_headers(kept REUSE_FROM kept_precompiled)
