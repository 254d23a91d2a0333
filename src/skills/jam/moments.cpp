#include "jam/moments.h"

#include "core/crypto.h"
#include "core/posix.h"

namespace kept::jam {
namespace {

bool HoldsMoment(const std::filesystem::path& file, const Moment& moment) {
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(file));
  return moment.bytes == size && moment.sha256 == Sha256Hex(ReadFile(file, size));
}

}  // namespace

std::vector<std::filesystem::path> CopiesOf(const std::filesystem::path& folder,
                                            const Moment& moment) {
  std::vector<std::filesystem::path> copies;
  if (!std::filesystem::exists(folder)) return copies;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_regular_file() &&
        (entry.path().filename() == moment.name || HoldsMoment(entry.path(), moment)))
      copies.push_back(entry.path());
  }
  return copies;
}

std::optional<std::filesystem::path> FileOf(const std::filesystem::path& folder,
                                            const Moment& moment) {
  if (std::filesystem::exists(folder / moment.name)) return folder / moment.name;
  const auto copies = CopiesOf(folder, moment);
  return copies.empty() ? std::nullopt : std::optional(copies.front());
}

}  // namespace kept::jam
