#pragma once

#include "jam/tools/views.h"

namespace kept::jam {

struct ListenArgs {
  Field<std::optional<bool>, "Left out, it only says how things stand."> on;
  Field<std::optional<std::string>, "Whose sittings they are; the caller's by default.", 1,
        kMaxNameLength>
      player;
};
BOOST_DESCRIBE_STRUCT(ListenArgs, (), (on, player))

struct Listened : Acted {
  Field<ListeningView, "As it now stands."> listening;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Listened, (Acted), (listening, speech))

Listened ListenToKeyboard(Studio& studio, mcp::Call& call, const ListenArgs& args);

}  // namespace kept::jam
