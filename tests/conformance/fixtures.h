#pragma once

// The tools, resources and prompts that the official conformance suite expects, by its names.

#include "mcp/catalog.h"

namespace kept::conformance {

// `run` returns the content blocks.
void AddFixtureTool(mcp::Catalog& catalog, const std::string& name,
                    std::function<Json(mcp::Call&, const Json& arguments)> run);

inline Json Text(std::string_view text) { return Json::array({mcp::TextBlock(text)}); }

// Those that answer by themselves.
void AddContentFixtures(mcp::Catalog& catalog);
// Those that put a question to the client first.
void AddAskingFixtures(mcp::Catalog& catalog);

}  // namespace kept::conformance
