#include "chores/chore.h"

namespace kept::chores {

void Workshop::RequireInReach(const std::string& household, const std::string& real_path,
                              Reach reach) const {
  if (folders.Resolve(household, real_path, reach) != real_path) {
    throw Error(Fault::kForbidden, "{} now leads through a link to somewhere else.", real_path);
  }
}

Fd Workshop::Open(const std::string& household, const std::string& real_path, Reach reach) const {
  RequireInReach(household, real_path, reach);
  Fd folder = OpenAbsolute(real_path);
  // A bind mount can show the data folder under another path.
  if (LiesWithin(folder.get(), DataFolder()) && !folders.IsAmongRecordings(household, real_path)) {
    throw Error(Fault::kForbidden, "{} is in Kept's own data folder.", real_path);
  }
  return folder;
}

std::string Workshop::ExistingFolder(const std::string& household, const std::string& path) const {
  std::string real = folders.Resolve(household, path);
  std::error_code ignored;
  if (!std::filesystem::is_directory(real, ignored)) {
    throw Error(Fault::kNotFound, "There is no folder at {}.", real);
  }
  return real;
}

Identity Workshop::DataFolder() const {
  return IdentityOf(StatusOf(OpenFolder(folders.data_folder()).get()));
}

}  // namespace kept::chores
