#pragma once

// A catalogue as it lies on the disk: numbered files of JSON lines, each named by its own hash.

#include "chores/catalogue/change.h"
#include "chores/files/disk.h"
#include "core/crypto.h"
#include "core/text.h"

namespace kept::chores {

struct PageName {
  std::int64_t number = 0;
  bool is_whole = false;  // it restates everything, so those before it are not read
  std::string sha256;

  static std::optional<PageName> Parse(std::string_view name);
  std::string Text() const;
  bool operator==(const PageName&) const = default;
};

struct PageList {
  std::vector<PageName> pages;  // in order, from the last whole one
  std::int64_t highest = 0;     // of any page that was written, though it may have been lost
};
PageList ListPages(int folder);

// Passes on every line that can be read. False unless the page is as it was written, and follows
// `before`. Throws Error for one from a newer Kept.
bool ReadPage(int folder, const PageName& page, const std::string& before,
              const std::function<void(const Change&)>& visit);

// Calls `visit` for each line of a file. Those too long to be a catalogue's are cut.
void ForEachLine(int file, const std::function<void(std::string_view)>& visit);

// Nothing remains of a page that is not finished, once the scratch folder is next emptied.
class PageWriter {
 public:
  PageWriter(Disk& disk, int scratch, const std::string& before);

  void Add(const Change& change);
  // Flushes the whole disk, so that all which the page claims is durable before the page is there.
  PageName Finish(int folder, PageName name);

 private:
  void WriteOut();

  Disk& disk_;
  const int scratch_;
  const std::string temporary_name_ = "page-" + RandomHex(4);
  const Fd file_;
  std::string buffer_;
  Sha256 hasher_;
};

}  // namespace kept::chores
