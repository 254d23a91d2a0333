kept_layer(language EXCEPT "^train" USES kept_core)
target_link_libraries(kept_language PRIVATE ICU::i18n ICU::uc)

file(GLOB word_files CONFIGURE_DEPENDS phrases/words/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${word_files})
foreach(file IN LISTS word_files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND word_lists "{\"${name}\", R\"words(${text})words\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/language/word_lists.inc
  CONTENT "@word_lists@" @ONLY)

# The classifier is trained on the phrases as part of the build, the same way every time.
add_executable(kept_train train/main.cpp train/templates.cpp)
target_link_libraries(kept_train PRIVATE kept_language)
target_precompile_headers(kept_train REUSE_FROM kept_precompiled)
file(GLOB_RECURSE phrases CONFIGURE_DEPENDS phrases/*.txt)
set(model ${CMAKE_CURRENT_BINARY_DIR}/speech.model)
add_custom_command(OUTPUT ${model}
  COMMAND kept_train ${CMAKE_CURRENT_SOURCE_DIR}/phrases ${model}
  DEPENDS kept_train ${phrases}
  COMMENT "Training the speech classifier")

add_library(kept_trained STATIC trained.cpp ${model})
target_link_libraries(kept_trained PUBLIC kept_language)
set_source_files_properties(trained.cpp PROPERTIES
  COMPILE_DEFINITIONS KEPT_SPEECH_MODEL="${model}" OBJECT_DEPENDS ${model})
