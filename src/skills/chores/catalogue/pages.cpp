#include "chores/catalogue/pages.h"

#include <fcntl.h>
#include <unistd.h>

#include <charconv>

#include "core/limits.h"

namespace kept::chores {
namespace {

constexpr int kPageFormat = 1;
constexpr std::size_t kLongestLine = 4 * kMiB;
// It shows that the last page is missing, which nothing else could.
constexpr const char* kNewestFile = "newest";
constexpr std::string_view kWritingPage = "write the catalogue";

std::int64_t NewestNoted(int folder) {
  try {
    FileStatus status{};
    const Fd file = OpenRegularFile(folder, kNewestFile, status);
    return PageName::Parse(Trim(ReadAll(file.get(), kKiB))).value_or(PageName{}).number;
  } catch (const SystemError&) {
    return 0;
  }
}

// The page is what counts, so this may fail or be lost.
void NoteNewest(int folder, const PageName& page) {
  const Fd file(openat(folder, kNewestFile, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  const std::string line = fmt::format("{:<100}\n", page.Text());
  [[maybe_unused]] const ssize_t written = write(file.get(), line.data(), line.size());
}

}  // namespace

std::optional<PageName> PageName::Parse(std::string_view name) {
  const Texts parts = Split(name, '.');
  if (parts.size() < 3) return std::nullopt;
  PageName page{.is_whole = parts.size() == 4, .sha256 = parts[parts.size() - 2]};
  std::from_chars(parts[0].data(), parts[0].data() + parts[0].size(), page.number);
  const bool is_one = page.number > 0 && page.number < kStillThere && page.sha256.size() == 64 &&
                      page.Text() == name;
  return is_one ? std::optional(page) : std::nullopt;
}

std::string PageName::Text() const {
  return fmt::format("{:08}.{}{}.jsonl", number, is_whole ? "whole." : "", sha256);
}

PageList ListPages(int folder) {
  PageList list{.highest = NewestNoted(folder)};
  for (const Entry& entry : ListFolder(folder)) {
    const auto page = PageName::Parse(entry.name);
    if (!page) continue;
    if (page->is_whole) list.pages.clear();
    list.pages.push_back(*page);
    list.highest = std::max(list.highest, page->number);
  }
  return list;
}

void ForEachLine(int file, const std::function<void(std::string_view)>& visit) {
  std::string rest;
  for (std::string piece; !(piece = ReadAll(file, 256 * kKiB)).empty();) {
    rest += piece;
    std::size_t from = 0;
    for (std::size_t end = 0; (end = rest.find('\n', from)) != std::string::npos; from = end + 1)
      visit(std::string_view(rest).substr(from, end + 1 - from));
    rest.erase(0, from);
    if (rest.size() > kLongestLine) visit(std::exchange(rest, {}));
  }
  if (!rest.empty()) visit(rest);
}

bool ReadPage(int folder, const PageName& page, const std::string& before,
              const std::function<void(const Change&)>& visit) {
  Sha256 hasher;
  std::optional<Json> heading;
  bool is_sound = true;
  try {
    FileStatus status{};
    ForEachLine(OpenRegularFile(folder, page.Text(), status).get(), [&](std::string_view line) {
      hasher.Add(line);
      if (!heading) {
        heading = line.size() < kKiB ? Json::parse(line, nullptr, false) : Json();
      } else if (const auto change = ChangeIn(line)) {
        visit(*change);
      } else {
        is_sound = false;
      }
    });
  } catch (const SystemError&) {
    return false;
  }
  if (!heading || hasher.Finish() != page.sha256) return false;
  if (Member(*heading, "format") > kPageFormat)
    throw Error(Fault::kInvalid,
                "That backup was written by a newer Kept. Upgrade Kept to open it.");
  return is_sound && TextMember(*heading, "before") == (page.is_whole ? "" : before);
}

PageWriter::PageWriter(Disk& disk, int scratch, const std::string& before)
    : disk_(disk),
      scratch_(scratch),
      file_(CheckCall(
          openat(scratch, temporary_name_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
          kWritingPage)),
      buffer_(DumpJson({{"format", kPageFormat}, {"before", before}}) + '\n') {}

void PageWriter::Add(const Change& change) {
  buffer_ += LineOf(change);
  if (buffer_.size() >= 256 * kKiB) WriteOut();
}

void PageWriter::WriteOut() {
  hasher_.Add(buffer_);
  disk_.Write(file_.get(), std::exchange(buffer_, {}));
}

PageName PageWriter::Finish(int folder, PageName name) {
  WriteOut();
  name.sha256 = hasher_.Finish();
  disk_.FlushAll(folder);
  CheckCall(fsync(file_.get()), kWritingPage);
  if (disk_.HashFromDevice(file_.get(), {}) != name.sha256)
    throw Error(Fault::kFailed, "The backup disk gave back other bytes than were written to it.");
  CheckCall(renameat(scratch_, temporary_name_.c_str(), folder, name.Text().c_str()), kWritingPage);
  CheckCall(fsync(folder), kWritingPage);
  NoteNewest(folder, name);
  return name;
}

}  // namespace kept::chores
