add_subdirectory(reading)

# The classifier is trained on the phrases as part of the build, the same way every time.
add_executable(kept_train train/main.cpp train/templates.cpp)
target_link_libraries(kept_train PRIVATE kept_reading)
target_precompile_headers(kept_train REUSE_FROM kept_precompiled)
file(GLOB_RECURSE phrases CONFIGURE_DEPENDS phrases/*.txt)
set(model ${CMAKE_CURRENT_BINARY_DIR}/speech.model)
add_custom_command(OUTPUT ${model}
  COMMAND kept_train ${CMAKE_CURRENT_SOURCE_DIR}/phrases ${model}
  DEPENDS kept_train ${phrases}
  COMMENT "Training the speech classifier")

kept_layer(speech
  SOURCES answers.cpp chore_talk.cpp conversation.cpp day_talk.cpp delay_talk.cpp jam_talk.cpp
          model_talk.cpp morning_talk.cpp planner.cpp trained.cpp ${model}
  USES kept_reading kept_today)
set_source_files_properties(trained.cpp PROPERTIES
  COMPILE_DEFINITIONS KEPT_SPEECH_MODEL="${model}" OBJECT_DEPENDS ${model}
  SKIP_PRECOMPILE_HEADERS ON)
