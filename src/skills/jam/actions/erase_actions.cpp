#include "core/text.h"
#include "jam/actions/actions.h"
#include "jam/expiry.h"
#include "jam/moments.h"

namespace kept::jam {
namespace {

struct DeleteTerms {
  std::string jam_id;
  bool keep_moments = false;
  std::vector<std::string> moments;  // those that go
};
BOOST_DESCRIBE_STRUCT(DeleteTerms, (), (jam_id, keep_moments, moments))

std::string RevisionOf(const Jam& jam) { return std::to_string(jam.moments.size()); }

// Marks that were never exported would go with the recording, so they become moments first.
class EraseAction : public ActionKind {
 public:
  explicit EraseAction(Library& library) : library_(library) {}

  Finding Verify(const Action& action, Look /*look*/, const Work& /*work*/) override {
    const auto terms = FromJson<DeleteTerms>(action.draft.args);
    const TapeFiles files = library_.FilesOf(action.household, terms.jam_id);
    const std::filesystem::path folder = library_.MomentsOf(action.household);
    std::int64_t left = std::ranges::count_if(
        std::array{files.folder, files.cache, files.digest},
        [](const std::filesystem::path& path) { return std::filesystem::exists(path); });
    for (const std::string& name : terms.moments) {
      const Json& sought = Member(Member(action.outcome->evidence, "moments"), name);
      left +=
          std::ssize(CopiesOf(folder, sought.is_null() ? Moment{name} : FromJson<Moment>(sought)));
    }
    Finding finding{.evidence = {{"files_left", left}},
                    .not_proven = {"That no backup or download holds a copy."}};
    const Json& not_found = Member(action.outcome->evidence, "moments_not_found");
    if (left > 0) {
      finding.summary = finding.speech = "Part of the jam is still on the disk.";
    } else if (!not_found.is_null()) {
      finding.summary = finding.speech = fmt::format(
          "The jam is deleted, but {} could not be found in Kept moments, and may be elsewhere.",
          Count(not_found, "kept moment"));
    } else {
      finding.proof = Proof::kProven;
    }
    return finding;
  }

 protected:
  // Gives the evidence.
  Json Erase(const Action& action) {
    const auto terms = FromJson<DeleteTerms>(action.draft.args);
    const Jam jam = library_.Get(action.household, terms.jam_id);
    Json evidence = Json::object();
    if (terms.keep_moments) {
      evidence["marks_saved"] = SaveMarks(library_, action.household, jam);
    } else {
      const std::filesystem::path folder = library_.MomentsOf(action.household);
      std::int64_t not_found = 0;
      for (const Moment& moment : jam.moments) {
        evidence["moments"][moment.name] = ToJson(moment);
        not_found += FileOf(folder, moment) ? 0 : 1;
      }
      if (not_found > 0) evidence["moments_not_found"] = not_found;
    }
    if (action.draft.kind == kJamDelete)
      library_.Update(action.household, jam.id, [](Jam& stored) { stored.is_deleted = true; });
    library_.Erase(action.household, jam.id, terms.keep_moments);
    return evidence;
  }

  Jam JamOf(const Action& action) const {
    return library_.Get(action.household, TextMember(action.draft.args, "jam_id"));
  }

 private:
  Library& library_;
};

class DeleteAction final : public EraseAction {
 public:
  using EraseAction::EraseAction;

  // A moment that was kept after the preview must not go unseen.
  std::string Revision(const Action& action) override { return RevisionOf(JamOf(action)); }

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    return {
        .summary = "Deleted the jam.", .speech = "That jam is deleted.", .evidence = Erase(action)};
  }
};

class ExpireAction final : public EraseAction {
 public:
  ExpireAction(Library& library, const Expiry& expiry) : EraseAction(library), expiry_(expiry) {}

  Outcome Execute(const Action& action, const Work& /*work*/) override {
    const Jam jam = JamOf(action);
    if (!expiry_.OutlookOf(action.household).IsDue(jam))
      throw Outdated("The recording is no longer due to go.");
    return {.summary =
                fmt::format("Removed the sound of {}, as warned. Its kept moments stay.", jam.name),
            .speech = "An old sound recording is removed, and its kept moments stay.",
            .evidence = Erase(action)};
  }

 private:
  const Expiry& expiry_;
};

}  // namespace

Draft DraftDelete(const Caller& caller, const Jam& jam, bool keep_moments) {
  DeleteTerms terms{jam.id, keep_moments};
  for (const Moment& moment : jam.moments) {
    if (!keep_moments) terms.moments.push_back(moment.name);
  }
  const auto marks = keep_moments ? 0 : std::ssize(UnsavedMarks(jam));
  Texts going = {jam.name};
  if (!terms.moments.empty()) going.push_back(Count(std::ssize(terms.moments), "kept moment"));
  if (marks > 0) going.push_back(Count(marks, "mark") + " never exported");
  const std::string what = JoinWords(going, going.size()) + ", for good";
  const bool is_theirs = caller.role == Role::kAdult || caller.member_id == jam.maker_id;
  return {.kind = kJamDelete,
          .summary = fmt::format("Delete {}.", what),
          .speech = "delete " + what,
          .args = ToJson(terms),
          .preview = {{"jam", jam.name}, {"moments", terms.moments}},
          .revision = RevisionOf(jam),
          .needs_approval = !is_theirs || !caller.IsInPerson(),
          .claims = {"/" + jam.id}};
}

std::shared_ptr<ActionKind> MakeDeleteAction(Library& library) {
  return std::make_shared<DeleteAction>(library);
}

Draft DraftExpiry(const Jam& jam) {
  return {.kind = kJamExpire,
          .summary = fmt::format("Remove the sound of {}, whose time is up.", jam.name),
          .speech = "remove an old sound recording",
          .args = ToJson(DeleteTerms{jam.id, true}),
          .preview = {{"jam", jam.name}},
          .needs_approval = false,
          .claims = {"/" + jam.id}};
}

std::shared_ptr<ActionKind> MakeExpireAction(Library& library, const Expiry& expiry) {
  return std::make_shared<ExpireAction>(library, expiry);
}

}  // namespace kept::jam
