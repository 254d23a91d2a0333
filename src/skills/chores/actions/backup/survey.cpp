#include "chores/actions/backup/survey.h"

#include <unistd.h>

#include <climits>

#include "chores/catalogue/history.h"
#include "chores/catalogue/stored_names.h"

namespace kept::chores {
namespace {

std::string TargetOf(int folder, const std::string& name) {
  std::string target(PATH_MAX, '\0');
  const ssize_t size = readlinkat(folder, name.c_str(), target.data(), target.size());
  target.resize(static_cast<std::size_t>(CheckCall(size, "read the link")));
  return target;
}

// The walk and the catalogue both go in order of path, so they are read side by side.
class Surveyor {
 public:
  Surveyor(const Workshop& shop, const SurveyOrder& order, const Index& index, Errands& errands,
           const Work& work)
      : order_(order),
        errands_(errands),
        work_(work),
        source_medium_(MediumOf(order.source)),
        copy_medium_(order.copy < 0 ? Medium{} : MediumOf(order.copy)),
        data_folder_(shop.DataFolder()),
        own_root_(order.copy < 0 ? Identity{} : IdentityOf(StatusOf(order.copy))),
        standing_(StandingVersions(index)) {}

  Surveyed Run() {
    Advance();
    Visit({order_.source, order_.copy}, ListFolder(order_.source), 0);
    while (next_) NoteGone();
    return result_;
  }

 private:
  struct Level {
    int source = -1;
    int copy = -1;  // none where it has yet to be made
    std::string path;
    std::string stored_path;
  };

  void Advance() {
    next_ = standing_.Next() ? std::optional(VersionOf(standing_)) : std::nullopt;
    result_.files_before += next_ && next_->IsFile() ? 1 : 0;
  }

  void NoteGone() {
    errands_.Add({Need::kGone, *next_});
    Advance();
  }

  std::optional<Version> Recorded(const std::string& path) {
    while (next_ && next_->path < path) NoteGone();
    if (!next_ || next_->path != path) return std::nullopt;
    auto recorded = std::move(next_);
    Advance();
    return recorded;
  }

  void Visit(const Level& level, const std::vector<Entry>& entries, int depth) {
    const Texts stored = order_.copy < 0 ? Texts() : StoredNames(entries, order_.rules, depth == 0);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      work_.ThrowIfStopped();
      const Entry& entry = entries[i];
      if (entry.name.starts_with(kArrivingPrefix)) continue;
      const std::string& stored_name = stored.empty() ? entry.name : stored[i];
      const std::string_view slash = entry.type == EntryType::kFolder ? "/" : "";
      Errand errand{
          .version = {.path = (level.path + entry.name).append(slash), .type = entry.type}};
      if (level.stored_path != level.path || stored_name != entry.name)
        errand.version.stored_as = (level.stored_path + stored_name).append(slash);
      const std::optional<Version> recorded = Recorded(errand.version.path);
      errand.was_sha256 = recorded ? recorded->sha256 : "";
      try {
        if (entry.type == EntryType::kFolder) {
          Enter(level, {entry.name, stored_name}, errand, recorded, depth + 1);
        } else {
          Look(level, {entry.name, stored_name}, errand, recorded);
        }
      } catch (const SystemError& error) {
        // Every ext4 disk has one at its top, which only root may read.
        const bool is_the_disks =
            depth == 0 && entry.name == "lost+found" && error.code() == EACCES;
        LeaveOut(errand, is_the_disks ? Need::kSkip : Need::kFail,
                 is_the_disks ? "it is the file system's own" : error.what());
      }
    }
  }

  // Whatever the catalogue has of it stands, since nobody knows that it has gone.
  void LeaveOut(Errand errand, Need need, std::string reason) {
    const std::string& path = errand.version.path;
    while (path.ends_with('/') && next_ && next_->path.starts_with(path)) Advance();
    result_.found.files += need == Need::kFail ? 1 : 0;
    errand.need = need;
    errand.note = std::move(reason);
    errands_.Add(errand);
  }

  struct BothNames {
    const std::string& own;
    const std::string& stored;
  };

