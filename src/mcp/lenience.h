#pragma once

#include "core/json.h"

namespace kept::mcp {

// Models send "25" for a number and "[…]" for a list. Wherever the schema wants such a value and a
// string holds it, this puts the value. Anything else is left for the tool to refuse.
void Unquote(Json& arguments, const Json& schema);

}  // namespace kept::mcp
