#pragma once

#include "chores/files/disk.h"
#include "chores/files/problems.h"
#include "core/workers.h"

namespace kept::chores {

// What an execution says that it left under a name.
struct PlacedFile {
  std::string path;    // below the root
  std::string sha256;  // empty when the file could not be read
  std::string stamp;   // of the file that had that hash
};

// The fresh look behind every file chore's verdict. At the first look, a file whose stamp shows it
// to be the very one that was hashed a moment ago passes; any other, and every file at a later
// look, is read from the device.
class FileChecker {
 public:
  struct Options {
    Look look = Look::kAgain;
    std::int64_t total = 0;
  };

  FileChecker(int root, Disk& disk, const Work& work, const Manifests& manifests,
              const std::string& household, Options options);

  void Check(PlacedFile file);
  // For a fault that the caller saw itself.
  void Report(std::string_view path, std::string_view reason);

  // Proven when there was no problem. The caller adds the words.
  Finding Finish();
  const Problems& problems() const { return problems_; }

 private:
  struct Pending {
    PlacedFile file;
    std::string fault;
    bool missing = false;
  };

  bool IsUntouched(const PlacedFile& file);
  void Reread(Pending& pending) const;
  void Drain();

  const int root_;
  Disk& disk_;
  const Work& work_;
  const Options options_;
  const Medium medium_ = MediumOf(root_);
  ManifestWriter problem_list_;
  Problems problems_;
  std::vector<Pending> pending_;
  std::string open_path_;
  Fd open_folder_;
  const std::int64_t device_bytes_before_ = DeviceBytesRead();
  std::int64_t files_ = 0;
  std::int64_t reread_ = 0;
  std::int64_t damaged_ = 0;
  std::int64_t missing_ = 0;
  Workers readers_;
};

}  // namespace kept::chores
