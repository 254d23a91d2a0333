kept_layer(recovery
  SOURCES
    alarm.cpp answers.cpp assessment.cpp booking_action.cpp calendar_action.cpp commitments.cpp
    demo.cpp drafts.cpp follow_up.cpp locate.cpp lookout.cpp message_action.cpp profile.cpp
    proposals.cpp records.cpp recovery.cpp report.cpp request.cpp scene.cpp views.cpp watch.cpp
    engine/day.cpp engine/options.cpp engine/recommend.cpp engine/slots.cpp engine/trace.cpp
    tools/alternatives_tool.cpp tools/calendar_tools.cpp tools/context_tools.cpp
    tools/profile_tools.cpp tools/proposal_tools.cpp tools/status_tools.cpp
  USES kept_agenda kept_notify kept_tools)
kept_embed_text(recovery ${CMAKE_CURRENT_SOURCE_DIR}/demo.json kDemoJson)
