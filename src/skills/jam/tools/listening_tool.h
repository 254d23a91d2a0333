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

struct Listened {
  Field<ListeningView, "As it now stands."> listening;
  Merged<PlanView> plan;
  Field<std::optional<std::string>, "Of a change that was made."> receipt_id;
  Field<std::optional<Verdict>, "The receipt's."> verdict;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Listened, (), (listening, plan, receipt_id, verdict, speech))

Listened ListenToKeyboard(Studio& studio, mcp::Call& call, const ListenArgs& args);

}  // namespace kept::jam
