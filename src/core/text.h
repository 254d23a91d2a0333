#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kept {

using Texts = std::vector<std::string>;

bool IsUtf8(std::string_view bytes);
std::int64_t CountCharacters(std::string_view utf8);

// Lower case, for every script. Bytes that are not UTF-8 stay as they are.
std::string FoldCase(std::string_view text);

std::string_view Trim(std::string_view text);

// The parts between separators, without empty ones.
std::vector<std::string> Split(std::string_view text, char separator);

// At most `max_bytes` of the text, cut between characters and marked with an ellipsis.
std::string Shorten(std::string_view text, std::size_t max_bytes);

bool Contains(const std::vector<std::string>& texts, std::string_view text);

template <class Item>
void Append(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

// "a, b and c". Beyond `most`, "a, b and 3 more".
std::string JoinWords(const std::vector<std::string>& words, std::size_t most);

// Changes only a first letter from a to z. Wording is built from clauses, and capitalised last.
std::string Capitalized(std::string text);

// Control characters as \xNN, so that a name cannot forge a log line or drive a terminal.
std::string Printable(std::string_view text);

// Throws Error(kInvalid), naming `place`, unless it is a finite number and nothing else.
double ParseNumber(std::string_view text, std::string_view place);

// "1 file", "3 files".
std::string Count(std::int64_t count, std::string_view noun);

// "940 bytes", "3.2 MB": decimal units, as on a disk's label.
std::string HumanBytes(std::int64_t bytes);

std::string EncodePercent(std::string_view bytes);
// Throws Error(kInvalid) for a broken escape.
std::string DecodePercent(std::string_view text);

}  // namespace kept
