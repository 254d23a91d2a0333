// From what was asked to the backup, the day and the files that are meant.

#include <list>
#include <ranges>

#include "chores/actions/restore/restore_day.h"
#include "chores/actions/restore/restore_search.h"
#include "chores/catalogue/history.h"
#include "chores/offsite/off_sites.h"
#include "chores/standing.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

// Up to this many files that fit some words are offered each alone, and more together.
constexpr std::size_t kMostOfferedAlone = 10;

struct RestoreArgs {
  Field<std::optional<std::string>, "Words of its name or path.", 1, kMaxPathLength> name;
  Field<std::optional<std::string>, "All of it, or where to look.", 1, kMaxPathLength> folder;
  std::optional<bool> everything;
  std::optional<std::string> date;
  std::optional<std::string> as_of;
  std::optional<bool> older;
  Field<std::optional<std::string>, "Search only this backup.", 1, kMaxPathLength> backup_dir;
  Field<std::optional<std::string>, "Instead of its own folder.", 1, kMaxPathLength> to_dir;
  std::optional<bool> replace;
  // As get_backups gives them.
  std::optional<std::int64_t> backup_id;
  std::optional<RunNumber> run;
  Field<std::optional<Texts>, "Entries' ids.", 1, 2000> picks;
};
BOOST_DESCRIBE_STRUCT(RestoreArgs, (),
                      (name, folder, everything, date, as_of, older, backup_dir, to_dir, replace,
                       backup_id, run, picks))

class Chooser {
 public:
  Chooser(const Workshop& shop, const StepRequest& request)
      : shop_(shop),
        request_(request),
        args_(FromJson<RestoreArgs>(request.args, request.place)),
        manner_{request.household, request.reach, args_.replace.value_or(false)},
        zone_(shop.ZoneOf(request.household)) {
    if (args_.date) date_ = ParseDate(*args_.date, binding::PlaceOf(request.place, "date"));
    if (const auto text = args_.as_of ? args_.as_of : args_.date)
      limit_ = EndOf(*text, zone_, binding::PlaceOf(request.place, "as_of"));
    if (*args_.to_dir) to_dir_ = FolderToRestoreInto(shop, request, **args_.to_dir);
    if (*args_.folder) folder_ = Resolve(**args_.folder);
  }

  std::vector<Draft> Drafts() {
    const std::string name(Trim(args_.name->value_or("")));
    if (name.empty() && !date_ && !folder_ && !args_.backup_id && args_.everything != true)
      throw Error(Fault::kInvalid,
                  "Say what to restore: give a name, a date, a folder or everything.");
    OpenBackups();
    if (*args_.picks) return {Picked(catalogues_.front())};
    if (name.empty() && (folder_ || args_.backup_id || args_.everything == true)) return {Whole()};
    return Named(name);
  }

 private:
  std::string Resolve(const std::string& path) const {
    return shop_.folders.Resolve(request_.household, path, request_.reach);
  }

  // The backup's own path of the folder that was named; empty when that holds the whole source.
  std::string Within(const BackupSet& set) const {
    if (!folder_ || IsWithin(set.source, *folder_)) return {};
    return AsFolder(std::filesystem::path(*folder_).lexically_relative(set.source));
  }

  void OpenBackups() {
    std::string disk = args_.backup_dir->value_or("");
    if (const auto off_site = FindOffSite(shop_, request_.household, disk)) {
      disk = off_site->Destination();
    } else if (!disk.empty()) {
      disk = Resolve(disk);
    }
    const std::vector<Folder> granted = shop_.folders.List(request_.household);
    std::optional<Error> obstacle;
    std::set<std::string> seen;
    for (const BackupSet& set : BackupsOf(shop_, request_.household)) {
      const bool is_meant = args_.backup_id.value_or(set.id) == set.id &&
                            (disk.empty() || IsWithin(set.destination, disk)) &&
                            (!folder_ || ClaimsOverlap({*folder_}, {set.source}));
      const bool is_in_reach = (set.IsOffSite() || IsGranted(granted, set.destination)) &&
                               (to_dir_ || IsGranted(granted, set.source));
      if (!is_meant || !is_in_reach) continue;
      try {
        Catalogue catalogue = Catalogue::Open(shop_, request_.household, set, request_.work);
        if (NewestRun(catalogue.index())) catalogues_.push_back(std::move(catalogue));
      } catch (const Error& error) {
        if (!obstacle) obstacle = error;
        if (!seen.contains(set.source))
          manner_.notes.push_back(
              fmt::format("The newest backup of {} is on {}, which is not plugged in.",
                          shop_.folders.NameFor(request_.household, set.source),
                          DiskNameOf(shop_, request_.household, set)));
      }
      seen.insert(set.source);
    }
    if (!catalogues_.empty()) return;
    throw obstacle.value_or(
        Error(Fault::kFailed, "There is no backup of that in the granted folders to restore from.")
            .Spoken("I have no backup to restore from."));
  }

