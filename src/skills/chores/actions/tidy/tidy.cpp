#include <unistd.h>

#include "chores/actions/backup/stored_names.h"
#include "chores/actions/tidy/mover.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "core/binding.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

struct TidyArgs {
  Field<std::string, "The folder whose loose files are sorted.", 1, kMaxPathLength> source_dir;
  std::optional<TidyBy> by;
};
BOOST_DESCRIBE_STRUCT(TidyArgs, (), (source_dir, by))

// A tidy-up, the finish of one and the undo of one are all a list of moves: the draft's entries.
struct TidyTerms {
  std::string root;
  std::string name;
  TidyBy by = TidyBy::kKind;
  bool is_follow_up = false;
  // The first tidy-up's, so that undoing its finish puts back the whole of it.
  Manifest whole_plan;
  std::vector<std::string> new_folders;
};
BOOST_DESCRIBE_STRUCT(TidyTerms, (), (root, name, by, is_follow_up, whole_plan, new_folders))

bool IsUndo(const Action& action) { return action.draft.kind == kFileUnorganize; }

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

class Tidy final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    const auto args = FromJson<TidyArgs>(request.args, request.place);
    TidyTerms terms{.root = shop_.ExistingFolder(request.household, *args.source_dir),
                    .by = args.by.value_or(TidyBy::kKind)};
    terms.name = shop_.folders.NameFor(request.household, terms.root);
    RequireNoBackup(terms.root);
    const Fd root = shop_.Open(request.household, terms.root);
    const TidyPlan plan =
        PlanTidy(ListTop(root.get()), terms.by, shop_.ZoneOf(request.household),
                 [&](const std::string& name) { return NamesIfUsable(root.get(), name); });
    terms.new_folders = plan.new_folders;
    Problems left_alone;
    for (const auto& [name, reason] : plan.left_alone) left_alone.Add(name, reason);

    Draft draft = DraftOf(request.household, root.get(), terms, plan.moves, left_alone);
    const std::string files = Count(std::ssize(plan.moves), "file");
    const std::string folders = Count(std::ssize(draft.preview["folders"]), "folder");
    draft.kind = kFileOrganize;
    draft.needs_approval = !plan.moves.empty();
    draft.summary = plan.moves.empty() ? fmt::format("Check that {} is tidy.", terms.name)
                                       : fmt::format("Tidy {} by {}: move {} into {}.", terms.name,
                                                     NameOf(terms.by), files, folders);
    draft.speech = fmt::format("move {} in {} into {}", files, terms.name, folders);
    draft.rule = {.key = fmt::format("{} {} {}", kFileOrganize, NameOf(terms.by), terms.root),
                  .summary = fmt::format("Tidy {} by {} without asking.",
                                         shop_.folders.ShortPath(request.household, terms.root),
                                         NameOf(terms.by))};
    return {std::move(draft)};
  }

  std::string Revision(const Action& action) override {
    const auto terms = FromJson<TidyTerms>(action.draft.args);
    return RevisionOf(shop_.Open(action.household, terms.root).get(),
                      MovesIn(action.household, *action.draft.entries), !terms.is_follow_up);
  }

  Outcome Execute(const Action& action, const Work& work) override {
    const auto terms = FromJson<TidyTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    const std::vector<Move> moves = MovesIn(action.household, *action.draft.entries);
    MoveReport report;
    try {
      report = RunMoves(shop_, action.household, root.get(), moves,
                        IsUndo(action) ? terms.new_folders : std::vector<std::string>(), work);
    } catch (const Error& error) {
      // Files may have moved all the same, and must stay undoable.
      Outcome outcome = Survey(action);
      outcome.ending = Ending::kFailed;
      outcome.summary = fmt::format("{} {}", error.what(), outcome.summary);
      return outcome;
    }
    Outcome outcome = report.stopped ? CutShort(action, report.moved) : Ended(action, report);
    outcome.evidence.update({{"before", report.before}, {"after", report.after}});
    outcome.files = report.files;
    outcome.entries = report.entries;
    return outcome;
  }

  Finding Verify(const Action& action, Look look, const Work& work) override {
    const auto terms = FromJson<TidyTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    FileChecker checker(root.get(), shop_.disk, work, shop_.manifests, action.household,
                        {look, action.draft.entries->lines});
    shop_.manifests.ForEach(action.household, *action.outcome->entries, [&](const Json& entry) {
      if (TextMember(entry, "status") != "moved") return;
      const Move move = MoveIn(entry);
      checker.Check({move.to, TextMember(entry, "sha256"), TextMember(entry, "stamp")});
      if (look == Look::kFirst && StandingOf(root.get(), move) == Standing::kBlocked) {
        checker.Report(move.from, "it is still under its old name too");
      }
    });
    Finding finding = checker.Finish();
    finding.not_proven = {"That no other program or shortcut expects a file at its old place."};
    if (finding.proof != Proof::kProven) {
      finding.summary = fmt::format("Not as it was left: {}.", checker.problems().Sentence());
      finding.speech = fmt::format("In {}, I can no longer vouch for {}.", terms.name,
                                   Count(checker.problems().count(), "moved file"));
    }
    return finding;
  }

  Outcome Survey(const Action& action) override {
    const Fd root = shop_.Open(action.household, FromJson<TidyTerms>(action.draft.args).root);
    return CutShort(action, std::ranges::count(
                                MovesIn(action.household, *action.draft.entries), Standing::kDone,
                                [&](const Move& move) { return StandingOf(root.get(), move); }));
  }

  std::optional<Draft> Undo(const Action& action) override {
    std::vector<Move> moves =
        MovesIn(action.household, FromJson<TidyTerms>(action.draft.args).whole_plan);
    for (Move& move : moves) std::swap(move.from, move.to);
    return FollowUp(action, kFileUnorganize, moves);
  }

  std::optional<Draft> Finish(const Action& action) override {
    return FollowUp(action, action.draft.kind, MovesIn(action.household, *action.draft.entries));
  }

 private:
  std::vector<Move> MovesIn(const std::string& household, const Manifest& manifest) const {
    std::vector<Move> moves;
    shop_.manifests.ForEach(household, manifest,
                            [&](const Json& entry) { moves.push_back(MoveIn(entry)); });
    return moves;
  }

  // A move across disks would be a copy and a delete, so another disk's folder is not used.
  std::optional<std::vector<std::string>> NamesIfUsable(int root, const std::string& name) const {
    try {
      const Fd folder = OpenBelow(root, name);
      const FileStatus status = StatusOf(folder.get());
      if (status.st_dev != StatusOf(root).st_dev || IdentityOf(status) == shop_.DataFolder() ||
          faccessat(folder.get(), ".", W_OK, 0) < 0 ||
          StatusIn(folder.get(), std::string(kOwnFolder))) {
        return std::nullopt;
      }
      std::vector<std::string> names;
      for (Entry& entry : ListFolder(folder.get())) names.push_back(std::move(entry.name));
      return names;
    } catch (const SystemError&) {
      return std::nullopt;
    }
  }

  Draft DraftOf(const std::string& household, int root, TidyTerms terms,
                const std::vector<Move>& moves, const Problems& left_alone) const {
    ManifestWriter entries = shop_.manifests.Begin(household);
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

  Draft FollowUp(const Action& action, const std::string& kind,
                 const std::vector<Move>& wanted) const {
    auto terms = FromJson<TidyTerms>(action.draft.args);
    terms.is_follow_up = true;
    const Fd root = shop_.Open(action.household, terms.root);
    std::vector<Move> moves;
    Problems exceptions;
    for (const Move& move : wanted) {
      const Standing standing = StandingOf(root.get(), move);
      if (standing == Standing::kReady) {
        moves.push_back(move);
      } else if (standing == Standing::kBlocked) {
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
    Draft draft = DraftOf(action.household, root.get(), terms, moves, exceptions);
    const std::string files = Count(std::ssize(moves), "file");
    draft.kind = kind;
    draft.speech = kind == kFileUnorganize
                       ? fmt::format("put {} back in {}", files, terms.name)
                       : fmt::format("move the remaining {} in {}", files, terms.name);
    draft.summary = fmt::format("{} the tidy-up: {}.{}",
                                kind == kFileUnorganize ? "Undo" : "Finish", draft.speech, leaving);
    draft.preview["leaving"] = leaving;
    return draft;
  }

  static Outcome Counted(const Action& action, std::int64_t moved) {
    const Json& preview = action.draft.preview;
    return {.evidence = {{"source_dir", preview.at("source_dir")},
                         {"moved", moved},
                         {"planned", preview.at("moves")},
                         {"left_alone", preview.at("left_alone")}},
            .can_undo = !IsUndo(action) && moved > 0,
            .can_finish = moved < action.draft.entries->lines};
  }

  static Outcome CutShort(const Action& action, std::int64_t moved) {
    Outcome outcome = Counted(action, moved);
    const std::string so_far =
        fmt::format("{} of {}", moved, Count(action.draft.entries->lines, "file"));
    outcome.ending = Ending::kInterrupted;
    outcome.summary = fmt::format("Interrupted at {}. Nothing was overwritten.", so_far);
    outcome.speech = fmt::format("The tidy-up was interrupted at {}. I can finish it{}.", so_far,
                                 outcome.can_undo ? " or put them back" : "");
    return outcome;
  }

  static Outcome Ended(const Action& action, const MoveReport& report) {
    const std::string name = FromJson<TidyTerms>(action.draft.args).name;
    const std::string leaving = TextMember(action.draft.preview, "leaving");
    const std::string files = Count(report.moved, "file");
    Outcome outcome = Counted(action, report.moved);
    if (report.problems.count() > 0) {
      outcome.ending = Ending::kFailed;
      outcome.summary = fmt::format("Moved {}, but not {}.", files, report.problems.Sentence());
      outcome.speech = fmt::format("I moved {} in {}, but couldn't move {} more.", files, name,
                                   report.problems.count());
      report.problems.AddTo(outcome.evidence);
      return outcome;
    }
    outcome.speech = report.moved == 0 ? fmt::format("{} is already tidy.", name)
                     : IsUndo(action)  ? fmt::format("I put {} back in {}.", files, name)
                                       : fmt::format("{} is tidy: I moved {}.", name, files);
    outcome.summary = report.moved == 0 ? fmt::format("{} has no loose files to move.", name)
                                        : fmt::format("{} {} in {}, overwriting nothing.{}",
                                                      IsUndo(action) ? "Put back" : "Moved", files,
                                                      name, leaving);
    if (!leaving.empty()) {
      outcome.evidence["problems"] = action.draft.preview.at("problems");
      outcome.speech += fmt::format(" I left {} that had changed since.",
                                    action.draft.preview.at("left_alone").get<std::int64_t>());
    }
    return outcome;
  }
};

}  // namespace

// It serves file_unorganize too, which only an undo drafts.
std::shared_ptr<Chore> MakeTidy(const Workshop& shop) {
  return std::make_shared<Tidy>(shop, kFileOrganize, "source_dir, by?: kind|date");
}

}  // namespace kept::chores
