#include "core/text.h"
#include "mcp/typed_tool.h"
#include "tools/spine.h"

namespace kept {
namespace {

namespace fs = std::filesystem;
using mcp::Call;

constexpr std::size_t kMaxBrowsed = 1000;

struct FolderView {
  Field<std::string, "The folder's id."> folder_id;
  Field<std::string, "What the household calls it; a path may start with this."> name;
  Field<std::string, "Where it is."> path;
  Field<FolderRole, "Backups go to a backup folder by default."> role;
  Field<bool, "It exists just now."> available;
};
BOOST_DESCRIBE_STRUCT(FolderView, (), (folder_id, name, path, role, available))

struct You {
  Field<std::string, "The member whom this credential belongs to."> name;
  Field<Role, "Their role."> role;
  Field<std::vector<Scope>, "What this credential may do."> scopes;
};
BOOST_DESCRIBE_STRUCT(You, (), (name, role, scopes))

struct HouseholdView {
  Field<bool, "This is the simulated demo household."> demo;
  Field<You, "The caller."> you;
  Field<std::vector<FolderView>, "The only folders that tools reach."> folders;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(HouseholdView, (), (demo, you, folders, speech))

HouseholdView GetHousehold(Spine& spine, Call& call, const mcp::NoArguments& /*args*/) {
  const Caller& caller = call.caller;
  HouseholdView view{.demo = caller.IsDemo(),
                     .you = You{caller.member_name, caller.role, caller.scopes.List()}};
  for (const Folder& folder : spine.households.folders.List(caller.household)) {
    std::error_code ignored;
    view.folders->push_back(
        {folder.id, folder.name, folder.path, folder.role, fs::is_directory(folder.path, ignored)});
  }
  view.speech = caller.IsDemo() ? "This is the simulated demo household, which has no folders."
                                : fmt::format("I can reach {}.",
                                              Count(std::ssize(*view.folders), "granted folder"));
  return view;
}

struct GrantArgs {
  Field<std::string, "Its full path on the computer that runs Kept.", 1, kMaxPathLength> path;
  Field<std::optional<std::string>, "What to call it.", 1, kMaxNameLength> name;
  Field<std::optional<FolderRole>, "backup for a folder that backups go to."> role;
};
BOOST_DESCRIBE_STRUCT(GrantArgs, (), (path, name, role))

HouseholdView GrantFolder(Spine& spine, Call& call, const GrantArgs& args) {
  spine.households.folders.Grant(call.caller.household, *args.path, *args.name, *args.role);
  return GetHousehold(spine, call, {});
}

struct RevokeArgs {
  Field<std::string, "From get_household.", 1, 100> folder_id;
};
BOOST_DESCRIBE_STRUCT(RevokeArgs, (), (folder_id))

HouseholdView RevokeFolder(Spine& spine, Call& call, const RevokeArgs& args) {
  spine.households.folders.Revoke(call.caller.household, *args.folder_id);
  return GetHousehold(spine, call, {});
}

struct BrowseArgs {
  Field<std::optional<std::string>, "The home folder by default.", 1, kMaxPathLength> path;
};
BOOST_DESCRIBE_STRUCT(BrowseArgs, (), (path))

struct Subfolder {
  Field<std::string, "Its name."> name;
  Field<std::string, "Its full path."> path;
};
BOOST_DESCRIBE_STRUCT(Subfolder, (), (name, path))

struct Browsed {
  Field<std::string, "The folder that was listed."> path;
  Field<std::optional<std::string>, "The folder above it."> parent;
  Field<std::vector<Subfolder>, "The first 1000 folders in it, hidden ones aside."> folders;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Browsed, (), (path, parent, folders, speech))

Browsed BrowseFolders(Spine& spine, Call& call, const BrowseArgs& args) {
  const Folders& folders = spine.households.folders;
  const fs::path path =
      folders.Resolve(call.caller.household, args.path->value_or("~"), Reach::kAnywhere);
  Browsed browsed{.path = path.string()};
  if (path.has_relative_path()) browsed.parent = path.parent_path().string();
  for (const std::string& name : folders.SubfolderNames(path)) {
    if (browsed.folders->size() < kMaxBrowsed) browsed.folders->push_back({name, path / name});
  }
  browsed.speech = fmt::format("It holds {}.", Count(std::ssize(*browsed.folders), "folder"));
  return browsed;
}

}  // namespace

void AddFolderTools(mcp::Catalog& catalog, Spine& spine) {
  AddTool(catalog,
          {.name = "get_household",
           .title = "Folders and permissions",
           .description = "List the household's granted folders by name, and what you may do.",
           .any_of = {Scope::kRead, Scope::kAdmin}},
          spine, GetHousehold);
  AddTool(
      catalog,
      {.name = "grant_folder",
       .title = "Grant a folder",
       .description = "Let Kept's tools reach a folder, or change a granted one's name or role.",
       .any_of = {Scope::kAdmin},
       .effect = mcp::Effect::kAdds},
      spine, GrantFolder);
  AddTool(catalog,
          {.name = "revoke_folder",
           .title = "Revoke a folder",
           .description = "Take a folder out of Kept's reach. Its files are untouched.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          spine, RevokeFolder);
  AddTool(catalog,
          {.name = "browse_folders",
           .title = "Browse for a folder",
           .description = "List the folders inside a folder, to choose one to grant.",
           .any_of = {Scope::kAdmin}},
          spine, BrowseFolders);
  AddTopicResource(catalog, Topic::kHousehold, "The granted folders.", "get_household");
}

}  // namespace kept
