#include "chores/files/stager.h"

#include <fcntl.h>
#include <unistd.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include <cstring>

#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr std::int64_t kLargeFile = 256 * kKiB;
constexpr std::int64_t kRoomLeftFree = 192 * kKiB;
// Its last block, and its line in a catalogue.
constexpr std::int64_t kRoomForEachFile = 5 * kKiB;
constexpr std::string_view kWritingCopy = "write the copy";

int OpenUnnamed(int folder) { return openat(folder, ".", O_RDWR | O_TMPFILE | O_CLOEXEC, 0600); }

int GiveName(int unnamed_file, int folder, const std::string& name) {
  const std::string path = "/proc/self/fd/" + std::to_string(unnamed_file);
  return linkat(AT_FDCWD, path.c_str(), folder, name.c_str(), AT_SYMLINK_FOLLOW);
}

bool TakesUnnamedFiles(int scratch) {
  const Fd probe(OpenUnnamed(scratch));
  return probe && GiveName(probe.get(), scratch, "probe") == 0 &&
         unlinkat(scratch, "probe", 0) == 0;
}

bool IsAllZeros(std::string_view bytes) {
  return bytes.front() == 0 && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
}

// A second SHA-256 would take longer than a fast disk does. Against a disk's faults, which are no
// forgery, 128 bits of XXH3 are as sure.
class Checksum {
 public:
  Checksum() { XXH3_128bits_reset(&state_); }
  void Add(std::string_view bytes) { XXH3_128bits_update(&state_, bytes.data(), bytes.size()); }
  std::array<std::uint64_t, 2> Value() const {
    const XXH128_hash_t value = XXH3_128bits_digest(&state_);
    return {value.low64, value.high64};
  }

 private:
  XXH3_state_t state_{};
};

}  // namespace

void WriteWithHoles(Disk& disk, int file, std::string_view piece) {
  constexpr std::size_t kHoleBytes = 32 * kKiB;
  for (std::size_t at = 0; at < piece.size(); at += kHoleBytes) {
    const std::string_view part = piece.substr(at, kHoleBytes);
    if (IsAllZeros(part)) {
      CheckCall(lseek(file, std::ssize(part), SEEK_CUR), kWritingCopy);
    } else {
      disk.Write(file, part);
    }
  }
}

Stager::Stager(Disk& disk, const Work& work, int scratch,
               std::function<void(std::int64_t)> on_piece)
    : disk_(disk),
      work_(work),
      scratch_(scratch),
      on_piece_(std::move(on_piece)),
      medium_(MediumOf(scratch)),
      takes_unnamed_files_(TakesUnnamedFiles(scratch)),
      name_prefix_(RandomHex(4) + "-") {
  MeasureRoom();
}

void Stager::MeasureRoom() { room_ = disk_.FreeBytes(scratch_) - kRoomLeftFree; }

void Stager::TakeRoom(std::int64_t bytes) {
  const std::int64_t wanted = bytes + kRoomForEachFile;
  for (std::int64_t room = room_; room >= wanted;) {
    if (room_.compare_exchange_weak(room, room - wanted)) return;
  }
  throw SystemError("make room for the file", ENOSPC);
}

std::string Stager::Write(Staged& staged, int folder, int source, const FileStatus& status) {
  const std::int64_t size = status.st_size;
  const bool is_large = size >= kLargeFile;
  const bool has_holes = is_large && status.st_blocks * 512 < size;
  TakeRoom(has_holes ? status.st_blocks * 512 : size);
  // Making and then changing a name would be a third of the work for a small file.
  if (!is_large && takes_unnamed_files_) {
    staged.file = Fd(CheckCall(OpenUnnamed(folder), kWritingCopy));
  } else {
    staged.name = name_prefix_ + std::to_string(next_name_++);
    staged.file = Fd(CheckCall(
        openat(scratch_, staged.name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
        kWritingCopy));
  }
  const int copy = staged.file.get();
  staged.bytes = 0;
  Checksum written;

  std::string sha256 = disk_.ReadThrough(source, size, work_, [&](std::string_view piece) {
    if (has_holes) {
      WriteWithHoles(disk_, copy, piece);
    } else {
      disk_.Write(copy, piece);
    }
    written.Add(piece);
    staged.bytes += std::ssize(piece);
    if (is_large && on_piece_) on_piece_(std::ssize(piece));
  });
  staged.checksum = written.Value();
  if (has_holes) CheckCall(ftruncate(copy, staged.bytes), kWritingCopy);
  if (medium_.syncs_by_file) {
    CheckCall(fsync(copy), "flush the copy");
  } else if (is_large) {
    // Sets the device writing while the next file is hashed.
    sync_file_range(copy, 0, 0, SYNC_FILE_RANGE_WRITE);
  }
  KeepTimesAndMode(copy, status);
  return sha256;
}

bool Stager::Link(Staged& staged, int root, const std::string& path, const std::string& sha256) {
  const auto [folder, name] = SplitPath(path);
  staged.name = name_prefix_ + std::to_string(next_name_++);
  try {
    CheckCall(linkat(OpenBelow(root, folder).get(), name.c_str(), scratch_, staged.name.c_str(), 0),
              "link the copy");
    FileStatus status{};
    staged.file = OpenRegularFile(scratch_, staged.name, status);
    if (disk_.HashFromDevice(staged.file.get(), work_) == sha256) return true;
    Discard(staged);
  } catch (const SystemError&) {
    Discard(staged);
  }
  return false;
}

bool Stager::ReadsBack(const Staged& staged) const {
  if (!staged.checksum) return true;
  const int copy = staged.file.get();
  Checksum read;
  disk_.FromDevice(copy, [&] {
    read = {};
    disk_.ForEachPiece(copy, staged.bytes, work_, std::bind_front(&Checksum::Add, &read));
  });
  // Nobody is about to open it, and the next copy can use the memory.
  if (staged.bytes >= kLargeFile) posix_fadvise(copy, 0, 0, POSIX_FADV_DONTNEED);
  return read.Value() == staged.checksum;
}

bool Stager::TakeName(Staged& staged, int folder, const std::string& name) const {
  if (!staged.name.empty()) {
    if (!RenameUnlessTaken(scratch_, staged.name, folder, name)) return false;
    staged.name.clear();
    return true;
  }
  if (GiveName(staged.file.get(), folder, name) == 0) return true;
  if (errno == EEXIST) return false;
  throw SystemError("name the copy");
}

void Stager::Discard(Staged& staged) const {
  if (!staged.name.empty()) unlinkat(scratch_, staged.name.c_str(), 0);
  staged = {};
}

}  // namespace kept::chores
