#include "chores/catalogue/catalogue.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "chores/catalogue/history.h"
#include "chores/catalogue/take_up.h"
#include "chores/self/off_site_copy.h"

namespace kept::chores {
namespace {

// Of the disk that an index was taken up from, which an earlier Kept may still be writing.
constexpr const char* kHeadNote = "head";

bool IsAmong(const std::vector<PageName>& some, const std::vector<PageName>& all) {
  return std::ranges::includes(all, some, {}, &PageName::Text, &PageName::Text);
}

}  // namespace

std::filesystem::path Catalogue::FileOf(const Workshop& shop, const BackupSet& set) {
  const std::string key = set.destination + "\n" + set.marker;
  return std::filesystem::path(shop.folders.data_folder()) / kIndexFolder /
         (Sha256Hex(key).substr(0, 24) + (set.IsOffSite() ? kOffSiteIndexEnding : ".db"));
}

Catalogue::Catalogue(const Workshop& shop, const BackupSet& set)
    : set_(set), index_(FileOf(shop, set), set.IsOffSite()) {}

Catalogue Catalogue::Remembered(const Workshop& shop, const BackupSet& set) { return {shop, set}; }

Catalogue Catalogue::Open(const Workshop& shop, const std::string& household, const BackupSet& set,
                          const Work& work) {
  if (set.IsOffSite()) {
    if (!set.receipt_id.empty()) RegainOffSiteIndex(shop, household, set, work);
    return Remembered(shop, set);
  }
  return OnDisk(shop, set,
                Destination::Open(shop, household, set.destination, set.reach, set.marker), work);
}

Catalogue Catalogue::OnDisk(const Workshop& shop, const BackupSet& set, Destination disk,
                            const Work& work) {
  Catalogue catalogue(shop, set);
  catalogue.disk_.emplace(std::move(disk));
  catalogue.CatchUp(shop, work);
  catalogue.ReadJournal();
  return catalogue;
}

PageList Catalogue::PagesOnDisk() const {
  const Fd folder = disk().OwnFolder(kCatalogueFolder);
  return folder ? ListPages(folder.get()) : PageList{};
}

bool Catalogue::IsCurrent(const std::vector<PageName>& known, const PageList& found) const {
  if (!known.empty()) return IsAmong(found.pages, known);
  return found.pages.empty() && index_.Note(kHeadNote) == Sha256Hex(disk().Head());
}

void Catalogue::CatchUp(const Workshop& shop, const Work& work) {
  std::vector<PageName> known = index_.Pages();
  PageList found = PagesOnDisk();
  if (!IsCurrent(known, found)) {
    // Another thread may be at the same work, for longer than SQLite would wait.
    const std::string lock_path = FileOf(shop, set_).string() + ".lock";
    const Fd lock(CheckCall(open(lock_path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
                            "lock the backup's index"));
    flock(lock.get(), LOCK_EX);
    index_.Begin();
    known = index_.Pages();
    found = PagesOnDisk();
    if (!IsCurrent(known, found)) {
      const bool goes_on = !known.empty() && known.size() < found.pages.size() &&
                           std::equal(known.begin(), known.end(), found.pages.begin());
      if (!goes_on) index_.Clear();
      if (found.pages.empty()) {
        TakeUp(shop, set_, disk(), index_, work);
        index_.SetNote(kHeadNote, Sha256Hex(disk().Head()));
      }
      ReadPages(found, goes_on ? known.size() : 0, work);
      known = found.pages;
    }
    index_.Commit();
  }
  lacks_pages_ = known != found.pages;
}

void Catalogue::ReadPages(const PageList& found, std::size_t from, const Work& work) {
  const Fd folder = disk().OwnFolder(kCatalogueFolder);
  const auto newest = [&] { return NewestRun(index_).value_or(Run{}).run; };
  std::optional<RunNumber> doubted;
  for (std::size_t i = from; i < found.pages.size(); ++i) {
    work.report({static_cast<std::int64_t>(i), std::ssize(found.pages), "Reading the catalogue"});
    const RunNumber before = newest();
    const auto apply = [&](const Change& change) {
      work.ThrowIfStopped();
      index_.Apply(change);
    };
    if (!ReadPage(folder.get(), found.pages[i], i == 0 ? "" : found.pages[i - 1].Text(), apply))
      doubted = doubted.value_or(before);
    index_.AddPage(found.pages[i]);
  }
  if (!found.pages.empty() && found.highest > found.pages.back().number)
    doubted = doubted.value_or(newest());
  if (!doubted) return;
  index_.DoubtFrom(*doubted);
  index_.SetNote(kUnwrittenNote, true);
}

// It is named for the page that will record its moves, so one that outlives that is never read.
std::string Catalogue::JournalName() const {
  const std::vector<PageName> pages = index_.Pages();
  return fmt::format("moving-{}.jsonl", pages.empty() ? 1 : pages.back().number + 1);
}

void Catalogue::ReadJournal() {
  const Fd folder = disk().OwnFolder(kCatalogueFolder);
  const std::string name = JournalName();
  if (!folder || !StatusIn(folder.get(), name)) return;
  FileStatus status{};
  ForEachLine(OpenRegularFile(folder.get(), name, status).get(), [&](std::string_view line) {
    const auto change = ChangeIn(line);
    const Moved* moved = change ? std::get_if<Moved>(&*change) : nullptr;
    if (moved == nullptr) return;
    journal_.push_back(*moved);
    announced_.emplace(moved->from, moved->to);
  });
}

Texts Catalogue::PlacesNow(const std::string& place) const {
  constexpr std::size_t kMostPlaces = 8;
  Texts places = {place};
  for (std::size_t i = 0; i < places.size() && i < kMostPlaces && !announced_.empty(); ++i) {
    const std::string last = places[i];
    for (std::string from = last; !from.empty(); from = SplitPath(from).first) {
      for (auto [move, end] = announced_.equal_range(from); move != end; ++move)
        places.push_back(move->second + last.substr(from.size()));
    }
  }
  std::ranges::reverse(places);
  return places;
}

bool Catalogue::IsSoundOnDisk(Disk& disk, const Work& work) {
  const std::vector<PageName> pages = index_.Pages();
  const Fd folder = disk_->OwnFolder(kCatalogueFolder);
  const auto is_sound = [&](const PageName& page) {
    return disk.HashBelow(folder.get(), page.Text(), work) == page.sha256;
  };
  const bool is_damaged = lacks_pages_ || !std::ranges::all_of(pages, is_sound);
  index_.SetNote(kPagesDamagedNote, is_damaged);
  // An earlier Kept wrote none, and its disk restores without one.
  if (pages.empty()) return NewestRun(index_).value_or(Run{}).doubted != true;
  return !is_damaged && index_.Note(kUnwrittenNote) != true;
}

void DiscardDamagedIndexes(const Workshop& shop) {
  const auto folder = std::filesystem::path(shop.folders.data_folder()) / kIndexFolder;
  for (const auto& entry : std::vector(std::filesystem::directory_iterator(folder), {})) {
    if (entry.path().extension() == ".db") Index::DiscardIfDamaged(entry);
  }
}

}  // namespace kept::chores
