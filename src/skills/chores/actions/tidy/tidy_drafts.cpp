#include "chores/actions/tidy/tidy_drafts.h"

#include <unistd.h>

#include "chores/actions/tidy/taken.h"
#include "chores/catalogue/stored_names.h"
#include "chores/kinds.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

// By date, each file is opened too.
constexpr std::size_t kMostListedByKind = 5000;
constexpr std::size_t kMostListedByDate = 1500;

struct TidyArgs {
  Field<std::string, "The folder whose loose files are sorted.", 1, kMaxPathLength> source_dir;
  std::optional<TidyBy> by;
};
BOOST_DESCRIBE_STRUCT(TidyArgs, (), (source_dir, by))

std::string RevisionOf(int root, const std::vector<Move>& moves, bool whole_folder) {
  Sha256 hasher;
  for (const Move& move : moves) {
    const auto from = StatusBelow(root, move.from);
    hasher.Add(fmt::format("{}/{}/", from ? StampOf(*from) : "", bool(StatusBelow(root, move.to))));
  }
  for (const Entry& entry : whole_folder ? ListFolder(root) : std::vector<Entry>()) {
    // Desktops drop hidden files about, which a tidy-up leaves alone anyway.
    if (!entry.name.starts_with('.'))
      hasher.Add(fmt::format("{}/{}/", entry.name, NameOf(entry.type)));
  }
  return hasher.Finish();
}

// Moving files inside a backup would make its receipts fail.
void RequireNoBackup(const std::string& path) {
  for (std::filesystem::path folder = path; folder.has_relative_path();
       folder = folder.parent_path()) {
    std::error_code ignored;
    if (std::filesystem::exists(folder / kOwnFolder / "destination", ignored)) {
      throw Error(Fault::kInvalid, "{} is in a backup, which Kept does not rearrange.", path);
    }
  }
}

