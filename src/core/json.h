#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "core/error.h"

namespace kept {

using Json = nlohmann::json;

// Throws Error(kInvalid) for text that is not JSON or is nested deeper than kMaxJsonDepth.
Json ParseJson(std::string_view text);

// Compact JSON. Bytes that are not UTF-8 become U+FFFD, so the result is always valid.
std::string DumpJson(const Json& value);

// The member, or null when `object` has none or is no object.
const Json& Member(const Json& object, std::string_view key);

// The first item, or null when `list` has none or is no list.
const Json& FirstOf(const Json& list);
// The member's text, or "" when it is missing or no string.
std::string TextMember(const Json& object, std::string_view key);

// What every edge adds to an error's message: its code, its place if it has one, and its words.
Json DetailsOf(const Error& error);

// File names are bytes. One that is not UTF-8 is also stored exactly, under "<key>_base64".
void PutFileName(Json& object, const std::string& key, std::string_view name);
std::string GetFileName(const Json& object, const std::string& key);

}  // namespace kept
