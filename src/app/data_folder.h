#pragma once

#include <filesystem>
#include <optional>

#include "core/clock.h"
#include "core/posix.h"

namespace kept {

// `chosen` if it is not empty, else KEPT_DATA, else the XDG data folder. It is created, private to
// its owner, when it does not exist.
std::filesystem::path PrepareDataFolder(const std::string& chosen);

inline constexpr const char* kDatabaseFile = "kept.db";

// Whether Kept has ever started there, which its key shows even when its database is gone.
bool HasBeenUsed(const std::filesystem::path& data_folder);
Instant WhenWritten(const std::filesystem::path& file);
// Its path. Throws Error, saying how to recover, if it is damaged: that must never pass for a new
// one.
std::filesystem::path SoundDatabaseIn(const std::filesystem::path& data_folder);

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
