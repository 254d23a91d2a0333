#include "chores/files/conveyor.h"

#include <sys/resource.h>

namespace kept::chores {
namespace {

// A file takes about as long as this many more bytes would, so an empty one counts for a little.
std::int64_t WeightOf(const Extent& extent) {
  return extent.bytes + extent.files * std::int64_t{32 * kKiB};
}

}  // namespace

void Meter::Expect(const Extent& total) {
  total_ = WeightOf(total);
  AddPiece(0);
}

void Meter::AddPiece(std::int64_t bytes) {
  const std::scoped_lock lock(mutex_);
  under_way_ += bytes;
  reported_ = std::max(reported_, std::min(done_ + under_way_, total_));
  work_.report({reported_, total_, activity_});
}

void Meter::AddDone(const Extent& done) {
  {
    const std::scoped_lock lock(mutex_);
    done_ += WeightOf(done);
    under_way_ = 0;
  }
  AddPiece(0);
}

// Two batches are open at once, each file with up to three descriptors, beside other work.
std::size_t BatchFiles() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return std::clamp<std::size_t>(limit.rlim_cur / 16, 16, 2048);
}

std::shared_ptr<const Fd> FolderCursor::Of(std::string_view path) {
  std::string folder = SplitPath(path).first;
  if (!folder_ || folder != path_) {
    folder_ =
        std::make_shared<Fd>(creates_ ? CreateBelow(root_, folder) : OpenBelow(root_, folder));
    path_ = std::move(folder);
  }
  return folder_;
}

}  // namespace kept::chores
