#include "ledger/manifests.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <fstream>

#include "core/limits.h"
#include "core/text.h"

namespace kept {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUnfinished = "unfinished";
constexpr std::string_view kSaving = "save the evidence in Kept's data folder";
constexpr std::size_t kBufferBytes = 256 * kKiB;

bool IsDigest(std::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::optional<std::int64_t> ParseCount(const std::string& text) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count < 0) return std::nullopt;
  return count;
}

std::string CursorAt(const Manifest& manifest, std::int64_t offset) {
  return fmt::format("{}:{}:{}", manifest.sha256, manifest.lines, offset);
}

// Empty for a short one, which is as quickly hashed.
std::string StampIfLong(int file) {
  struct stat status {};
  if (fstat(file, &status) < 0 || status.st_size < std::int64_t{4 * kMiB}) return {};
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

}  // namespace

std::string ChecksumLine(std::string_view sha256, std::string_view relative_path) {
  std::string line;
  line.reserve(sha256.size() + relative_path.size() + 8);
  line.append(sha256).append("  ./");
  bool is_escaped = false;
  for (const char c : relative_path) {
    const bool is_awkward = c == '\\' || c == '\n' || c == '\r';
    if (is_awkward) line += '\\';
    line += c == '\n' ? 'n' : (c == '\r' ? 'r' : c);
    is_escaped |= is_awkward;
  }
  line += '\n';
  return is_escaped ? '\\' + line : line;
}

ManifestWriter::ManifestWriter(const Manifests& manifests, const fs::path& folder)
    : manifests_(manifests),
      folder_(OpenFolder(folder)),
      temporary_name_(fmt::format("../{}/{}", kUnfinished, RandomHex(8))),
      file_(CheckCall(openat(folder_.get(), temporary_name_.c_str(),
                             O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                      kSaving)) {}

ManifestWriter::~ManifestWriter() { unlinkat(folder_.get(), temporary_name_.c_str(), 0); }

void ManifestWriter::Add(const Json& entry) { AddLine(DumpJson(entry) + '\n'); }

void ManifestWriter::AddChecksum(std::string_view sha256, std::string_view relative_path) {
  AddLine(ChecksumLine(sha256, relative_path));
}

void ManifestWriter::AddLine(std::string_view line) {
  buffer_ += line;
  ++lines_;
  if (buffer_.size() >= kBufferBytes) Flush();
}

void ManifestWriter::Flush() {
  hasher_.Add(buffer_);
  try {
    WriteAll(file_.get(), buffer_);
  } catch (const SystemError& error) {
    throw SystemError(kSaving, error.code());
  }
  buffer_.clear();
}

Manifest ManifestWriter::Finish() {
  Flush();
  Manifest manifest{.sha256 = hasher_.Finish(), .lines = lines_};
  CheckCall(fsync(file_.get()), kSaving);
  CheckCall(
      renameat(folder_.get(), temporary_name_.c_str(), folder_.get(), manifest.sha256.c_str()),
      kSaving);
  CheckCall(fsync(folder_.get()), kSaving);
  manifests_.NoteWhole(file_.get());
  return manifest;
}

std::optional<Manifest> ManifestWriter::FinishUnlessEmpty() {
  if (lines_ == 0) return std::nullopt;
  return Finish();
}

Manifests::Manifests(fs::path folder) : folder_(std::move(folder)) {
  CreatePrivateFolder(folder_);
  CreatePrivateFolder(folder_ / kUnfinished);
  for (const fs::directory_entry& left : fs::directory_iterator(folder_ / kUnfinished)) {
    fs::remove(left);
  }
}

ManifestWriter Manifests::Begin(const std::string& household) const {
  CreatePrivateFolder(folder_ / household);
  return {*this, folder_ / household};
}

bool Manifests::IsKnownWhole(int file) const {
  const std::scoped_lock lock(mutex_);
  return whole_.contains(StampIfLong(file));
}

void Manifests::NoteWhole(int file) const {
  const std::scoped_lock lock(mutex_);
  if (std::string stamp = StampIfLong(file); !stamp.empty()) whole_.insert(std::move(stamp));
}

fs::path Manifests::CheckedPath(const std::string& household, const std::string& sha256,
                                bool trusts_stamps) const {
  fs::path path = folder_ / household / sha256;
  const Fd file(IsDigest(sha256) ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
  if (!file) throw Error(Fault::kFailed, "The evidence file {} is missing.", sha256).Coded("gone");
  if (trusts_stamps && IsKnownWhole(file.get())) return path;
  Sha256 hasher;
  for (std::string chunk; !(chunk = ReadAll(file.get(), kBufferBytes)).empty();) hasher.Add(chunk);
  if (hasher.Finish() != sha256) {
    throw Error(Fault::kFailed, "The evidence file {} has been altered.", sha256);
  }
  NoteWhole(file.get());
  return path;
}

void Manifests::ForEach(const std::string& household, const Manifest& manifest,
                        const std::function<void(const Json&)>& visit) const {
  std::ifstream file(CheckedPath(household, manifest.sha256));
  std::int64_t lines = 0;
  for (std::string line; std::getline(file, line); ++lines) visit(ParseJson(line));
  if (lines != manifest.lines) {
    throw Error(Fault::kFailed, "The evidence file {} could not be read whole.", manifest.sha256);
  }
}

std::string Manifests::FirstCursor(const Manifest& manifest) { return CursorAt(manifest, 0); }

Page Manifests::ReadPage(const std::string& household, const std::string& cursor,
                         std::int64_t limit) const {
  const std::vector<std::string> parts = Split(cursor, ':');
  const bool well_formed = parts.size() == 3 && IsDigest(parts[0]);
  const auto lines = well_formed ? ParseCount(parts[1]) : std::nullopt;
  const auto offset = well_formed ? ParseCount(parts[2]) : std::nullopt;
  if (!lines || !offset) {
    throw Error(Fault::kInvalid, "That is no cursor.")
        .Hint("Pass a next_cursor exactly as it was given.");
  }
  std::ifstream file(CheckedPath(household, parts[0], true));
  file.seekg(*offset);
  Page page{.entries_total = *lines};
  for (std::string line; std::ssize(*page.entries) < limit && std::getline(file, line);) {
    page.entries->push_back(ParseJson(line));
  }
  if (file.peek() != std::ifstream::traits_type::eof()) {
    page.next_cursor = CursorAt({parts[0], *lines}, file.tellg());
  }
  return page;
}

}  // namespace kept
