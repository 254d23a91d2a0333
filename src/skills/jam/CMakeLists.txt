kept_layer(jam
  SOURCES
    delete_action.cpp demo.cpp export_action.cpp library.cpp seed.cpp selection.cpp studio.cpp
    take.cpp views.cpp
    tools/export_tool.cpp tools/keeping_tools.cpp tools/near_miss_tools.cpp tools/resources.cpp
    tools/session_tools.cpp
    engine/describe.cpp engine/performance.cpp engine/pulse.cpp engine/scorer.cpp
    formats/audio_source.cpp formats/ffmpeg_source.cpp formats/midi_reader.cpp
    formats/midi_writer.cpp formats/mpg123_source.cpp formats/recording.cpp
    formats/sndfile_source.cpp
    engine/audio_frames.cpp engine/frames.cpp engine/note_frames.cpp engine/profile.cpp
    engine/similarity.cpp formats/clip.cpp formats/mixer.cpp formats/synth.cpp
    formats/wav_writer.cpp
  USES kept_tools PkgConfig::Sound)
kept_embed_text(jam ${CMAKE_CURRENT_SOURCE_DIR}/demo.json kDemoJams)

# Highway compiles its file once for each instruction set, so that file stands alone.
set_source_files_properties(engine/similarity.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
