#include "chores/actions/restore/restorer.h"

#include <fcntl.h>
#include <unistd.h>

#include <climits>

#include "chores/catalogue/catalogue.h"
#include "chores/catalogue/copies.h"
#include "chores/offsite/fetching.h"

namespace kept::chores {
namespace {

struct Returning {
  Want want;
  std::shared_ptr<const Fd> folder;
  Texts places;

  std::string name;  // that it is to take
  Landing landing = Landing::kRestored;
  bool is_settled = false;
  std::string stamp;
  Staged staged;

  std::int64_t Bytes() const { return want.version.bytes; }
};

// Where copies are read from.
struct Stock {
  int root = -1;
  std::function<Texts(const std::string& sha256)> places;
};

bool IsLinkTo(int folder, const std::string& name, const std::string& target) {
  std::string found(PATH_MAX, '\0');
  const ssize_t size = readlinkat(folder, name.c_str(), found.data(), found.size());
  return size >= 0 && found.substr(0, static_cast<std::size_t>(size)) == target;
}

class Restorer {
 public:
  Restorer(const Workshop& shop, const RestoreOrder& order, Wants& wants,
           const std::function<void(const Landed&)>& tell, const Work& work)
      : shop_(shop),
        order_(order),
        wants_(wants),
        tell_(tell),
        work_(work),
        meter_(work, order.activity),
        stager_(shop.disk, work, order.scratch, std::bind_front(&Meter::AddPiece, &meter_)) {}

  void Run() {
    meter_.Expect(wants_.Files());
    wants_.ForEach(EntryType::kFolder, false, std::bind_front(&Restorer::MakeFolder, this));
    for (const bool other_names : {false, true}) {
      is_of_other_names_ = other_names;
      TryEachBackup();
      wants_.ForEach(EntryType::kFile, other_names, [&](const Want& want) {
        Fail(want, want.reason.empty() ? "no backup at hand has a copy of it" : want.reason);
      });
    }
    wants_.ForEach(EntryType::kLink, false, std::bind_front(&Restorer::MakeLink, this));
    // Last, and the innermost first, since a folder may be read-only and each new name changes its
    // time.
    std::ranges::reverse(made_folders_);
    for (const auto& [path, status] : made_folders_)
      KeepTimesAndMode(OpenBelow(order_.root, path).get(), status);
    stager_.Flush();
  }

 private:
  bool IsAnyWanted() {
    try {
      wants_.ForEach(EntryType::kFile, is_of_other_names_, [](const Want&) { throw Stopped(); });
      return false;
    } catch (const Stopped&) {
      return true;
    }
  }

  void TryEachBackup() {
    std::vector<BackupSet> backups = order_.backups;
    std::ranges::stable_partition(backups, std::not_fn(&BackupSet::IsOffSite));
    bool has_looked = false;
    for (const BackupSet& set : backups) {
      if (!IsAnyWanted()) return;
      std::optional<Catalogue> catalogue;
      try {
        catalogue.emplace(Catalogue::Open(shop_, order_.household, set, work_));
      } catch (const Error&) {
        continue;  // its disk is away
      }
      if (set.IsOffSite()) {
        // What is there already need not be fetched.
        if (!std::exchange(has_looked, true)) Pass({});
        FromOffSite(*catalogue);
        continue;
      }
      has_looked = true;
      Pass({catalogue->disk().root(), [&](const std::string& sha256) {
              Texts places;
              for (const std::string& place : PlacesOf(catalogue->index(), sha256))
                Append(places, catalogue->PlacesNow(place));
              return places;
            }});
    }
    if (!has_looked) Pass({});
  }

