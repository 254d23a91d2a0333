include(${PROJECT_SOURCE_DIR}/cmake/WebApp.cmake)
kept_embed_web_app(${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp)

kept_layer(app
  SOURCES app.cpp cards.cpp metrics.cpp module_list.cpp requests.cpp serve.cpp shell.cpp
          control_client.cpp control_server.cpp control_socket.cpp data_folder.cpp line_reader.cpp
          household_export.cpp process.cpp report.cpp stdio_relay.cpp
          commands/agenda.cpp commands/alexa.cpp commands/departure.cpp commands/doctor.cpp
          commands/jam.cpp commands/say.cpp
          routes/answer_route.cpp routes/connection_routes.cpp routes/jam_routes.cpp
          routes/policy_pages.cpp routes/speech_routes.cpp
          ${CMAKE_CURRENT_BINARY_DIR}/web_assets.cpp
  USES kept_jam kept_speech kept_http)

configure_file(version.h.in ${PROJECT_BINARY_DIR}/include/app/kept_version.h)

add_executable(kept completion.cpp main.cpp)
target_link_libraries(kept PRIVATE kept_app CLI11::CLI11)
target_precompile_headers(kept REUSE_FROM kept_precompiled)
