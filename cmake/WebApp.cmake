# kept_embed_web_app(SOURCE) bundles web/ and writes SOURCE, which defines WebAssets().
function(kept_embed_web_app source)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(bundle ${PROJECT_BINARY_DIR}/web)
  set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.mjs)
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${bundle}
    COMMAND ${NODE_PROGRAM} ${web}/build.mjs ${bundle}
    COMMAND ${NODE_PROGRAM} ${embed} ${bundle} ${source}
    DEPENDS ${inputs} ${web}/build.mjs ${web}/package-lock.json ${embed}
    COMMENT "Bundling the web app"
    VERBATIM)
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
