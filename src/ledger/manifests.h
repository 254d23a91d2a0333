#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>

#include "core/crypto.h"
#include "core/field.h"
#include "core/json.h"
#include "core/posix.h"

namespace kept {

// A list too long for a receipt, kept in a file that is named by its hash.
struct Manifest {
  std::string sha256;
  std::int64_t lines = 0;
  // No file holds it. Its action can list it again, which an export has it do.
  std::optional<bool> derived;
};
BOOST_DESCRIBE_STRUCT(Manifest, (), (sha256, lines, derived))

// A line for `sha256sum -c`.
std::string ChecksumLine(std::string_view sha256, std::string_view relative_path);
using ListedFile = std::function<void(std::string_view sha256, std::string_view relative_path)>;

inline constexpr std::int64_t kFirstPageEntries = 50;

struct Page {
  Field<std::vector<Json>, "The entries on this page."> entries;
  Field<std::int64_t, "How many there are on all pages."> entries_total;
  Field<std::optional<std::string>, "Pass to get_page for the next page."> next_cursor;
};
BOOST_DESCRIBE_STRUCT(Page, (), (entries, entries_total, next_cursor))

class Manifests;

// Streams a manifest to disk. Nothing remains of one that is not finished.
class ManifestWriter {
 public:
  ManifestWriter(const Manifests& manifests, const std::filesystem::path& folder);
  ~ManifestWriter();

  void Add(const Json& entry);
  // The caller adds them in bytewise order of `relative_path`.
  void AddChecksum(std::string_view sha256, std::string_view relative_path);
  std::int64_t lines() const { return lines_; }

  // Durable on return.
  Manifest Finish();
  // `sha256sum -c` rejects an empty list, so an empty one is left out.
  std::optional<Manifest> FinishUnlessEmpty();

 private:
  void AddLine(std::string_view line);
  void Flush();

  const Manifests& manifests_;
  Fd folder_;
  std::string temporary_name_;
  Fd file_;
  std::string buffer_;
  Sha256 hasher_;
  std::int64_t lines_ = 0;
};

// Each household's manifests. Reading one that is missing or altered throws Error(kFailed).
// Safe to share between threads.
class Manifests {
 public:
  // Removes what a crash left unfinished.
  explicit Manifests(std::filesystem::path folder);

  ManifestWriter Begin(const std::string& household) const;

  // Checks the whole file before the first call of `visit`.
  void ForEach(const std::string& household, const Manifest& manifest,
               const std::function<void(const Json&)>& visit) const;

  static std::string FirstCursor(const Manifest& manifest);
  Page ReadPage(const std::string& household, const std::string& cursor, std::int64_t limit) const;

  // Its path, once its bytes are seen to match their hash.
  std::filesystem::path CheckedPath(const std::string& household, const std::string& sha256,
                                    bool trusts_stamps = false) const;

 private:
  friend class ManifestWriter;
  // A long one is hashed once, and again only when its file has been touched.
  bool IsKnownWhole(int file) const;
  void NoteWhole(int file) const;

  std::filesystem::path folder_;
  mutable std::mutex mutex_;
  mutable std::set<std::string> whole_;
};

}  // namespace kept
