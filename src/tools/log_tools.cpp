#include "core/text.h"
#include "mcp/typed_tool.h"
#include "tools/call_log.h"
#include "tools/spine.h"

namespace kept {
namespace {

constexpr const char* kGetLog = "get_call_log";
constexpr const char* kClearLog = "clear_call_log";

struct LoggedCall {
  Field<std::int64_t, "Rises with each call."> id;
  Field<std::string, "When it ended."> at;
  Field<std::string, "The tool's name."> tool;
  Field<std::string, "Who called."> by;
  Field<bool, "False for a refusal."> ok;
  Field<double, "How long it took."> duration_ms;
  Field<std::string, "As JSON, with any PIN hidden."> arguments;
  Field<std::string, "As JSON, or the refusal's message."> result;
  Field<bool, "A text was cut at 16 KiB."> truncated;
};
BOOST_DESCRIBE_STRUCT(LoggedCall, (),
                      (id, at, tool, by, ok, duration_ms, arguments, result, truncated))

struct LoggedCalls {
  Field<std::vector<LoggedCall>, "Newest first."> calls;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(LoggedCalls, (), (calls, speech))

LoggedCalls GetLog(CallLog& log, mcp::Call& call, const mcp::NoArguments& /*args*/) {
  LoggedCalls shown;
  for (const CallLog::Entry& entry : log.List(call.caller.household)) {
    shown.calls->push_back({entry.id, FormatInstant(entry.at), entry.tool, entry.by, entry.ok,
                            static_cast<double>(entry.microseconds) / 1000, entry.arguments,
                            entry.result, entry.truncated});
  }
  shown.speech = fmt::format("The log holds {}.", Count(std::ssize(*shown.calls), "call"));
  return shown;
}

LoggedCalls ClearLog(CallLog& log, mcp::Call& call, const mcp::NoArguments& /*args*/) {
  log.Clear(call.caller.household);
  return {.speech = "The log is cleared. Receipts are untouched."};
}

}  // namespace

bool IsLogTool(std::string_view name) { return name == kGetLog || name == kClearLog; }

void AddLogTools(mcp::Catalog& catalog, CallLog& log) {
  AddTool(catalog,
          {.name = kGetLog,
           .title = "Latest calls",
           .description = "List the latest 200 MCP tool calls, with their results.",
           .any_of = {Scope::kAdmin}},
          log, GetLog);
  AddTool(catalog,
          {.name = kClearLog,
           .title = "Clear the log",
           .description = "Forget the logged calls. Receipts stay.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          log, ClearLog);
  AddTopicResource(catalog, topic::kLogs, "The latest calls. It takes the admin scope.", kGetLog);
}

}  // namespace kept