  void FromOffSite(const Catalogue& catalogue) {
    const bool is_the_first = catalogue.set().id == order_.backups.front().id;
    Fetcher fetcher(shop_, order_.household, catalogue, is_the_first ? order_.run : 0, work_);
    wants_.ForEach(EntryType::kFile, is_of_other_names_, [&](const Want& want) {
      if (want.other_name.empty()) fetcher.Add(want.version.sha256);
    });
    std::string trouble = "the off-site copy is damaged or missing";
    try {
      fetcher.FetchInto(order_.scratch, [this](std::int64_t bytes) { meter_.AddPiece(bytes / 2); });
    } catch (const Error& error) {
      // What arrived before that is still put back.
      trouble = error.what();
    }
    is_from_scratch_ = true;
    Pass({order_.scratch, [](const std::string& sha256) { return Texts{sha256}; }});
    is_from_scratch_ = false;
    wants_.ForEach(EntryType::kFile, is_of_other_names_, [&](Want& want) {
      want.reason = trouble;
      if (fetcher.Has(want.version.sha256)) wants_.Postpone(want);
    });
  }

  void Pass(const Stock& stock) {
    Conveyor<Returning> conveyor(
        stager_, meter_,
        {.stage = [&](Returning& item) { Stage(item, stock.root); },
         .place = std::bind_front(&Restorer::Place, this),
         .fail = [](Returning& item, const SystemError& error) { Refuse(item, error.what()); },
         .record = std::bind_front(&Restorer::Record, this)});
    wants_.ForEach(EntryType::kFile, is_of_other_names_, [&](Want& want) {
      work_.ThrowIfStopped();
      Returning item{.want = std::move(want)};
      if (stock.places) item.places = stock.places(item.want.version.sha256);
      try {
        item.folder = folders_.Of(item.want.to);
      } catch (const SystemError& error) {
        Refuse(item, error.what());
      }
      conveyor.Add(std::move(item));
    });
    conveyor.Drain();
  }

  static void Refuse(Returning& item, std::string reason) {
    item.landing = Landing::kFailed;
    item.want.reason = std::move(reason);
    item.is_settled = true;
  }

  bool IsAsWanted(Returning& item) const {
    const Version& wanted = item.want.version;
    if (!wanted.IsFile()) return IsLinkTo(item.folder->get(), item.name, wanted.target);
    try {
      FileStatus status{};
      const Fd file = OpenRegularFile(item.folder->get(), item.name, status);
      item.stamp = StampOf(status);
      return status.st_size == wanted.bytes &&
             shop_.disk.HashFromDevice(file.get(), work_) == wanted.sha256;
    } catch (const SystemError&) {
      return false;
    }
  }

  // Settles it if it is there already.
  void ChooseName(Returning& item) const {
    const std::string own = SplitPath(item.want.to).second;
    const std::string folder = AsFolder(SplitPath(item.want.to).first);
    for (int n = 0;; ++n) {
      item.name = n == 0 ? own : RestoredName(own, n);
      if (n > 0 && wants_.Has(folder + item.name)) continue;
      item.landing = n == 0 ? Landing::kRestored : Landing::kBeside;
      if (!StatusIn(item.folder->get(), item.name)) return;
      item.is_settled = IsAsWanted(item);
      if (item.is_settled && n == 0) item.landing = Landing::kAlreadyThere;
      if (item.is_settled) return;
      if (!order_.replaced_into.empty()) {
        item.landing = Landing::kReplaced;
        return;
      }
      if (item.want.is_exact) return Refuse(item, "another file has just taken that name");
    }
  }

  void Stage(Returning& item, int stock) {
    work_.ThrowIfStopped();
    if (!item.is_settled) ChooseName(item);
    if (item.is_settled) return;
    const Version& wanted = item.want.version;
    if (!item.want.other_name.empty() &&
        stager_.Link(item.staged, order_.root, item.want.other_name, wanted.sha256))
      return;
    for (const std::string& place : item.places) {
      item.want.reason = "its copy in the backup is damaged or missing";
      try {
        FileStatus status{};
        const Fd copy = OpenFileBelow(stock, place, status);
        if (wanted.mode >= 0) status = StatusWith(status, wanted.modified_ns, wanted.mode);
        if (status.st_size == wanted.bytes &&
            stager_.Write(item.staged, item.folder->get(), copy.get(), status) == wanted.sha256)
          return;
      } catch (const SystemError& error) {
        // No other copy would fare better.
        if (IsDiskFull(error) || error.code() == EFBIG || error.code() == EROFS) throw;
        if (error.code() != ENOENT) item.want.reason = error.what();
      }
      stager_.Discard(item.staged);
    }
  }

