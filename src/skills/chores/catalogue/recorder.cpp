#include <fcntl.h>
#include <unistd.h>

#include "chores/catalogue/catalogue.h"
#include "chores/catalogue/copies.h"

namespace kept::chores {

Recorder::Recorder(Catalogue& catalogue, Disk& disk)
    : catalogue_(catalogue),
      disk_(disk),
      scratch_(catalogue.disk().ClaimScratch()),
      folder_(catalogue.disk().PrepareCatalogue()),
      restates_(catalogue.lacks_pages_ || catalogue.index().Note(kUnwrittenNote) == true ||
                catalogue.index().Note(kPagesDamagedNote) == true) {
  catalogue_.index().Begin();
  try {
    DistrustFaulty(catalogue_.index());
    for (const Moved& moved : catalogue_.journal_) {
      if (catalogue_.disk().HasMoved(moved)) Note(moved);
    }
    if (restates_ || !catalogue_.journal_.empty()) Commit();
  } catch (...) {
    catalogue_.index().db().RollBackIfOpen();
    EmptyFolder(scratch_.get());
    throw;
  }
  catalogue_.journal_.clear();
  catalogue_.announced_.clear();
}

Recorder::~Recorder() {
  catalogue_.index().db().RollBackIfOpen();
  EmptyFolder(scratch_.get());
}

std::string Recorder::LastPage() const {
  const std::vector<PageName> pages = catalogue_.index().Pages();
  return pages.empty() ? "" : pages.back().Text();
}

void Recorder::Announce(const std::vector<Moved>& moves) {
  if (moves.empty()) return;
  // A kill may have left part of a line.
  std::string lines = "\n";
  for (const Moved& moved : moves) lines += LineOf(moved);
  constexpr std::string_view kDoing = "write the catalogue";
  const auto held = Hold();
  const std::string name = catalogue_.JournalName();
  const Fd journal(CheckCall(openat(folder_.get(), name.c_str(),
                                    O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600),
                             kDoing));
  WriteAll(journal.get(), lines);
  CheckCall(fsync(journal.get()), kDoing);
  CheckCall(fsync(folder_.get()), kDoing);
}

void Recorder::Note(const Change& change) {
  const auto held = Hold();
  catalogue_.index().Apply(change);
  if (restates_) return;
  if (!page_) page_.emplace(disk_, scratch(), LastPage());
  page_->Add(change);
}

void Recorder::Commit() {
  const auto held = Hold();
  Index& index = catalogue_.index();
  const std::string journal = catalogue_.JournalName();
  if (restates_) {
    page_.emplace(disk_, scratch(), "");
    index.Restate([this](const Change& change) { page_->Add(change); });
    for (const char* note : {kUnwrittenNote, kPagesDamagedNote}) index.SetNote(note, false);
  }
  if (page_) {
    const std::int64_t last = std::max(ListPages(folder_.get()).highest,
                                       PageName::Parse(LastPage()).value_or(PageName{}).number);
    index.AddPage(page_->Finish(folder_.get(), {last + 1, restates_}));
  }
  index.Commit();
  unlinkat(folder_.get(), journal.c_str(), 0);
  page_.reset();
  restates_ = catalogue_.lacks_pages_ = false;
  index.Begin();
}

}  // namespace kept::chores
