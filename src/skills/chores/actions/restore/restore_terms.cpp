#include "chores/actions/restore/restore_terms.h"

#include "chores/catalogue/copies.h"
#include "chores/catalogue/history.h"

namespace kept::chores {
namespace {

// A plan that 0.1.0 made may name a version that only its copy is known by.
Version VersionPicked(const Index& index, const Pick& pick) {
  for (const Version& version : VersionsOf(index, pick.path)) {
    if (version.sha256 == pick.sha256) return version;
  }
  const Texts places = PlacesOf(index, pick.sha256);
  return {.path = pick.path,
          .sha256 = pick.sha256,
          .bytes = places.empty() ? 0 : CopyAt(index, places.front())->bytes,
          .mode = -1};
}

}  // namespace

Pick Pick::In(const Json& stored) {
  return {GetFileName(stored, "path"), GetFileName(stored, "to"), TextMember(stored, "sha256"),
          stored.value("gone_in", RunNumber{0})};
}

Json Pick::Stored() const {
  Json stored = {{"sha256", sha256}, {"gone_in", gone_in}};
  PutFileName(stored, "path", path);
  PutFileName(stored, "to", to);
  return stored;
}

void ForEachPicked(const Index& index, RunNumber run, const Pick& pick, const VisitPicked& visit) {
  if (!pick.IsFolder()) {
    visit(VersionPicked(index, pick), pick.to);
    return;
  }
  const auto pass_on = [&](const Version& version) {
    const std::string to = pick.to + version.path.substr(pick.path.size());
    return to.empty() || visit(version, to);
  };
  if (pick.gone_in == 0) return ForEachAt(index, run, pick.path, pass_on);
  ForEachEnded(index, pick.gone_in, [&](const Version& version) {
    const bool went = version.path.starts_with(pick.path) && version.type != EntryType::kFolder &&
                      !version.was_renamed &&
                      !VersionAt(index, version.path, std::max(run, pick.gone_in));
    return !went || pass_on(version);
  });
}

std::string FolderToRestoreInto(const Workshop& shop, const StepRequest& request,
                                const std::string& path) {
  std::string folder = shop.folders.Resolve(request.household, path, request.reach);
  if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
    throw Error(Fault::kInvalid, "{} is a file. Restore into a folder.", folder);
  return folder;
}

}  // namespace kept::chores