  void SetAside(const std::string& path) const {
    const auto [folder, name] = SplitPath(path);
    const Fd from = OpenBelow(order_.root, folder);
    const Fd to = CreateBelow(order_.root, order_.replaced_into + "/" + folder);
    for (int n = 1; !RenameUnlessTaken(from.get(), name, to.get(),
                                       n == 1 ? name : WithSuffix(name, fmt::format(" ({})", n)));)
      ++n;
  }

  void Place(Returning& item) {
    if (!stager_.ReadsBack(item.staged))
      return Refuse(item, "it read back differently from what was written");
    if (item.landing == Landing::kReplaced) SetAside(item.want.to);
    if (!stager_.TakeName(item.staged, item.folder->get(), item.name))
      return Refuse(item, "another file has just taken that name");
    item.stamp = StampOf(StatusOf(item.staged.file.get()));
    item.staged.file.Close();
    item.is_settled = true;
  }

  void Tell(const Returning& item) {
    if (item.landing == Landing::kFailed) return Fail(item.want, item.want.reason);
    const std::string folder = SplitPath(item.want.to).first;
    const std::string path = folder.empty() ? item.name : folder + "/" + item.name;
    wants_.Settle(item.want, path);
    tell_({item.landing, path, item.want.version, item.stamp});
  }

  void Record(std::span<Returning> items) {
    for (const Returning& item : items) {
      if (!item.is_settled) {
        wants_.Postpone(item.want);
        continue;
      }
      Tell(item);
      const std::string& sha256 = item.want.version.sha256;
      if (is_from_scratch_ && !wants_.IsWanted(sha256)) unlinkat(order_.scratch, sha256.c_str(), 0);
    }
  }

  void Fail(const Want& want, const std::string& reason) {
    wants_.Settle(want, "");
    tell_({Landing::kFailed, want.to, want.version, "", reason});
  }

  void MakeFolder(const Want& want) {
    work_.ThrowIfStopped();
    const std::string path = WithoutSlash(want.to);
    try {
      const auto existing = StatusBelow(order_.root, path);
      if (existing && S_ISDIR(existing->st_mode)) return;
      if (existing && !order_.replaced_into.empty()) SetAside(path);
      // What was private is so from the start.
      CheckCall(mkdirat(folders_.Of(path)->get(), SplitPath(path).second.c_str(),
                        static_cast<mode_t>(want.version.mode) | S_IRWXU),
                "create the folder");
      made_folders_.emplace_back(path, StatusWith({}, want.version.modified_ns, want.version.mode));
    } catch (const SystemError& error) {
      Fail(want, error.what());
    }
  }

  void MakeLink(const Want& want) {
    Returning item{.want = want};
    try {
      item.folder = folders_.Of(want.to);
      ChooseName(item);
      if (item.landing == Landing::kReplaced) SetAside(want.to);
      if (!item.is_settled)
        CheckCall(symlinkat(want.version.target.c_str(), item.folder->get(), item.name.c_str()),
                  "make the link");
    } catch (const SystemError& error) {
      Refuse(item, error.what());
    }
    Tell(item);
  }

  const Workshop& shop_;
  const RestoreOrder& order_;
  Wants& wants_;
  const std::function<void(const Landed&)>& tell_;
  const Work& work_;
  Meter meter_;
  Stager stager_;
  FolderCursor folders_{order_.root, true};
  std::vector<std::pair<std::string, FileStatus>> made_folders_;
  bool is_of_other_names_ = false;
  bool is_from_scratch_ = false;
};

}  // namespace

std::string RestoredName(std::string_view name, int n) {
  return WithSuffix(name, n == 1 ? " (restored)" : fmt::format(" (restored {})", n));
}

void RunRestore(const Workshop& shop, const RestoreOrder& order, Wants& wants,
                const std::function<void(const Landed&)>& tell, const Work& work) {
  Restorer(shop, order, wants, tell, work).Run();
}

}  // namespace kept::chores
