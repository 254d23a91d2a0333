#pragma once

// A whole Kept in a temporary folder, with a clock and a disk that a test controls.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>

#include "app/app.h"

namespace kept::testing {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class SettableClock final : public Clock {
 public:
  Instant Now() const override { return now_; }
  void Set(Instant now) { now_ = now; }
  void Advance(std::chrono::milliseconds by) { now_ = now_.load() + by; }

 private:
  std::atomic<Instant> now_ = Clock().Now();
};

// The real disk, until a test sets a fault. Set them only while no work is under way.
class FaultyDisk final : public chores::Disk {
 public:
  std::size_t Read(int file, std::span<char> buffer, std::int64_t offset) override;
  void Write(int file, std::string_view bytes) override;
  void FlushAll(int fd) override;
  void FromDevice(int file, const std::function<void()>& read) override;
  chores::NameRules ProbeNames(int scratch_folder) override;

  std::string unreadable_name;  // reading a file of this name gives EIO
  int write_error = 0;
  bool flush_fails = false;
  bool writes_zeros = false;
  bool read_back_fails = false;
  std::optional<chores::NameRules> name_rules;
};

using Files = std::map<std::string, std::string>;

void WriteFiles(const fs::path& root, const Files& files);
// Every regular file below `root`, leaving out a backup's own folder.
Files ReadFiles(const fs::path& root);

// The message of the Error that `work` throws; "" when it throws none.
std::string ErrorOf(const std::function<void()>& work);

class KeptTest : public ::testing::Test {
 protected:
  KeptTest();
  ~KeptTest() override;

  // Ends the app cleanly, and opens its data folder again.
  void Restart();
  Caller Owner(std::string_view household = kHomeHousehold);
  // Runs a tool as the owner's shell, which waits for the work. Throws Error.
  Json Call(const std::string& tool, const Json& arguments = Json::object(),
            std::string_view household = kHomeHousehold);

  fs::path root_;
  SettableClock clock_;
  FaultyDisk disk_;
  std::optional<App> app_;
};

}  // namespace kept::testing