  static Fd OpenCopy(const Level& level, const std::string& name) {
    try {
      return level.copy < 0 ? Fd() : OpenBelow(level.copy, name);
    } catch (const SystemError&) {
      return {};  // making it will name any trouble
    }
  }

  void Enter(const Level& level, const BothNames& names, Errand& errand,
             const std::optional<Version>& recorded, int depth) {
    if (depth > kMaxFolderDepth) throw TooDeep();
    const Fd source = OpenBelow(level.source, names.own);
    const FileStatus status = StatusOf(source.get());
    if (IdentityOf(status) == own_root_)
      return LeaveOut(errand, Need::kSkip, "it is the backup itself");
    if (IdentityOf(status) == data_folder_)
      return LeaveOut(errand, Need::kSkip, "it is Kept's own data folder");
    const std::vector<Entry> entries = ListFolder(source.get());
    const Fd copy = OpenCopy(level, names.stored);
    if (copy && IdentityOf(StatusOf(copy.get())) == data_folder_)
      throw SystemError("write into Kept's own data folder", EPERM);
    Version& folder = errand.version;
    folder.modified_ns = ModifiedNs(status);
    folder.mode = status.st_mode & 0777U;
    errand.need = Need::kFolder;
    if (!recorded || recorded->modified_ns != folder.modified_ns || recorded->mode != folder.mode ||
        (order_.copy >= 0 && !copy))
      errands_.Add(errand);
    Visit({source.get(), copy.get(), folder.path, folder.Place()}, entries, depth);
  }

  void Look(const Level& level, const BothNames& names, Errand& errand,
            const std::optional<Version>& recorded) {
    Version& file = errand.version;
    if (file.type == EntryType::kLink) {
      ++result_.links;
      file.target = TargetOf(level.source, names.own);
      errand.need = Need::kLink;
      if (!recorded || recorded->IsFile() || recorded->target != file.target) errands_.Add(errand);
      return;
    }
    const auto status = file.IsFile() ? StatusIn(level.source, names.own) : std::nullopt;
    if (!status) {
      if (recorded) errands_.Add({Need::kGone, *recorded});
      if (!file.IsFile()) LeaveOut(errand, Need::kSkip, "it is a pipe, socket or device");
      return;
    }
    file.stamp = source_medium_.Stamp(*status);
    file.bytes = status->st_size;
    result_.stored_otherwise += file.stored_as.empty() ? 0 : 1;
    result_.found += {1, file.bytes};
    if (result_.found.files % 8192 == 0) work_.report({0, 0, "Looking for what has changed"});
    if (recorded && recorded->stamp == file.stamp && recorded->stored_as == file.stored_as &&
        IsCopyUntouched(level, names.stored, *recorded)) {
      result_.unchanged += {1, file.bytes};
      return;
    }
    file.modified_ns = ModifiedNs(*status);
    file.mode = status->st_mode & 0777U;
    if (status->st_nlink > 1) file.target = fmt::format("{:x}", status->st_ino);
    errand.need = errand.was_sha256.empty()       ? Need::kNew
                  : recorded->stamp == file.stamp ? Need::kRecopy
                  : recorded->bytes == file.bytes ? Need::kSuspect
                                                  : Need::kChanged;
    errands_.Add(errand);
  }

  bool IsCopyUntouched(const Level& level, const std::string& name, const Version& recorded) const {
    if (order_.copy < 0) return !recorded.copy_stamp.empty();
    const auto copy = level.copy < 0 ? std::nullopt : StatusIn(level.copy, name);
    return copy && copy_medium_.Stamp(*copy) == recorded.copy_stamp;
  }

  const SurveyOrder& order_;
  Errands& errands_;
  const Work& work_;
  const Medium source_medium_;
  const Medium copy_medium_;
  const Identity data_folder_;
  const Identity own_root_;
  Rows standing_;
  std::optional<Version> next_;
  Surveyed result_;
};

}  // namespace

Surveyed SurveyFolder(const Workshop& shop, const SurveyOrder& order, const Index& index,
                      Errands& errands, const Work& work) {
  return Surveyor(shop, order, index, errands, work).Run();
}

}  // namespace kept::chores
