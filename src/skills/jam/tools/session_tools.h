#pragma once

#include "jam/demo.h"
#include "jam/tools/views.h"

namespace kept::jam {

struct StartArgs {
  Field<bool, "True only if the player agreed to being recorded."> consent;
  Field<std::optional<Fixture>, "A synthesised demo jam."> fixture;
  Field<std::optional<std::string>, "What to call it.", 1, kMaxNameLength> name;
  Field<std::optional<std::string>, "A recording in a granted folder.", 1, kMaxPathLength> path;
  Field<std::optional<std::string>, "An earlier jam to make active.", 1, 100> jam_id;
  Field<std::optional<std::string>, "With path: the day it was played, as YYYY-MM-DD.", 1, 20>
      played;
};
BOOST_DESCRIBE_STRUCT(StartArgs, (), (consent, fixture, name, path, jam_id, played))

struct Started : JamView {
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Started, (JamView), (speech))

Started StartSession(Studio& studio, mcp::Call& call, const StartArgs& args);

struct SummaryArgs {
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(SummaryArgs, (), (jam_id))

Summary SessionSummary(Studio& studio, mcp::Call& call, const SummaryArgs& args);

}  // namespace kept::jam
