// How long recordings stay, and where kept moments are backed up from.

#include "core/posix.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

struct RetentionArgs {
  Field<int, "0 keeps them for ever.", 0, 36'500> days;
};
BOOST_DESCRIBE_STRUCT(RetentionArgs, (), (days))

struct Retention : RetentionArgs {
  Field<std::string, "Where recordings are."> folder;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Retention, (RetentionArgs), (folder, speech))

Retention SetRetention(Studio& studio, mcp::Call& call, const RetentionArgs& args) {
  studio.expiry.SetDays(call.caller.household, *args.days);
  return {
      args, studio.library.FolderOf(call.caller.household).string(),
      *args.days == 0
          ? "Recordings stay until they are deleted."
          : fmt::format(
                "Sound recordings go after {}, with a warning first. Notes and kept moments stay.",
                Count(*args.days, "day"))};
}

struct Granted {
  Field<std::string, "The granted folder's name."> folder;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Granted, (), (folder, speech))

Granted GrantRecordings(Studio& studio, mcp::Call& call, const mcp::NoArguments& /*args*/) {
  const std::filesystem::path moments = studio.library.MomentsOf(call.caller.household);
  CreatePrivateFolder(moments);
  studio.folders.Grant(call.caller.household, moments, {}, FolderRole::kFiles);
  return {moments.filename().string(), "Kept moments can now be backed up like any other folder."};
}

}  // namespace

void AddStorageTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "set_jam_retention",
           .title = "How long recordings stay",
           .description = "Set the days after which sound is removed. MIDI and kept moments stay.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kChanges},
          studio, SetRetention);
  AddTool(catalog,
          {.name = "grant_recordings",
           .title = "Let kept moments be backed up",
           .description = "Grant the folder of kept musical moments, so that chores can reach it.",
           .skill = kSkill,
           .any_of = {Scope::kAdmin},
           .effect = mcp::Effect::kAdds},
          studio, GrantRecordings);
}

}  // namespace kept::jam
