#include "core/text.h"
#include "jam/actions/actions.h"

namespace kept::jam {
namespace {

struct DeleteTerms {
  std::string jam_id;
  bool keep_moments = false;
  std::vector<std::string> moments;  // those that go
};
BOOST_DESCRIBE_STRUCT(DeleteTerms, (), (jam_id, keep_moments, moments))

class DeleteAction final : public ActionKind {
 public:
  explicit DeleteAction(Library& library) : library_(library) {}

  // A moment that was kept after the preview must not go unseen.
  std::string Revision(const Action& action) override {
    const Jam jam = library_.Get(action.household, TextMember(action.draft.args, "jam_id"));
    return std::to_string(jam.moments.size());
  }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const auto terms = FromJson<DeleteTerms>(action.draft.args);
    library_.Erase(action.household, terms.jam_id, terms.keep_moments);
    return {.summary = "Deleted the jam.", .speech = "That jam is deleted."};
  }

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto terms = FromJson<DeleteTerms>(action.draft.args);
    const TakeFiles files = library_.FilesOf(action.household, terms.jam_id);
    std::vector<std::filesystem::path> left = {files.folder, files.cache};
    for (const std::string& name : terms.moments)
      left.push_back(library_.MomentsOf(action.household) / name);
    std::erase_if(left, [](const auto& path) { return !std::filesystem::exists(path); });
    Finding finding{.evidence = {{"files_left", left.size()}},
                    .not_proven = {"That no backup or download holds a copy."}};
    if (left.empty()) {
      finding.proof = Proof::kProven;
    } else {
      finding.summary = finding.speech = "Part of the jam is still on the disk.";
    }
    return finding;
  }

 private:
  Library& library_;
};

}  // namespace

Draft DraftDelete(const Caller& caller, const Jam& jam, bool keep_moments) {
  DeleteTerms terms{jam.id, keep_moments};
  for (const Moment& moment : jam.moments) {
    if (!keep_moments) terms.moments.push_back(moment.name);
  }
  const std::string what = fmt::format(
      "{}{}, for good", jam.name,
      terms.moments.empty() ? "" : " and " + Count(std::ssize(terms.moments), "kept moment"));
  const bool is_theirs = caller.role == Role::kAdult || caller.member_id == jam.maker_id;
  return {.kind = kJamDelete,
          .summary = fmt::format("Delete {}.", what),
          .speech = "delete " + what,
          .args = ToJson(terms),
          .preview = {{"jam", jam.name}, {"moments", terms.moments}},
          .revision = std::to_string(jam.moments.size()),
          .needs_approval = !is_theirs || !caller.IsInPerson(),
          .claims = {"/" + jam.id}};
}

std::shared_ptr<ActionKind> MakeDeleteAction(Library& library) {
  return std::make_shared<DeleteAction>(library);
}

}  // namespace kept::jam
