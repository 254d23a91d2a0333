#include "chores/offsite/fetching.h"

#include <fcntl.h>
#include <unistd.h>

#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"
#include "chores/files/stager.h"

namespace kept::chores {
namespace {

// Each start of restic takes a second or so, and a folder is one stream.
constexpr std::size_t kMostFetchedAlone = 5;
constexpr int kRounds = 3;

}  // namespace

Fetcher::Fetcher(const Workshop& shop, std::string household, const Catalogue& catalogue,
                 RunNumber run, const Work& work)
    : shop_(shop),
      household_(std::move(household)),
      catalogue_(catalogue),
      run_(run),
      work_(work),
      runs_(AllRuns(catalogue.index())) {
  db_.RunScript(R"sql(
    CREATE TABLE far (sha256, round, snapshot, path, bytes, PRIMARY KEY (sha256, round)) WITHOUT ROWID;
    CREATE INDEX far_by_size ON far (bytes);
    BEGIN)sql");
}

// A run that was not whole may have caught the file as it changed, so there are others to fall back
// on.
Texts Fetcher::SnapshotsWith(const Version& version) const {
  Texts snapshots;
  const auto offer = [&](RunNumber number, bool is_enough_to_be_there) {
    const auto run = std::ranges::lower_bound(runs_, number, {}, &Run::run);
    const bool holds_it = run != runs_.end() && run->run == number && number >= version.since &&
                          number < version.until && run->snapshot && run->thinned != true &&
                          (is_enough_to_be_there || run->ending == RunEnding::kWhole);
    if (holds_it && !Contains(snapshots, *run->snapshot)) snapshots.push_back(*run->snapshot);
    return holds_it;
  };
  offer(run_, false);
  for (RunNumber number = std::min(version.until - 1, runs_.back().run);
       number >= version.since && !offer(number, false);)
    --number;
  offer(version.since, true);
  return snapshots;
}

void Fetcher::Add(const std::string& sha256) {
  int round = 0;
  for (const std::string& place : Has(sha256) ? Texts() : PlacesOf(catalogue_.index(), sha256)) {
    const auto version =
        VersionAt(catalogue_.index(), place.substr(place.find('/') + 1), std::stoll(place));
    for (const std::string& snapshot : version ? SnapshotsWith(*version) : Texts()) {
      if (round < kRounds)
        db_.Execute("INSERT INTO far VALUES (?, ?, ?, ?, ?)", sha256, round++, snapshot,
                    Blob{version->path}, version->bytes);
    }
  }
}

bool Fetcher::Has(const std::string& sha256) {
  return db_.Query("SELECT 1 FROM far WHERE sha256 = ?", sha256).Next();
}

void Fetcher::FetchInto(int folder, const std::function<void(std::int64_t)>& on_piece) {
  std::exception_ptr trouble;
  for (int round = 0; round < kRounds; ++round) {
    Texts snapshots;
    for (Rows rows = db_.Query("SELECT DISTINCT snapshot FROM far WHERE round = ?", round);
         rows.Next();)
      snapshots.push_back(rows.Text(0));
    for (const std::string& snapshot : snapshots) {
      try {
        FetchFrom(Repository::Of(shop_, household_, catalogue_.set(), work_), round, snapshot,
                  folder, on_piece);
      } catch (const Error& error) {
        if (error.code() != "repository_damaged" && error.code() != "failed") throw;
        if (!trouble) trouble = std::current_exception();
      }
    }
  }
  if (trouble) std::rethrow_exception(trouble);
}

void Fetcher::FetchFrom(const Repository& repository, int round, const std::string& snapshot,
                        int folder, const std::function<void(std::int64_t)>& on_piece) {
  // By content, so that no name has to survive the journey.
  const auto take = [&](const NextPiece& next) {
    constexpr const char* kArriving = "arriving";
    const Fd file(CheckCall(
        openat(folder, kArriving, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600),
        "write the file"));
    Sha256 hasher;
    std::int64_t size = 0;
    for (std::string_view piece; !(piece = next()).empty(); size += std::ssize(piece)) {
      hasher.Add(piece);
      WriteWithHoles(shop_.disk, file.get(), piece);
      on_piece(std::ssize(piece));
    }
    CheckCall(ftruncate(file.get(), size), "write the file");
    const std::string sha256 = hasher.Finish();
    if (db_.Execute("DELETE FROM far WHERE sha256 = ?", sha256) > 0)
      CheckCall(renameat(folder, kArriving, folder, sha256.c_str()), "write the file");
  };
  Texts paths;
  std::string last;
  for (Rows rows = db_.Query("SELECT path FROM far WHERE round = ? AND snapshot = ? ORDER BY path",
                             round, snapshot);
       rows.Next();) {
    last = rows.Text(0);
    if (paths.size() <= kMostFetchedAlone) paths.push_back(last);
  }
  if (paths.size() <= kMostFetchedAlone) {
    for (const std::string& path : paths) repository.ReadFile(snapshot, path, take);
    return;
  }
  const std::string shared(last.begin(), std::ranges::mismatch(last, paths.front()).in1);
  repository.ReadFolder(snapshot, SplitPath(shared).first,
                        [&](std::int64_t bytes, const NextPiece& next) {
                          if (db_.Query("SELECT 1 FROM far WHERE bytes = ?", bytes).Next())
                            take(next);
                        });
}

}  // namespace kept::chores
