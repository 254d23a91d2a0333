#pragma once

#include <filesystem>
#include <optional>

#include "core/posix.h"

namespace kept {

// `chosen` if it is not empty, else KEPT_DATA, else the XDG data folder. It is created, private to
// its owner, when it does not exist.
std::filesystem::path PrepareDataFolder(const std::string& chosen);

// Held by the one process that may open a data folder's database. The kernel releases it when that
// process ends, however it does.
class DataFolderLock {
 public:
  // Nothing while another process has it.
  static std::optional<DataFolderLock> TryTake(const std::filesystem::path& folder);

  const std::filesystem::path& folder() const { return folder_; }

 private:
  DataFolderLock(std::filesystem::path folder, Fd file)
      : folder_(std::move(folder)), file_(std::move(file)) {}

  std::filesystem::path folder_;
  Fd file_;
};

}  // namespace kept
