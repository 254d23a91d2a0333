#pragma once

#include "jam/tools/views.h"

namespace kept::jam {

enum class Order { kKeep, kStop, kDelete, kUnkeep, kSave, kUnsave };
constexpr auto NamesOf(Order) {
  return Names("keep", "stop", "delete", "unkeep", "save", "unsave");
}

struct ControlArgs {
  Field<Order,
        "keep marks what was just played, or else the selected idea; unkeep takes the mark at t "
        "off; save spares sound from expiry.">
      action;
  OptionalSeconds t;
  NearMissId near_miss_id;
  Defaulted<bool, "For delete: spare the exported files."> keep_moments;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(ControlArgs, (), (action, t, near_miss_id, keep_moments, jam_id))

struct Controlled : Acted {
  Field<std::string, "The jam; empty after a stop with none to stop."> jam_id;
  Field<std::optional<double>, "Where the mark is."> t;
  Field<std::optional<bool>, "After stop: the keyboard is still recorded."> still_listening;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Controlled, (Acted), (jam_id, t, still_listening, speech))

Controlled ControlJam(Studio& studio, mcp::Call& call, const ControlArgs& args);

}  // namespace kept::jam
