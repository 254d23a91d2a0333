#pragma once

#include <string>

namespace kept {

// A JSON file that a person named on the command line; "-" is standard input. Throws
// Error(kInvalid).
std::string ReadTypedFile(const std::string& path, std::size_t max_bytes);

}  // namespace kept
