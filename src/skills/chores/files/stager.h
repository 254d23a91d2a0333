#pragma once

#include <atomic>

#include "chores/files/disk.h"

namespace kept::chores {

// A file that is written, and has yet to take its name.
struct Staged {
  Fd file;
  std::string name;  // in the scratch folder; it may have none
  std::int64_t bytes = 0;
  std::optional<std::array<std::uint64_t, 2>> checksum;  // of what was written, if anything was

  explicit operator bool() const { return static_cast<bool>(file); }
};

// The steps of a copy, in the order that makes it worth signing: write a temporary file, flush,
// read back from the device, and only then take the real name. Different files may be worked on at
// once. Failures are SystemErrors. Whoever owns the scratch folder empties it afterwards.
class Stager {
 public:
  // `on_piece` is told the size of each piece of a large file as it is written.
  Stager(Disk& disk, const Work& work, int scratch,
         std::function<void(std::int64_t)> on_piece = {});

  // Copies `source`, which has this status, for a name in `folder`, and returns the hash of what it
  // read. Holes stay holes.
  std::string Write(Staged& staged, int folder, int source, const FileStatus& status);
  // Another name for a file that is there already, which it reads. False where the disk has no such
  // thing, or the file has other contents.
  bool Link(Staged& staged, int root, const std::string& path, const std::string& sha256);

  void Flush() const { disk_.FlushAll(scratch_); }
  // Whether the device holds what Write gave it.
  bool ReadsBack(const Staged& staged) const;
  // False when the name is taken. The file stays open.
  bool TakeName(Staged& staged, int folder, const std::string& name) const;
  void Discard(Staged& staged) const;

  // Files are refused once they would take the last of the room, which records of them need.
  void MeasureRoom();
  const Medium& medium() const { return medium_; }

 private:
  void TakeRoom(std::int64_t bytes);

  Disk& disk_;
  const Work& work_;
  const int scratch_;
  const std::function<void(std::int64_t)> on_piece_;
  const Medium medium_;
  const bool takes_unnamed_files_;
  const std::string name_prefix_;
  std::atomic<std::uint64_t> next_name_ = 0;
  std::atomic<std::int64_t> room_ = 0;
};

// Writes a piece of a file, leaving holes where it is all zeros. The file's length is set
// afterwards.
void WriteWithHoles(Disk& disk, int file, std::string_view piece);

}  // namespace kept::chores
