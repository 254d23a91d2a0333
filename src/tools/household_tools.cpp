#include "tools/household_tools.h"

#include "core/text.h"
#include "mcp/typed_tool.h"

namespace kept {
namespace {

namespace fs = std::filesystem;
using mcp::Call;

constexpr std::size_t kMaxBrowsed = 1000;

struct FolderView {
  Field<std::string, "The folder's id."> folder_id;
  Field<std::string, "What the household calls it; a path may start with this."> name;
  Field<std::string, "Where it is; empty for a child or a screen."> path;
  Field<FolderRole, "Backups go to a backup folder by default."> role;
  Field<bool, "It exists just now."> available;
};
BOOST_DESCRIBE_STRUCT(FolderView, (), (folder_id, name, path, role, available))

struct You {
  Field<std::string, "The member whom this credential belongs to."> name;
  Field<Role, "Their role."> role;
  Field<std::vector<Scope>, "What this credential may do."> scopes;
  Field<std::string, "Their id."> member_id;
};
BOOST_DESCRIBE_STRUCT(You, (), (name, role, scopes, member_id))

struct HouseholdView {
  mcp::SimulatedFlag demo;
  Field<You, "The caller."> you;
  Field<std::string, "How times and dates are written."> locale;
  Field<std::string, "Until one is saved, this computer's."> time_zone;
  Field<bool, "One has been saved."> has_time_zone;
  Field<std::optional<int>, "How many it has."> cars;
  Field<std::vector<FolderView>, "The only folders that tools reach."> folders;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(HouseholdView, (),
                      (demo, you, locale, time_zone, has_time_zone, cars, folders, speech))

HouseholdView GetHousehold(const Premises& premises, Call& call, const mcp::NoArguments& /*args*/) {
  const Caller& caller = call.caller;
  const Household household = premises.households.Get(caller.household);
  HouseholdView view{.you = You{household.people.NameOf(caller.member_id), caller.role,
                                caller.scopes.List(), caller.member_id},
                     .locale = household.locale.name(),
                     .time_zone = household.zone.name(),
                     .has_time_zone = household.has_zone,
                     .cars = household.cars};
  for (const Folder& folder : premises.folders.List(caller.household)) {
    std::error_code ignored;
    const bool is_there = fs::is_directory(folder.path, ignored) &&
                          !premises.has_lost_its_disk(caller.household, folder);
    view.folders->push_back(
        {folder.id, folder.name, caller.IsAdult() ? folder.path : "", folder.role, is_there});
  }
  view.speech = fmt::format("I can reach {}.", Count(std::ssize(*view.folders), "granted folder"));
  return view;
}

struct HouseholdArgs {
  Field<std::optional<std::string>, "Such as en-GB or en-US.", 1, 40> locale;
  Field<std::optional<int>, "How many it has.", 0, 20> cars;
};
BOOST_DESCRIBE_STRUCT(HouseholdArgs, (), (locale, cars))

HouseholdView SetHousehold(const Premises& premises, Call& call, const HouseholdArgs& args) {
  auto db = premises.database.Write();
  if (*args.locale)
    premises.households.SetLocale(call.caller.household,
                                  AtPlace("locale", [&] { return Locale::Named(**args.locale); }));
  if (*args.cars) premises.households.SetCars(call.caller.household, **args.cars);
  db.Commit();
  return GetHousehold(premises, call, {});
}

struct GrantArgs {
  Field<std::string, "Its full path on the computer that runs Kept.", 1, kMaxPathLength> path;
  Field<std::optional<std::string>, "What to call it.", 1, kMaxNameLength> name;
  Field<std::optional<FolderRole>, "backup for a folder that backups go to."> role;
};
BOOST_DESCRIBE_STRUCT(GrantArgs, (), (path, name, role))

HouseholdView GrantFolder(const Premises& premises, Call& call, const GrantArgs& args) {
  premises.folders.Grant(call.caller.household, *args.path, *args.name, *args.role);
  return GetHousehold(premises, call, {});
}

struct RevokeArgs {
  Field<std::string, "From get_household.", 1, 100> folder_id;
};
BOOST_DESCRIBE_STRUCT(RevokeArgs, (), (folder_id))

HouseholdView RevokeFolder(const Premises& premises, Call& call, const RevokeArgs& args) {
  premises.folders.Revoke(call.caller.household, *args.folder_id);
  return GetHousehold(premises, call, {});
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

Browsed BrowseFolders(const Premises& premises, Call& call, const BrowseArgs& args) {
  const Folders& folders = premises.folders;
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

void AddHouseholdTools(mcp::Catalog& catalog, const Premises& premises) {
  AddTool(catalog,
          {.name = "set_household",
           .title = "Locale and cars",
           .description = "Set how the household writes times and dates, or how many cars it has.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kAdds},
          premises, SetHousehold);
  AddTool(catalog,
          {.name = "get_household",
           .title = "Folders and permissions",
           .description = "List the household's granted folders by name, and what you may do.",
           .any_of = {Scope::kRead, Scope::kAdmin}},
          premises, GetHousehold);
  AddTool(
      catalog,
      {.name = "grant_folder",
       .title = "Grant a folder",
       .description = "Let Kept's tools reach a folder, or change a granted one's name or role.",
       .any_of = {Scope::kAdmin},
       .effect = mcp::Effect::kAdds},
      premises, GrantFolder);
  AddTool(catalog,
          {.name = "revoke_folder",
           .title = "Revoke a folder",
           .description = "Take a folder out of Kept's reach. Its files are untouched.",
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          premises, RevokeFolder);
  AddTool(catalog,
          {.name = "browse_folders",
           .title = "Browse for a folder",
           .description = "List the folders inside a folder, to choose one to grant.",
           .any_of = {Scope::kAdmin}},
          premises, BrowseFolders);
  AddTopicResource(catalog, topic::kHousehold, "The granted folders.", "get_household",
                   {topic::kPeople});
}

}  // namespace kept
