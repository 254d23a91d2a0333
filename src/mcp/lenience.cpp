#include "mcp/lenience.h"

#include "core/error.h"
#include "core/text.h"

namespace kept::mcp {
namespace {

bool IsOfType(const Json& value, const std::string& type) {
  return (type == "integer" || type == "number") ? value.is_number()

         : type == "array" ? value.is_array()
                           : type == "object" && value.is_object();
}

Json ValueIn(const std::string& text) {
  try {
    return ParseJson(text);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void Unquote(Json& arguments, const Json& schema) {
  const std::string type = TextMember(schema, "type");
  if (arguments.is_string() && !type.empty() && type != "string") {
    const std::string text(Trim(arguments.get<std::string>()));
    if (Json value = ValueIn(text); IsOfType(value, type)) {
      arguments = std::move(value);
    } else if (TextMember(Member(schema, "items"), "type") == "string" && !text.empty() &&
               text.front() != '[') {
      arguments = Json::array({text});
    }
  }
  if (arguments.is_array()) {
    for (Json& item : arguments) Unquote(item, Member(schema, "items"));
  }
  if (!arguments.is_object()) return;
  for (const auto& [name, member] : arguments.items())
    Unquote(member, Member(Member(schema, "properties"), name));
}

}  // namespace kept::mcp
