#include "chores/actions/upkeep/rereading.h"

#include "chores/catalogue/copies.h"
#include "chores/files/conveyor.h"

namespace kept::chores {
namespace {

// No copy goes unread for longer, however big the backup.
constexpr std::chrono::days kLongestUnread{45};
constexpr const char* kMissingCopy = "missing";

struct CopyToRead {
  Copy copy;
  bool is_read = false;
  std::string fault;
};

class Rereader {
 public:
  Rereader(const Workshop& shop, const std::string& household, Catalogue& catalogue,
           const Work& work)
      : shop_(shop),
        household_(household),
        catalogue_(catalogue),
        db_(catalogue.index().db()),
        work_(work),
        list_(shop.manifests.Begin(household)),
        meter_(work, "Reading the backup again") {}

  Reread Run(const CheckScope& scope) {
    const std::int64_t device_bytes_before = DeviceBytesRead();
    const std::int64_t total = LineUp(scope);
    const std::int64_t share = std::max(scope.least_bytes, total / 4);
    meter_.Expect({result_.counts.files, std::min(total, share)});
    std::int64_t taken = 0;
    for (std::int64_t after = 0; after < result_.counts.files;) {
      std::vector<CopyToRead> batch;
      for (Rows rows = db_.Query("SELECT * FROM line WHERE rowid > ? LIMIT 1024", after);
           rows.Next();) {
        const Instant read_at = FromMillis(rows.Integer(3));
        const bool is_read = taken < share || now_ - read_at > kLongestUnread;
        batch.push_back({{rows.Text(0), EncodeHex(rows.Text(1)), rows.Integer(2)}, is_read});
        taken += is_read ? rows.Integer(2) : 0;
        if (!is_read && !result_.counts.rest_read_since)
          result_.counts.rest_read_since = FormatInstant(read_at);
      }
      after += std::ssize(batch);
      readers_.ForEach(batch.size(), [&](std::size_t i) { Look(batch[i]); });
      Record(batch);
    }
    CheckCounts& counts = result_.counts;
    counts.percent_read =
        counts.rest_read_since ? std::min<std::int64_t>(99, taken * 100 / total) : 100;
    counts.device_bytes_read = DeviceBytesRead() - device_bytes_before;
    result_.list = list_.FinishUnlessEmpty();
    return std::move(result_);
  }

 private:
  // Fills the table `line` with the copies in the order of their turn, and gives their bytes.
  std::int64_t LineUp(const CheckScope& scope) {
    db_.RunScript(R"sql(
      DROP TABLE IF EXISTS temp.wanted; DROP TABLE IF EXISTS temp.line;
      CREATE TEMP TABLE wanted (sha256 PRIMARY KEY, path) WITHOUT ROWID;
      CREATE TEMP TABLE line (place, sha256, bytes, read_ms);
      BEGIN)sql");
    if (scope.run)
      db_.Execute(
          "INSERT OR IGNORE INTO wanted SELECT sha256, path FROM versions WHERE +type = 0 AND "
          "since "
          "<= ?1 AND +until > ?1",
          *scope.run);
    if (scope.listed_in) {
      shop_.manifests.ForEach(household_, *scope.listed_in, [&](const Json& entry) {
        if (entry.contains("source_sha256"))
          db_.Execute("INSERT OR IGNORE INTO wanted VALUES (?, ?)",
                      Blob{Packed(TextMember(entry, "source_sha256"))},
                      Blob{GetFileName(entry, "path")});
      });
    }
    // A time that lies ahead was a wrong clock's.
    result_.counts.files = db_.Execute(
        "INSERT INTO line SELECT place, sha256, bytes, iif(fault <> '' OR read_ms > ?1, 0, "
        "read_ms) "
        "AS last FROM copies WHERE ?2 OR sha256 IN (SELECT sha256 FROM wanted) ORDER BY last, "
        "place",
        ToMillis(now_), scope.IsEverything() ? 1 : 0);
    db_.Execute("COMMIT");
    for (Rows rows =
             db_.Query("SELECT path FROM wanted WHERE sha256 NOT IN (SELECT sha256 FROM line)");
         rows.Next(); ++result_.counts.missing)
      list_.Add(result_.problems.Add(rows.Text(0), "this version is no longer kept"));
    Rows rows = db_.Query("SELECT coalesce(sum(bytes), 0) FROM line");
    rows.Next();
    return rows.Integer(0);
  }

  void Look(CopyToRead& one) {
    work_.ThrowIfStopped();
    one.fault = kMissingCopy;
    for (const std::string& place : catalogue_.PlacesNow(one.copy.place)) {
      try {
        FileStatus status{};
        const Fd file = OpenFileBelow(catalogue_.disk().root(), place, status);
        const bool matches =
            status.st_size == one.copy.bytes &&
            (!one.is_read || shop_.disk.HashFromDevice(file.get(), work_) == one.copy.sha256);
        one.fault = matches ? "" : "damaged or changed: its bytes differ";
        if (matches) break;
      } catch (const SystemError& error) {
        if (error.code() != ENOENT && error.code() != ENOTDIR) one.fault = error.what();
      }
    }
    meter_.AddDone({1, one.is_read ? one.copy.bytes : 0});
  }

  void Record(const std::vector<CopyToRead>& batch) {
    const Index& index = catalogue_.index();
    CheckCounts& counts = result_.counts;
    index.Begin();
    for (const CopyToRead& one : batch) {
      counts.older_versions += OlderVersionAt(one.copy.place).empty() ? 0 : 1;
      counts.reread += one.is_read ? 1 : 0;
      if (one.is_read || !one.fault.empty()) NoteRead(index, one.copy.place, now_, one.fault);
      if (one.fault.empty()) {
        counts.intact += one.is_read ? 1 : 0;
        continue;
      }
      ++(one.fault == kMissingCopy ? counts.missing : counts.damaged);
      list_.Add(result_.problems.Add(one.copy.place, one.fault));
    }
    index.Commit();
  }

  const Workshop& shop_;
  const std::string& household_;
  Catalogue& catalogue_;
  Connection& db_;
  const Work& work_;
  const Instant now_ = shop_.clock.Now();
  ManifestWriter list_;
  Meter meter_;
  Reread result_;
  Workers readers_{8};
};

}  // namespace

Reread RereadCopies(const Workshop& shop, const std::string& household, Catalogue& catalogue,
                    const CheckScope& scope, const Work& work) {
  return Rereader(shop, household, catalogue, work).Run(scope);
}

}  // namespace kept::chores
