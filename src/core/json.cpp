#include "core/json.h"

#include <array>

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
// So printable ASCII is copied straight across, and only other text is left to it.
void AppendText(const std::string& text, std::string& out) {
  // 1 for a byte that stands as it is, 2 for one that takes a backslash, and 0 for the rest.
  static constexpr auto kWidths = [] {
    std::array<std::uint8_t, 256> widths{};
    for (int c = ' '; c <= '~'; ++c) widths[c] = c == '"' || c == '\\' ? 2 : 1;
    return widths;
  }();
  const std::size_t start = out.size();
  out.resize(start + 2 * text.size() + 2, '\\');
  char* last = &out[start];
  *last = '"';
  for (const char c : text) {
    const int width = kWidths[static_cast<unsigned char>(c)];
    if (width == 0) {
      out.replace(start, std::string::npos, LibraryDump(text));
      return;
    }
    last += width;
    *last = c;
  }
  last[1] = '"';
  out.resize(last + 2 - out.data());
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
