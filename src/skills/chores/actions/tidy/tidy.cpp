#include "chores/actions/tidy/mover.h"
#include "chores/actions/tidy/tidy_drafts.h"
#include "chores/files/file_checker.h"
#include "chores/kinds.h"
#include "ledger/plan_store.h"
#include "store/documents.h"

namespace kept::chores {
namespace {

bool IsUndo(const Action& action) { return action.draft.kind == kFileUnorganize; }

class Tidy final : public Chore {
 public:
  using Chore::Chore;

  std::vector<Draft> Preview(const StepRequest& request) override {
    return {DraftTidy(shop_, request)};
  }

  std::string Revision(const Action& action) override {
    return RevisionOfTidy(shop_, action.household, action.draft);
  }

  Outcome Execute(const Action& approved, const Work& work) override {
    // Stored before any move, so that a kill leaves it undoable.
    if (!approved.draft.entries)
      listed_.Put(approved.household, approved.id,
                  ListedInFull(shop_, approved.household, approved.draft));
    const Action action = Exact(approved);
    const auto terms = FromJson<TidyTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    const std::vector<Move> moves = MovesIn(shop_, action.household, *action.draft.entries);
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

  Finding Verify(const Action& approved, Look look, const Work& work) override {
    const Action action = Exact(approved);
    const bool is_undone = look == Look::kAgain && WasUndone(action);
    const auto terms = FromJson<TidyTerms>(action.draft.args);
    const Fd root = shop_.Open(action.household, terms.root);
    FileChecker checker(root.get(), shop_.disk, work, shop_.manifests, action.household,
                        {look, action.draft.entries->lines});
    shop_.manifests.ForEach(action.household, *action.outcome->entries, [&](const Json& entry) {
      if (TextMember(entry, "status") != "moved") return;
      const Move move = MoveIn(entry);
      if (is_undone && StandingOf(root.get(), move) != Standing::kDone) {
        // One that was edited or deleted first was named by the undo, and is no longer this one's
        // to vouch for.
        if (StandingOf(root.get(), move) <= Standing::kBlocked)
          checker.Check({move.from, TextMember(entry, "sha256")});
        return;
      }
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
    } else if (is_undone) {
      finding.summary = fmt::format(
          "Undone: the files that were put back are at their old places in {}.", terms.name);
      finding.speech = "That tidy-up has been undone.";
    }
    return finding;
  }

  Outcome Survey(const Action& approved) override {
    const Action action = Exact(approved);
    const Fd root = shop_.Open(action.household, FromJson<TidyTerms>(action.draft.args).root);
    return CutShort(
        action,
        std::ranges::count(MovesIn(shop_, action.household, *action.draft.entries), Standing::kDone,
                           [&](const Move& move) { return StandingOf(root.get(), move); }));
  }

  std::optional<Draft> Undo(const Action& approved) override {
    const Draft draft = Exact(approved).draft;
    return DraftSequel(shop_, approved.household, draft, kFileUnorganize,
                       {FromJson<TidyTerms>(draft.args).whole_plan, true});
  }

  std::optional<Draft> Finish(const Action& approved) override {
    const Draft draft = Exact(approved).draft;
    return DraftSequel(shop_, approved.household, draft, draft.kind, {*draft.entries, false});
  }

 private:
  // With the list of moves that its execution made, where its preview had none.
  Action Exact(Action action) const {
    if (action.draft.entries) return action;
    const auto listed = listed_.Get(action.household, action.id);
    if (!listed) throw Error(Fault::kFailed, "It had not begun to move anything.");
    action.draft = *listed;
    return action;
  }

  bool WasUndone(const Action& action) const {
    return !IsUndo(action) &&
           std::ranges::any_of(
               plan_store::ListSequels(*shop_.database.Read(), action.id),
               [](const Action& sequel) { return IsUndo(sequel) && sequel.outcome; });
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
      if (IsUndo(action) && action.draft.preview.contains("blocked")) outcome.left_some = true;
      outcome.evidence["problems"] = action.draft.preview.at("problems");
      outcome.speech += fmt::format(" I left {} that had changed since.",
                                    action.draft.preview.at("left_alone").get<std::int64_t>());
    }
    return outcome;
  }

  Documents<Draft> listed_{shop_.database, "tidy_lists"};
};

}  // namespace

// It serves file_unorganize too, which only an undo drafts.
std::shared_ptr<Chore> MakeTidy(const Workshop& shop) {
  return std::make_shared<Tidy>(shop, kFileOrganize, "source_dir, by?: kind|date");
}

}  // namespace kept::chores