  std::optional<Run> RunMeant(const Catalogue& catalogue, const std::string& path,
                              Texts& notes) const {
    if (args_.run) return RunNumbered(catalogue.index(), *args_.run);
    return limit_ ? RunHolding(shop_, catalogue, path, *limit_, notes)
                  : NewestRun(catalogue.index());
  }

  // A choice, with what is to be said of it.
  struct Offer {
    Choice choice;
    RestoreManner manner;
  };

  std::optional<Offer> OfFolder(const Catalogue& catalogue, const std::string& folder) const {
    const Index& index = catalogue.index();
    RestoreManner manner = manner_;
    const auto run = RunMeant(catalogue, folder, manner.notes);
    if (!run) return std::nullopt;
    const std::string own_name = LastPartOf(folder.empty() ? catalogue.set().source : folder) + "/";
    Choice choice{&catalogue,
                  to_dir_.value_or(catalogue.set().source),
                  run->run,
                  {{folder, to_dir_ ? own_name : folder}}};
    if (limit_ || args_.run) {
      const bool was_there = folder.empty() || !Children(index, run->run, folder, "", 1).empty() ||
                             VersionAt(index, folder, run->run);
      return was_there ? std::optional(Offer{choice, manner}) : std::nullopt;
    }
    if (!folder.empty() && VersionsOf(index, folder).empty()) return std::nullopt;
    choice.run = LastRunWith(index, run->run, folder);
    if (args_.older != true) {
      if (!to_dir_) LookBack(shop_, choice, manner);
    } else if (choice.run == run->run &&
               Compare({&catalogue, catalogue.set().source, choice.run, {{folder, folder}}})
                   .FindsNothingToDo()) {
      if (const RunNumber change = LastLossIn(index, folder, true); change > 0)
        choice.run = change - 1;
    }
    return Offer{choice, manner};
  }

  // From the backup of that source which has it as it last was, or last was before the day.
  std::optional<Offer> NewestOfFolder(const std::string& source,
                                      const std::optional<std::string>& folder) const {
    std::optional<Offer> best;
    std::pair<Instant, bool> best_rank;
    for (const Catalogue& catalogue : catalogues_) {
      if (catalogue.set().source != source) continue;
      const Index& index = catalogue.index();
      auto offer = OfFolder(catalogue, folder.value_or(Within(catalogue.set())));
      if (!offer) continue;
      const Run last = NewestRun(index).value();
      // Which disk had the last turn owes nothing to the clock.
      if (!best && !limit_ && last.ending == RunEnding::kWhole) return offer;
      const Instant time = TimeOfContents(shop_, index, limit_ ? offer->choice.run : last.run);
      // Of two in one second, the one that went on to be held is the staler.
      const std::pair rank(time, last.NamesAllItLacks());
      if (best && rank <= best_rank) continue;
      best = std::move(offer);
      best_rank = rank;
    }
    return best;
  }

  Draft Whole() const {
    std::vector<Choice> choices;
    Texts sources;
    RestoreManner manner = manner_;
    for (const Catalogue& catalogue : catalogues_) {
      const std::string& source = catalogue.set().source;
      if (Contains(sources, source)) continue;
      sources.push_back(source);
      const auto offer = NewestOfFolder(source, std::nullopt);
      if (!offer) continue;
      choices.push_back(offer->choice);
      for (const std::string& note : offer->manner.notes) {
        if (!Contains(manner.notes, note)) manner.notes.push_back(note);
      }
    }
    if (choices.empty() && limit_ && !RunMeant(catalogues_.front(), "", manner.notes))
      throw NoneThatEarly(shop_, catalogues_.front().index(), zone_);
    if (choices.empty()) throw NotFound(folder_ ? LastPartOf(*folder_) : "");
    const std::string name =
        choices.size() > 1 && !folder_
            ? "everything"
            : shop_.folders.NameFor(request_.household, folder_.value_or(sources.front()));
    return DraftManyRestore(shop_, manner, name, choices);
  }

  Draft Picked(const Catalogue& catalogue) const {
    const Index& index = catalogue.index();
    RestoreManner manner = manner_;
    const auto run = RunMeant(catalogue, "", manner.notes);
    if (!run) throw NoneThatEarly(shop_, index, zone_);
    Choice choice{&catalogue, to_dir_.value_or(catalogue.set().source), run->run};
    for (const std::string& id : **args_.picks) {
      const std::string path = DecodePercent(id);
      const auto version = VersionAt(index, path, run->run);
      const bool is_folder = path.ends_with('/') && (version || HoldsAFile(index, run->run, path));
      if (!is_folder && !(version && version->IsFile())) throw NotFound(path);
      choice.picks.push_back({path, path, version ? version->sha256 : ""});
    }
    const Pick& first = choice.picks.front();
    std::set<std::string> taken;
    if (choice.picks.size() == 1 && !first.IsFolder())
      return DraftFileRestore(shop_, manner, choice, taken);
    return DraftManyRestore(shop_, manner,
                            choice.picks.size() == 1 ? LastPartOf(first.path) : "what you picked",
                            {choice});
  }

