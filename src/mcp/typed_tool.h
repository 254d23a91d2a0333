#pragma once

#include "core/binding.h"
#include "core/limits.h"
#include "mcp/catalog.h"

namespace kept::mcp {

struct NoArguments {};
BOOST_DESCRIBE_STRUCT(NoArguments, (), ())

using Speech = Field<std::string, "To be said aloud.">;

// Declares a tool as a function from one struct to another. Parsing, validation and both schemas
// come from the structs. `context` must outlive the catalog.
template <class Context, class Arguments, class Result>
void AddTool(Catalog& catalog, const ToolInfo& info, Context& context,
             Result (*handler)(Context&, Call&, const Arguments&)) {
  static_assert(
      requires(Result result) { result.speech; }, "Every result can be spoken.");
  Json input_schema = SchemaOf<Arguments>();
  input_schema["additionalProperties"] = false;
  catalog.tools.push_back({.info = info,
                           .input_schema = std::move(input_schema),
                           .output_schema = SchemaOf<Result>(),
                           .run = [&context, handler](Call& call, const Json& arguments) {
                             return ToolResult{.structured = ToJson(handler(
                                                   context, call, FromJson<Arguments>(arguments)))};
                           }});
}

}  // namespace kept::mcp
