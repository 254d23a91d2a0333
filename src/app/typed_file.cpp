#include "app/typed_file.h"

#include "core/limits.h"
#include "core/posix.h"
#include "core/text.h"

namespace kept {

std::string ReadTypedFile(const std::string& path, std::size_t max_bytes) {
  std::string text;
  try {
    text = path == "-" ? ReadAll(fileno(stdin), max_bytes) : ReadFile(path, max_bytes);
  } catch (const SystemError& error) {
    throw Error(Fault::kInvalid, "{}", error.what());
  }
  if (text.size() > max_bytes)
    throw Error(Fault::kInvalid, "The file is over the limit of {} MiB.", max_bytes / kMiB)
        .Coded("too_many");
  if (!IsUtf8(text) || text.find('\0') != std::string::npos)
    throw Error(Fault::kInvalid, "The file is not UTF-8, as JSON must be. Save it as UTF-8.");
  return text;
}

}  // namespace kept
