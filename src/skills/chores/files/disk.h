#pragma once

#include <span>

#include "chores/files/tree.h"
#include "ledger/action_kind.h"

namespace kept::chores {

// What a file system will not take in a name.
struct NameRules {
  bool ignores_case = false;
  bool like_windows = false;  // no control characters, "*:<>?\| or final dot or space
};

// The seam through which file contents move, so that tests can make a disk fail.
// Safe to share between threads. Failures are SystemErrors.
class Disk {
 public:
  virtual ~Disk() = default;

  // Fewer bytes than asked for means the end of the file.
  virtual std::size_t Read(int file, std::span<char> buffer, std::int64_t offset);
  virtual void Write(int file, std::string_view bytes);
  // Everything written to the file system that holds `fd`.
  virtual void FlushAll(int fd);
  // Has `read` see what the device holds of the file, past the page cache. It may be begun twice.
  virtual void FromDevice(int file, const std::function<void()>& read);

  virtual std::int64_t FreeBytes(int folder);
  // Found by trying names out in a scratch folder.
  virtual NameRules ProbeNames(int scratch_folder);

  using Consume = std::function<void(std::string_view)>;
  // Reads at most a little past `size`, so a file that keeps growing cannot hold it.
  void ForEachPiece(int file, std::int64_t size, const Work& work, const Consume& consume);
  // The same, and gives the file's SHA-256.
  std::string ReadThrough(int file, std::int64_t size, const Work& work,
                          const Consume& consume = {});
  std::string HashFromDevice(int file, const Work& work);
  // Empty for a file that is not there, or cannot be read.
  std::string HashBelow(int root, const std::string& path, const Work& work);
};

// How a folder's file system behaves.
struct Medium {
  bool in_memory = false;
  bool syncs_by_file = false;   // network and FUSE mounts may ignore a file-system-wide sync
  bool forgets_inodes = false;  // FAT and its kin number files afresh each time they are mounted
  std::string read_back;        // the method that FromDevice uses there

  // As StampOf, from what this file system keeps.
  std::string Stamp(const FileStatus& status) const;
};
Medium MediumOf(int folder);

bool IsDiskFull(const SystemError& error);

// Bytes that this process has fetched from storage devices; 0 where the kernel keeps no count.
std::int64_t DeviceBytesRead();

// Waits, a few milliseconds at most, until a further write would give the file a new stamp.
void AwaitNewClockTick(const FileStatus& status);

}  // namespace kept::chores
