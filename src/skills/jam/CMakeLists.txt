kept_layer(jam USES kept_tools PkgConfig::Sound)
kept_embed_text(jam ${CMAKE_CURRENT_SOURCE_DIR}/demo.json kDemoJams)

# Highway compiles its file once for each instruction set, so that file stands alone.
set_source_files_properties(engine/kernels.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
