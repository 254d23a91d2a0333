# kept_embed_web_app(SOURCE) bundles web/ and writes SOURCE, which defines WebAssets().
function(kept_embed_web_app source)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(bundle ${PROJECT_BINARY_DIR}/web)
  set(names app.css app.js icon.svg index.html theme.js)
  list(TRANSFORM names PREPEND ${bundle}/ OUTPUT_VARIABLE files)

  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(OUTPUT ${files}
    COMMAND ${NODE_PROGRAM} ${web}/build.mjs ${bundle}
    DEPENDS ${inputs} ${web}/build.mjs ${web}/package-lock.json
    COMMENT "Bundling the web app"
    VERBATIM)

  foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER "kept_${name}" symbol)
    string(APPEND embedded
      "asm(R\"(.pushsection .rodata\n"
      "${symbol}: .incbin \"${bundle}/${name}\"\n"
      "${symbol}_end: .popsection)\");\n"
      "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND listed "{\"${name}\", {${symbol}, ${symbol}_end}},")
  endforeach()
  file(CONFIGURE OUTPUT ${source} CONTENT [[
#include "app/web_assets.h"
@embedded@
std::vector<kept::http::Asset> kept::WebAssets() { return {@listed@}; }
]] @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}")
endfunction()
