// What stays of a jam, and what goes.

#include "jam/tools/keeping_tools.h"

#include "core/posix.h"
#include "core/text.h"
#include "jam/actions/actions.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

double MomentToKeep(Studio& studio, const Caller& caller, const Jam& jam, const Focus& focus,
                    const ControlArgs& args) {
  if (*args.t) return **args.t;
  const bool has_played_on = !focus.offered_at || jam.last_sound > *focus.offered_at + 3;
  if (!*args.near_miss_id && studio.library.IsRecording(jam) && has_played_on) return jam.duration;
  const Hearing take = RequireHeard(studio, caller, jam);
  return Select(jam, take->scores(), focus, *args.near_miss_id, false).peak;
}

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
  studio.SetRetentionDays(call.caller.household, *args.days);
  return {args, studio.library.FolderOf(call.caller.household).string(),
          *args.days == 0 ? "Recordings stay until they are deleted."
                          : fmt::format("Recordings go after {}. Kept moments stay.",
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

Controlled ControlJam(Studio& studio, mcp::Call& call, const ControlArgs& args) {
  const std::string& household = call.caller.household;
  const Focus focus = studio.FocusOf(call, *args.jam_id);
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  Controlled result{.jam_id = jam.id};
  if (*args.action == Order::kKeep) {
    studio.library.Mark(household, jam.id, {{MomentToKeep(studio, call.caller, jam, focus, args)}});
    result.speech = Said(jam, "that's marked as one to keep.");
  } else if (*args.action == Order::kStop) {
    studio.library.Update(household, jam.id, [](Jam& stored) { stored.is_stopped = true; });
    result.speech =
        studio.library.IsRecording(jam) ? "I've stopped listening." : "I wasn't recording.";
  } else {
    const Draft draft = DraftDelete(call.caller, jam, *args.keep_moments);
    const TaskResult proposed = studio.spine.ProposeAlone(call, draft.summary, draft, {});
    result.plan = proposed.plan;
    result.speech = proposed.speech;
    if (!proposed.receipt) return result;
    result.receipt_id = *proposed.receipt->receipt_id;
    result.verdict = *proposed.receipt->verdict;
  }
  return result;
}

void AddKeepingTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "control_jam",
           .title = "Keep that, stop or delete",
           .description = "\"Keep that\" marks a moment. Also stops recording, or proposes "
                          "deleting the jam.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kChanges},
          studio, ControlJam);
  AddTool(catalog,
          {.name = "set_jam_retention",
           .title = "How long recordings stay",
           .description = "Set the days after which a recording is removed. Kept moments stay.",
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