// A move across disks would be a copy and a delete, so another disk's folder is not used.
std::optional<Texts> NamesIfUsable(const Workshop& shop, int root, const std::string& name) {
  try {
    const Fd folder = OpenBelow(root, name);
    const FileStatus status = StatusOf(folder.get());
    if (status.st_dev != StatusOf(root).st_dev || IdentityOf(status) == shop.DataFolder() ||
        faccessat(folder.get(), ".", W_OK, 0) < 0 ||
        StatusIn(folder.get(), std::string(kOwnFolder))) {
      return std::nullopt;
    }
    Texts names;
    for (Entry& entry : ListFolder(folder.get())) names.push_back(std::move(entry.name));
    return names;
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

Draft DraftOfMoves(const Workshop& shop, const std::string& household, int root, TidyTerms terms,
                   const std::vector<Move>& moves, const Problems& left_alone) {
  ManifestWriter entries = shop.manifests.Begin(household);
  std::map<std::string, std::int64_t> folders;
  for (const Move& move : moves) {
    entries.Add(EntryOf(move));
    if (const std::string folder = SplitPath(move.to).first; !folder.empty()) ++folders[folder];
  }
  Draft draft{.preview = {{"source_dir", terms.root},
                          {"by", NameOf(terms.by)},
                          {"moves", moves.size()},
                          {"left_alone", left_alone.count()},
                          {"folders", folders}},
              .entries = entries.Finish(),
              .revision = RevisionOf(root, moves, !terms.is_follow_up),
              .claims = {terms.root}};
  left_alone.AddTo(draft.preview);
  if (!terms.is_follow_up) terms.whole_plan = *draft.entries;
  draft.args = ToJson(terms);
  return draft;
}

Draft DraftWithoutList(int root, const TidyTerms& terms, std::size_t at_least) {
  return {.args = ToJson(terms),
          .preview = {{"source_dir", terms.root}, {"by", NameOf(terms.by)}, {"at_least", at_least}},
          .revision = StampOf(StatusOf(root)),
          .claims = {terms.root}};
}

Draft ListedTidy(const Workshop& shop, const std::string& household, int root, TidyTerms terms) {
  const TimeZone zone = shop.ZoneOf(household);
  std::vector<TopEntry> entries = ListTop(root);
  for (TopEntry& entry : entries) {
    if (terms.by == TidyBy::kDate && entry.type == EntryType::kFile &&
        Contains({"Images", "Videos"}, KindOfFile(entry.name)))
      entry.taken = DayTaken(root, entry.name, zone);
  }
  const TidyPlan plan =
      PlanTidy(entries, terms.by, zone, std::bind_front(NamesIfUsable, std::cref(shop), root));
  terms.new_folders = plan.new_folders;
  Problems left_alone;
  for (const auto& [name, reason] : plan.left_alone) left_alone.Add(name, reason);

  Draft draft = DraftOfMoves(shop, household, root, terms, plan.moves, left_alone);
  draft.kind = kFileOrganize;
  draft.needs_approval = !plan.moves.empty();
  const std::string files = Count(std::ssize(plan.moves), "file");
  const std::string folders = Count(std::ssize(draft.preview["folders"]), "folder");
  draft.speech = plan.moves.empty()
                     ? fmt::format("check that {} is tidy", terms.name)
                     : fmt::format("move {} in {} into {}", files, terms.name, folders);
  draft.summary = plan.moves.empty() ? Capitalized(draft.speech) + "."
                                     : fmt::format("Tidy {} by {}: move {} into {}.", terms.name,
                                                   NameOf(terms.by), files, folders);
  return draft;
}

void PutSequelInWords(Draft& draft, const std::string& kind, const std::string& files,
                      const std::string& name, const std::string& more) {
  draft.kind = kind;
  draft.speech = kind == kFileUnorganize ? fmt::format("put {} back in {}", files, name)
                                         : fmt::format("move the remaining {} in {}", files, name);
  draft.summary = fmt::format("{} the tidy-up: {}.{}", kind == kFileUnorganize ? "Undo" : "Finish",
                              draft.speech, more);
}

Draft ListedSequel(const Workshop& shop, const std::string& household, int root, TidyTerms terms,
                   const std::string& kind) {
  const EarlierMoves wanted = std::exchange(terms.to_list, {}).value();
  std::vector<Move> moves;
  Problems exceptions;
  std::int64_t blocked = 0;
  for (Move& move : MovesIn(shop, household, wanted.moves)) {
    if (wanted.are_reversed) std::swap(move.from, move.to);
    const Standing standing = StandingOf(root, move);
    if (standing == Standing::kReady) {
      moves.push_back(std::move(move));
    } else if (standing == Standing::kBlocked) {
      ++blocked;
      exceptions.Add(move.from, fmt::format("another file is now called {}", move.to));
    } else if (standing != Standing::kDone) {
      exceptions.Add(move.from, standing == Standing::kChanged ? "it has been edited since"
                                                               : "it is no longer there");
    }
  }
  const std::string leaving =
      exceptions.count() == 0 ? "" : fmt::format(" Left as they are: {}.", exceptions.Sentence());
  if (moves.empty()) {
    throw Error(Fault::kConflict, "No file is left that can safely be moved.{}", leaving)
        .Spoken("No file is left that I can safely move.");
  }
  Draft draft = DraftOfMoves(shop, household, root, terms, moves, exceptions);
  PutSequelInWords(draft, kind, Count(std::ssize(moves), "file"), terms.name, leaving);
  draft.preview["leaving"] = leaving;
  if (blocked > 0) draft.preview["blocked"] = blocked;
  return draft;
}

}  // namespace

std::vector<Move> MovesIn(const Workshop& shop, const std::string& household,
                          const Manifest& manifest) {
  std::vector<Move> moves;
  shop.manifests.ForEach(household, manifest,
                         [&](const Json& entry) { moves.push_back(MoveIn(entry)); });
  return moves;
}

std::string RevisionOfTidy(const Workshop& shop, const std::string& household, const Draft& draft) {
  const auto terms = FromJson<TidyTerms>(draft.args);
  const Fd root = shop.Open(household, terms.root);
  if (!draft.entries) return StampOf(StatusOf(root.get()));
  return RevisionOf(root.get(), MovesIn(shop, household, *draft.entries), !terms.is_follow_up);
}

Draft DraftTidy(const Workshop& shop, const StepRequest& request) {
  const auto args = FromJson<TidyArgs>(request.args, request.place);
  TidyTerms terms{.root = shop.ExistingFolder(request.household, *args.source_dir),
                  .by = args.by.value_or(TidyBy::kKind)};
  terms.name = shop.folders.NameFor(request.household, terms.root);
  RequireNoBackup(terms.root);
  const Fd root = shop.Open(request.household, terms.root);
  const std::size_t most = terms.by == TidyBy::kKind ? kMostListedByKind : kMostListedByDate;
  Draft draft;
  if (CountEntries(root.get(), most + 1) <= most) {
    draft = ListedTidy(shop, request.household, root.get(), terms);
  } else {
    draft = DraftWithoutList(root.get(), terms, most);
    draft.kind = kFileOrganize;
    draft.speech =
        fmt::format("move the loose files in {} into folders by {}", terms.name, NameOf(terms.by));
    draft.summary = fmt::format(
        "Tidy {} by {}: move its loose files into folders. It holds over {} things, so the moves "
        "are "
        "listed in the receipt and not here. They can be undone.",
        terms.name, NameOf(terms.by), most);
  }
  draft.rule = {.key = fmt::format("{} {} {}", kFileOrganize, NameOf(terms.by), terms.root),
                .summary = fmt::format("Tidy {} by {} without asking.",
                                       shop.folders.ShortPath(request.household, terms.root),
                                       NameOf(terms.by))};
  return draft;
}

Draft DraftSequel(const Workshop& shop, const std::string& household, const Draft& earlier,
                  const std::string& kind, const EarlierMoves& wanted) {
  auto terms = FromJson<TidyTerms>(earlier.args);
  terms.is_follow_up = true;
  terms.to_list = wanted;
  const Fd root = shop.Open(household, terms.root);
  if (wanted.moves.lines <= std::int64_t{kMostListedByKind})
    return ListedSequel(shop, household, root.get(), terms, kind);
  Draft draft = DraftWithoutList(root.get(), terms, kMostListedByKind);
  PutSequelInWords(draft, kind,
                   kind == kFileUnorganize ? "up to " + Count(wanted.moves.lines, "file") : "files",
                   terms.name, " Any that was edited since, or whose name is taken, stays.");
  return draft;
}

Draft ListedInFull(const Workshop& shop, const std::string& household, const Draft& draft) {
  const auto terms = FromJson<TidyTerms>(draft.args);
  const Fd root = shop.Open(household, terms.root);
  return terms.to_list ? ListedSequel(shop, household, root.get(), terms, draft.kind)
                       : ListedTidy(shop, household, root.get(), terms);
}

}  // namespace kept::chores
