#pragma once

#include "core/binding.h"
#include "mcp/catalog.h"
#include "mcp/speech.h"

namespace kept::mcp {

struct NoArguments {};
BOOST_DESCRIBE_STRUCT(NoArguments, (), ())

template <class Context, class Arguments, class Result>
using Handler = Result (*)(Context&, Call&, const Arguments&);

// Every result leaves through here, so none of a simulated household can pass for real.
template <class Result>
Json LabelledJson(const Caller& caller, Result result) {
  bool is_labelled = false;
  if constexpr (requires { result.speech.is_labelled; }) is_labelled = result.speech.is_labelled;
  *result.speech = Labelled(caller.is_simulated && !is_labelled, std::move(*result.speech));
  binding::ForEachMember<Result>([&](auto member) {
    auto& held = result.*member.pointer;
    if constexpr (std::same_as<decltype(held), SimulatedFlag&>) held = caller.is_simulated;
  });
  return ToJson(result);
}

// Declares a tool as a function from one struct to another. Parsing, validation and both schemas
// come from the structs. `context` must outlive the catalog.
template <class Context, class Arguments, class Result>
Tool& AddTool(Catalog& catalog, const ToolInfo& info, Context& context,
              Handler<Context, Arguments, Result> handler) {
  Json input_schema = SchemaOf<Arguments>();
  input_schema["additionalProperties"] = false;
  return catalog.tools.emplace_back(
      Tool{.info = info,
           .input_schema = std::move(input_schema),
           .output_schema = SchemaOf<Result>(Direction::kOut),
           .run =
               [&context, handler](Call& call, const Json& arguments) {
                 return ToolResult{
                     .structured = LabelledJson(
                         call.caller, handler(context, call, FromJson<Arguments>(arguments)))};
               },
           .handler = reinterpret_cast<void (*)()>(handler),
           .context = const_cast<std::remove_const_t<Context>*>(&context)});
}

template <class Context, class Arguments, class Result>
const Tool& ToolOf(const Catalog& catalog, Handler<Context, Arguments, Result> handler) {
  return catalog.ToolWith(reinterpret_cast<void (*)()>(handler));
}

// Calls a tool from C++, by its function. It is allowed, checked and observed as a client's call
// is.
template <class Context, class Arguments, class Result>
Result Use(const Catalog& catalog, Call& call, Handler<Context, Arguments, Result> handler,
           const std::type_identity_t<Arguments>& arguments) {
  const Tool& tool = ToolOf(catalog, handler);
  const Json shown = ToJson(arguments);
  Result result;
  catalog.Observed(tool.info, call.caller, shown, true, [&] {
    FromJson<Arguments>(shown);
    result = handler(*static_cast<Context*>(tool.context), call, arguments);
    return DumpJson(ToJson(result));
  });
  return result;
}

}  // namespace kept::mcp