  Error NotFound(const std::string& name) const {
    return Error(Fault::kFailed, "No backup holds {}{}{}.",
                 args_.older == true ? "an older version of anything" : "anything",
                 name.empty() ? "" : fmt::format(" like \"{}\"", name),
                 limit_ ? " from " + FormatDate(zone_.DateOf(MinuteOf(*limit_))) : "")
        .Spoken("I couldn't find that in any backup.");
  }

  using Found = std::vector<std::pair<const Catalogue*, Match>>;

  Found Search(const std::string& name, decltype(&FindFiles) find) const {
    Found best;
    for (auto catalogue = catalogues_.begin(); catalogue != catalogues_.end(); ++catalogue) {
      const BackupSet& set = catalogue->set();
      RestoreQuery query{name, Within(set), date_, std::nullopt, args_.older.value_or(false),
                         zone_};
      if (args_.as_of)
        query.run = args_.run.value_or(LastRunBy(shop_, catalogue->index(), *limit_));
      const Fd source = std::filesystem::is_directory(set.source) ? OpenAbsolute(set.source) : Fd();
      for (const Match& match : find(catalogue->index(), source.get(), query)) {
        // A newer backup of the same folder knows better what became of it.
        const bool is_outdated =
            std::any_of(catalogues_.begin(), catalogue, [&](const Catalogue& newer) {
              return newer.set().source == set.source && !args_.as_of &&
                     !VersionsOf(newer.index(), match.version.path).empty() &&
                     (!best.empty() ||
                      VersionsOf(newer.index(), match.version.path).front().was_renamed);
            });
        const bool is_offered = std::ranges::any_of(
            best | std::views::take(kMostOfferedAlone + 1), [&](const auto& other) {
              return other.first->set().source == set.source &&
                     other.second.version.path == match.version.path;
            });
        if (is_outdated || is_offered) continue;
        if (!best.empty() && match.Rank() > best.front().second.Rank()) best.clear();
        if (best.empty() || match.Rank() == best.front().second.Rank())
          best.emplace_back(&*catalogue, match);
      }
    }
    return best;
  }

  std::vector<Draft> Named(const std::string& name) const {
    const Meant meant = KindMeant(name);
    const Found folders = Search(name, FindFolders);
    const bool is_plainly_a_folder = !folders.empty() && meant == Meant::kFolder;
    const Found files = is_plainly_a_folder ? Found() : Search(name, FindFiles);
    std::vector<Draft> drafts;
    if (!folders.empty() &&
        (files.empty() || (meant == Meant::kEither &&
                           folders.front().second.Rank() >= files.front().second.Rank()))) {
      for (const auto& [catalogue, match] : folders | std::views::take(kMostOfferedAlone)) {
        if (const auto offer = NewestOfFolder(catalogue->set().source, match.version.path))
          drafts.push_back(DraftManyRestore(shop_, offer->manner, LastPartOf(match.version.path),
                                            {offer->choice}));
      }
    } else if (files.size() > kMostOfferedAlone) {
      drafts.push_back(Together(name, files));
    } else {
      std::set<std::string> taken;
      for (const auto& [catalogue, match] : files)
        drafts.push_back(DraftFileRestore(shop_, manner_, ChoiceOf(*catalogue, match), taken));
    }
    if (drafts.empty()) throw NotFound(name);
    return drafts;
  }

  Choice ChoiceOf(const Catalogue& catalogue, const Match& match) const {
    const Version& file = match.version;
    return {&catalogue,
            to_dir_.value_or(catalogue.set().source),
            NewestRun(catalogue.index())->run,
            {{file.path, to_dir_ ? SplitPath(file.path).second : file.path, file.sha256}}};
  }

  Draft Together(const std::string& name, const Found& files) const {
    std::vector<Choice> choices;
    for (const auto& [catalogue, match] : files) {
      if (choices.empty() || choices.back().catalogue != catalogue) {
        choices.push_back(ChoiceOf(*catalogue, match));
        choices.back().picks.clear();
      }
      choices.back().picks.push_back(
          {match.version.path, match.version.path, match.version.sha256});
    }
    return DraftManyRestore(shop_, manner_,
                            name.empty() ? "that day's work" : "all that is like " + name, choices);
  }

  const Workshop& shop_;
  const StepRequest& request_;
  const RestoreArgs args_;
  RestoreManner manner_;
  const TimeZone zone_;
  std::optional<Date> date_;
  std::optional<Instant> limit_;
  std::optional<std::string> to_dir_;
  std::optional<std::string> folder_;
  std::list<Catalogue> catalogues_;  // the last to have run comes first
};

}  // namespace

std::vector<Draft> DraftRestores(const Workshop& shop, const StepRequest& request) {
  if (request.reach == Reach::kAnywhere) return {DraftRestoreFromDisk(shop, request)};
  return Chooser(shop, request).Drafts();
}

}  // namespace kept::chores
