#include "support.h"

#include <fstream>

#include "app/requests.h"
#include "core/binding.h"

namespace kept::testing {

std::size_t FaultyDisk::Read(int file, std::span<char> buffer, std::int64_t offset) {
  if (fs::read_symlink(fmt::format("/proc/self/fd/{}", file)).filename() == unreadable_name) {
    throw SystemError("read the file", EIO);
  }
  return Disk::Read(file, buffer, offset);
}

void FaultyDisk::Write(int file, std::string_view bytes) {
  if (write_error != 0) {
    Disk::Write(file, bytes.substr(0, bytes.size() / 2));
    throw SystemError("write", write_error);
  }
  Disk::Write(file, writes_zeros ? std::string(bytes.size(), '\0') : std::string(bytes));
}

void FaultyDisk::FlushAll(int fd) {
  if (flush_fails) throw SystemError("flush the disk", EIO);
  Disk::FlushAll(fd);
}

void FaultyDisk::FromDevice(int file, const std::function<void()>& read) {
  if (read_back_fails) throw SystemError("read the file", EIO);
  Disk::FromDevice(file, read);
}

chores::NameRules FaultyDisk::ProbeNames(int scratch_folder) {
  return name_rules ? *name_rules : Disk::ProbeNames(scratch_folder);
}

void WriteFiles(const fs::path& root, const Files& files) {
  fs::create_directories(root);
  for (const auto& [path, bytes] : files) {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path, std::ios::binary) << bytes;
  }
}

Files ReadFiles(const fs::path& root) {
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    const std::string path = entry.path().lexically_relative(root);
    if (entry.is_regular_file() && !path.starts_with(".kept/")) {
      files[path] = ReadFile(entry.path(), kMiB);
    }
  }
  return files;
}

std::string ErrorOf(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

KeptTest::KeptTest() : root_(fs::canonical(fs::temp_directory_path()) / NewId("kept")) {
  Restart();
}

KeptTest::~KeptTest() {
  app_.reset();
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void KeptTest::Restart() {
  app_.reset();
  app_.emplace(DataFolderLock::TryTake(PrepareDataFolder(root_ / "data")).value(),
               mcp::ServerOptions{},
               World{.clock = clock_, .disk = disk_, .check_every = std::chrono::milliseconds(20)});
}

Caller KeptTest::Owner(std::string_view household) {
  return OwnersShell(app_->households().Get(std::string(household)));
}

Json KeptTest::Call(const std::string& tool, const Json& arguments, std::string_view household) {
  Json whole = arguments;
  whole["detail"] = true;
  return Perform(
      *app_,
      {std::string(ToolRequest::kName), std::string(household), ToJson(ToolRequest{tool, whole})},
      {});
}

}  // namespace kept::testing
