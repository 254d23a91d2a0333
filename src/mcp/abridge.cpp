#include "mcp/abridge.h"

#include "core/text.h"

namespace kept::mcp {
namespace {

constexpr std::size_t kEnvelopeBytes = 120;
constexpr std::size_t kLongValueBytes = 160;

// Any tool's plans and receipts, after its own spare parts.
constexpr auto kOfPlansAndReceipts =
    Names("actions/*/preview/~", "steps/*/evidence/~", "proof", "proposed_at", "proposed_by",
          "started_at", "recorded_at", "entry", "requested_by", "actions/*/expires_at",
          "actions/*/rule", "planner", "duration_ms", "steps/*/evidence/read_back",
          "steps/*/evidence/disk_id", "steps/*/not_proven", "steps/*/evidence/?");

// In the text each quote is escaped.
bool Fits(const std::string& written, std::size_t max_bytes) {
  if (3 * written.size() + kEnvelopeBytes <= max_bytes) return true;
  const auto escapes = std::ranges::count(written, '"') + std::ranges::count(written, '\\');
  return 2 * written.size() + escapes + kEnvelopeBytes <= max_bytes;
}

bool IsUsual(const Json& value) {
  return value == false || value == 0 || (value.is_array() && value.empty());
}

void GiveUp(Json& value, std::span<const std::string> path) {
  const std::string& step = path.front();
  if (step == "*") {
    for (Json& item : value) GiveUp(item, path.subspan(1));
  } else if (!value.is_object()) {
    return;
  } else if (step == "?" || step == "~") {
    std::erase_if(value.get_ref<Json::object_t&>(), [&](const auto& member) {
      return step == "?" ? IsUsual(member.second)
                         : DumpJson(member.second).size() > kLongValueBytes;
    });
  } else if (path.size() == 1) {
    value.erase(step);
  } else if (value.contains(step)) {
    GiveUp(value.at(step), path.subspan(1));
  }
}

void Loosen(Json& schema, std::span<const std::string> path) {
  const std::string& step = path.front();
  if (step == "*" && schema.contains("items")) return Loosen(schema.at("items"), path.subspan(1));
  if (!schema.contains("properties")) return;
  for (auto& [name, member] : schema.at("properties").items()) {
    if (name == step && path.size() > 1) return Loosen(member, path.subspan(1));
    const bool may_go = name == step || (step == "?" && Member(member, "type") != "string");
    // The web app always asks for detail, and its types go by this mark.
    if (may_go && schema.contains("required") &&
        std::erase(schema.at("required").get_ref<Json::array_t&>(), name) > 0)
      member["$comment"] = "detail";
  }
}

std::vector<Texts> PathsOf(const ToolInfo& tool) {
  std::vector<Texts> paths;
  for (const std::string& path : Split(tool.spare, ' ')) paths.push_back(Split(path, '/'));
  for (const std::string_view path : kOfPlansAndReceipts) paths.push_back(Split(path, '/'));
  return paths;
}

}  // namespace

void Abridge(const ToolInfo& tool, std::size_t max_bytes, Json& result, std::string& written) {
  if (Fits(written, max_bytes)) return;
  const std::size_t whole = written.size();
  result["abridged"] = true;
  const std::size_t marked = DumpJson(result).size();
  for (const Texts& path : PathsOf(tool)) {
    GiveUp(result, path);
    written = DumpJson(result);
    if (Fits(written, max_bytes)) return;
  }
  if (result.contains(tool.long_list)) {
    Json::array_t& list = result.at(tool.long_list).get_ref<Json::array_t&>();
    result["truncated"] = true;
    while (list.size() > 1 && !Fits(written = DumpJson(result), max_bytes))
      list.resize(list.size() - std::max<std::size_t>(1, list.size() / 8));
  }
  if (written.size() == marked && marked > whole) result.erase("abridged");
  written = DumpJson(result);
}

void AllowAbridging(Tool& tool) {
  if (!tool.output_schema.is_object()) return;
  tool.input_schema["properties"]["detail"] = {{"type", "boolean"},
                                               {"description", "Leave nothing out of the result."}};
  Json& members = tool.output_schema["properties"];
  members["abridged"] = {{"type", "boolean"},
                         {"description", "Parts were left out; detail gives them."}};
  if (!tool.info.long_list.empty() && !members.contains("truncated"))
    members["truncated"] = {{"type", "boolean"},
                            {"description", "Its list was cut short; ask for less."}};
  for (const Texts& path : PathsOf(tool.info)) Loosen(tool.output_schema, path);
}

}  // namespace kept::mcp
