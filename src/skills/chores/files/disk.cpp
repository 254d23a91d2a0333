#include "chores/files/disk.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr std::size_t kPieceBytes = 512 * kKiB;
constexpr std::size_t kBlockBytes = 4 * kKiB;

// One for each thread, aligned as O_DIRECT needs.
std::span<char> PieceBuffer() {
  struct alignas(kBlockBytes) Piece {
    std::array<char, kPieceBytes> bytes;
  };
  thread_local const std::unique_ptr<Piece> kPiece = std::make_unique_for_overwrite<Piece>();
  return kPiece->bytes;
}

// Whole blocks, and one byte at least beyond what is left, so that the end shows in the same read.
std::size_t PieceSizeFor(std::int64_t left) {
  const auto wanted = static_cast<std::size_t>(std::clamp<std::int64_t>(left, 0, kPieceBytes));
  return std::min(kPieceBytes, (wanted / kBlockBytes + 1) * kBlockBytes);
}

bool TakesName(int folder, const char* name) {
  if (!Fd(openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600))) {
    if (errno == EINVAL || errno == ENOENT || errno == EILSEQ || errno == EPERM) return false;
    throw SystemError("write to the backup");
  }
  unlinkat(folder, name, 0);
  return true;
}

}  // namespace

std::size_t Disk::Read(int file, std::span<char> buffer, std::int64_t offset) {
  const ssize_t got = TEMP_FAILURE_RETRY(pread(file, buffer.data(), buffer.size(), offset));
  return static_cast<std::size_t>(CheckCall(got, "read the file"));
}

void Disk::Write(int file, std::string_view bytes) { WriteAll(file, bytes); }

void Disk::FlushAll(int fd) { CheckCall(syncfs(fd), "flush the disk"); }

void Disk::FromDevice(int file, const std::function<void()>& read) {
  if (fcntl(file, F_SETFL, O_DIRECT) == 0) {
    try {
      return read();
    } catch (const SystemError& error) {
      // Some file systems take the flag and then refuse the read.
      if (error.code() != EINVAL) throw;
      fcntl(file, F_SETFL, 0);
    }
  }
  // Only clean pages can be dropped. Read-only media have nothing to sync, and may say so.
  if (fsync(file) < 0 && errno != EINVAL && errno != EROFS) throw SystemError("flush the file");
  posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
  read();
}

void Disk::ForEachPiece(int file, std::int64_t size, const Work& work, const Consume& consume) {
  for (std::int64_t offset = 0; offset <= size;) {
    work.ThrowIfStopped();
    const std::span<char> buffer = PieceBuffer().first(PieceSizeFor(size - offset));
    const std::string_view piece(buffer.data(), Read(file, buffer, offset));
    consume(piece);
    offset += std::ssize(piece);
    if (piece.empty() || (offset == size && piece.size() < buffer.size())) break;
  }
}

std::string Disk::ReadThrough(int file, std::int64_t size, const Work& work,
                              const Consume& consume) {
  Sha256 hasher;
  ForEachPiece(file, size, work, [&](std::string_view piece) {
    hasher.Add(piece);
    if (consume) consume(piece);
  });
  return hasher.Finish();
}

std::string Disk::HashFromDevice(int file, const Work& work) {
  std::string sha256;
  FromDevice(file, [&] { sha256 = ReadThrough(file, StatusOf(file).st_size, work); });
  return sha256;
}

std::string Disk::HashBelow(int root, const std::string& path, const Work& work) {
  try {
    FileStatus status{};
    return HashFromDevice(OpenFileBelow(root, path, status).get(), work);
  } catch (const SystemError&) {
    return {};
  }
}

NameRules Disk::ProbeNames(int scratch_folder) {
  const Fd probe(
      CheckCall(openat(scratch_folder, "case", O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600),
                "write to the backup"));
  const NameRules rules{.ignores_case = StatusIn(scratch_folder, "CASE").has_value(),
                        .like_windows = !TakesName(scratch_folder, "a:b?")};
  unlinkat(scratch_folder, "case", 0);
  return rules;
}

Medium MediumOf(int folder) {
  struct statfs info {};
  CheckCall(fstatfs(folder, &info), "look at the disk");
  const auto is = [&](std::initializer_list<std::uint32_t> types) {
    return std::ranges::count(types, static_cast<std::uint32_t>(info.f_type)) > 0;
  };
  Medium medium{.in_memory = is({TMPFS_MAGIC, RAMFS_MAGIC}),
                .syncs_by_file = is({FUSE_SUPER_MAGIC, NFS_SUPER_MAGIC, CIFS_SUPER_MAGIC,
                                     SMB2_SUPER_MAGIC, SMB_SUPER_MAGIC, V9FS_MAGIC}),
                .forgets_inodes = is({MSDOS_SUPER_MAGIC, EXFAT_SUPER_MAGIC})};
  medium.read_back = medium.in_memory
                         ? "from memory, as this file system has no device"
                         : fmt::format("{}, then O_DIRECT (or with the page cache dropped)",
                                       medium.syncs_by_file ? "fsync" : "syncfs");
  return medium;
}

std::string Medium::Stamp(const FileStatus& status) const {
  return forgets_inodes ? fmt::format("{:x}.{:x}", status.st_size, ModifiedNs(status))
                        : StampOf(status);
}

std::int64_t Disk::FreeBytes(int folder) {
  struct statvfs info {};
  CheckCall(fstatvfs(folder, &info), "look at the disk");
  // Some FUSE mounts report no size at all.
  if (info.f_blocks == 0) return std::int64_t{1} << 50U;
  return static_cast<std::int64_t>(info.f_bavail * info.f_frsize);
}

bool IsDiskFull(const SystemError& error) {
  return error.code() == ENOSPC || error.code() == EDQUOT;
}

std::int64_t DeviceBytesRead() {
  std::ifstream counters("/proc/self/io");
  std::int64_t value = 0;
  for (std::string name; counters >> name >> value;) {
    if (name == "read_bytes:") return value;
  }
  return 0;
}

void AwaitNewClockTick(const FileStatus& status) {
  using namespace std::chrono;
  const auto since_epoch = [](const timespec& time) {
    return seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
  };
  // Before Linux 6.13, file times move only with the coarse clock, every 1 to 10 ms.
  while (true) {
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    if (std::abs(status.st_ctim.tv_sec - now.tv_sec) > 1) return;
    const auto ahead = since_epoch(status.st_ctim) - since_epoch(now);
    if (ahead < 0ns || ahead > 20ms) return;
    std::this_thread::sleep_for(1ms);
  }
}

}  // namespace kept::chores
