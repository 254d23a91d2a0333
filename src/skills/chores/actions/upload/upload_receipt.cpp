#include "chores/actions/upload/uploads.h"
#include "chores/files/file_checker.h"

namespace kept::chores {
namespace {

class UploadReceipt final : public ActionKind {
 public:
  explicit UploadReceipt(const Workshop& shop) : shop_(shop) {}

  Audience audience() const override { return Audience::kRequesterInOutline; }

  // The files are in place by now. It is for this to say whether that is all of them.
  Outcome Execute(const Action& action, const Work& /*work*/) override {
    std::int64_t added = 0;
    std::map<std::string, std::string> hashes;
    shop_.manifests.ForEach(action.household, *action.draft.entries, [&](const Json& entry) {
      added += TextMember(entry, "status") == "added" ? 1 : 0;
      hashes[GetFileName(entry, "path")] = TextMember(entry, "sha256");
    });
    ManifestWriter files = shop_.manifests.Begin(action.household);
    for (const auto& [path, sha256] : hashes) files.AddChecksum(sha256, path);
    const std::string folder = TextMember(action.draft.args, "folder");
    const std::int64_t skipped = action.draft.entries->lines - added;
    const std::int64_t lost = action.draft.args.at("picked").get<std::int64_t>() - added - skipped;
    std::string words = fmt::format("I added {} to {}", Count(added, "file"),
                                    shop_.folders.NameFor(action.household, folder));
    words += skipped > 0 ? fmt::format(", and skipped {} already there.", skipped) : ".";
    if (lost > 0)
      words += fmt::format(" {} did not arrive, so pick them again.", Count(lost, "file"));
    return {.ending = lost > 0 ? Ending::kFailed : Ending::kCompleted,
            .summary = words,
            .speech = words,
            .evidence = {{"folder", folder}, {"added", added}, {"already_there", skipped}},
            .files = files.FinishUnlessEmpty(),
            .entries = action.draft.entries};
  }

  Finding Verify(const Action& action, Look look, const Work& work) override {
    const Fd root = shop_.Open(action.household, TextMember(action.draft.args, "folder"));
    FileChecker checker(root.get(), shop_.disk, work, shop_.manifests, action.household,
                        {look, action.draft.entries->lines});
    shop_.manifests.ForEach(action.household, *action.draft.entries, [&](const Json& entry) {
      checker.Check(
          {GetFileName(entry, "path"), TextMember(entry, "sha256"), TextMember(entry, "stamp")});
    });
    Finding finding = checker.Finish();
    finding.not_proven = {"That the phone sent its originals, and not smaller copies.",
                          "That they are backed up. The next backup of the folder does that."};
    if (finding.proof != Proof::kProven) {
      finding.summary =
          fmt::format("No longer as they arrived: {}.", checker.problems().Sentence());
      finding.speech = "Some of those files are no longer as they arrived.";
    }
    return finding;
  }

 private:
  const Workshop& shop_;
};

}  // namespace

std::shared_ptr<ActionKind> Uploads::MakeAction() const {
  return std::make_shared<UploadReceipt>(shop_);
}

}  // namespace kept::chores
