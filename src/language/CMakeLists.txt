kept_layer(language EXCEPT "^(train|reader)/" USES kept_core)
target_link_libraries(kept_language PRIVATE ICU::i18n ICU::uc)
# So that every processor trains the same weights.
target_compile_options(kept_language PRIVATE -ffp-contract=off)

file(GLOB word_files CONFIGURE_DEPENDS phrases/words/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${word_files})
foreach(file IN LISTS word_files)
  cmake_path(GET file STEM name)
  file(READ ${file} text)
  string(APPEND word_lists "{\"${name}\", R\"words(${text})words\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/language/word_lists.inc
  CONTENT "@word_lists@" @ONLY)

# The networks are trained on the phrases as part of the build, the same way every time.
add_executable(kept_train train/main.cpp train/samples.cpp train/templates.cpp)
target_link_libraries(kept_train PRIVATE kept_language)
target_compile_options(kept_train PRIVATE -ffp-contract=off)
target_precompile_headers(kept_train REUSE_FROM kept_precompiled)
file(GLOB_RECURSE phrases CONFIGURE_DEPENDS phrases/*.txt)
set(model ${CMAKE_CURRENT_BINARY_DIR}/speech.model)
add_custom_command(OUTPUT ${model}
  COMMAND kept_train ${CMAKE_CURRENT_SOURCE_DIR}/phrases ${model}
  DEPENDS kept_train ${phrases}
  COMMENT "Training on the phrases")

# What needs the trained networks is apart from what trains them.
file(GLOB reader_sources CONFIGURE_DEPENDS reader/*.cpp)
add_library(kept_reader STATIC ${reader_sources} ${model})
target_link_libraries(kept_reader PUBLIC kept_language)
target_precompile_headers(kept_reader REUSE_FROM kept_precompiled)
set_source_files_properties(reader/model.cpp PROPERTIES
  COMPILE_DEFINITIONS KEPT_SPEECH_MODEL="${model}" OBJECT_DEPENDS ${model})
