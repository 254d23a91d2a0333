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

std::string LibraryDump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The library decodes every string a byte at a time, which would be a third of a tool call's time.
// So printable ASCII is copied in runs, and only other text is left to it.
void AppendText(const std::string& text, std::string& out) {
  const std::size_t start = out.size();
  out += '"';
  const auto needs_care = [](unsigned char c) {
    return c < ' ' || c > '~' || c == '"' || c == '\\';
  };
  for (auto from = text.begin();;) {
    const auto stop = std::find_if(from, text.end(), needs_care);
    out.append(std::to_address(from), static_cast<std::size_t>(stop - from));
    if (stop == text.end()) break;
    if (*stop != '"' && *stop != '\\') {
      out.replace(start, std::string::npos, LibraryDump(text));
      return;
    }
    out += '\\';
    out += *stop;
    from = stop + 1;
  }
  out += '"';
}

void Append(const Json& value, std::string& out) {
  if (value.is_string()) {
    AppendText(value.get_ref<const std::string&>(), out);
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else if (value.is_number_unsigned()) {
    out += fmt::format_int(value.get<std::uint64_t>()).c_str();
  } else if (value.is_number_integer()) {
    out += fmt::format_int(value.get<std::int64_t>()).c_str();
  } else if (value.is_structured()) {
    out += value.is_object() ? '{' : '[';
    for (auto member = value.begin(); member != value.end(); ++member) {
      if (member != value.begin()) out += ',';
      if (value.is_object()) {
        AppendText(member.key(), out);
        out += ':';
      }
      Append(*member, out);
    }
    out += value.is_object() ? '}' : ']';
  } else {
    out += LibraryDump(value);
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
  std::string out;
  Append(value, out);
  return out;
}

const Json& Member(const Json& object, std::string_view key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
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
