#pragma once

// Keeping a tool's result short, unless the caller asks for `detail`.

#include "mcp/catalog.h"

namespace kept::mcp {

// Of a whole result, which holds its JSON twice: as structured content, and as text.
inline constexpr std::size_t kMaxActionBytes = 3000;
inline constexpr std::size_t kMaxReadBytes = 8000;

// Gives up the tool's spare parts, one after another, until the result fits. `written` is its JSON,
// and is kept in step. The result then says that it is abridged.
void Abridge(const ToolInfo& tool, std::size_t max_bytes, Json& result, std::string& written);

// Adds `detail` and `abridged`, and no longer requires what may be given up.
void AllowAbridging(Tool& tool);

}  // namespace kept::mcp
