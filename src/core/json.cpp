#include "core/json.h"

#include "core/crypto.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace kept {
namespace {

// The parser's own depth callback makes wide arrays of objects quadratic, so count brackets first.
void RequireShallow(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > kMaxJsonDepth) {
      throw Error(Fault::kInvalid, "The JSON is nested deeper than {} levels.", kMaxJsonDepth);
    }
  }
}

}  // namespace

Json ParseJson(std::string_view text) {
  RequireShallow(text);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    // The library's message quotes the input, which may hold a secret.
    const auto breaks = std::ranges::count(text.substr(0, error.byte - 1), '\n');
    const bool has_lines = Trim(text).find('\n') != std::string_view::npos;
    throw Error(Fault::kInvalid, "That is not valid UTF-8 JSON: it goes wrong at byte {}{}.",
                error.byte, has_lines ? fmt::format(", on line {}", breaks + 1) : "");
  } catch (const Json::out_of_range&) {
    throw Error(Fault::kInvalid, "The JSON holds a number that is too large.");
  }
}

std::string DumpJson(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json DetailsOf(const Error& error) {
  Json details = {{"code", error.code()}, {"words", error.words()}};
  if (!error.place().empty()) details["place"] = error.place();
  return details;
}

const Json& Member(const Json& object, std::string_view key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

const Json& FirstOf(const Json& list) {
  static const Json kNothing;
  return list.is_array() && !list.empty() ? list.front() : kNothing;
}

std::string TextMember(const Json& object, std::string_view key) {
  const Json& member = Member(object, key);
  return member.is_string() ? member.get<std::string>() : std::string();
}

void PutFileName(Json& object, const std::string& key, std::string_view name) {
  object[key] = name;
  if (!IsUtf8(name)) object[key + "_base64"] = EncodeBase64(name);
}

std::string GetFileName(const Json& object, const std::string& key) {
  const std::string exact = TextMember(object, key + "_base64");
  return exact.empty() ? TextMember(object, key) : DecodeBase64(exact).value_or("");
}

}  // namespace kept
