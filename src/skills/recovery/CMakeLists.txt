kept_layer(recovery USES kept_agenda kept_notify kept_tools)
kept_embed_text(recovery ${CMAKE_CURRENT_SOURCE_DIR}/demo.json kDemoJson)
