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
  const bool is_of_the_present =
      !*args.near_miss_id && has_played_on && studio.library.IsRecording(jam);
  if (is_of_the_present && !*jam.is_from_keyboard) return jam.duration;
  const Hearing tape = RequireHeard(studio, caller, jam);
  if (is_of_the_present) return tape->last_sound();
  return Select(jam, tape->OffersIn(jam), focus, *args.near_miss_id, false).peak;
}

mcp::Speech SaveOrUnsave(Studio& studio, const Caller& caller, const Jam& jam, bool saves) {
  if (jam.is_expired) throw Error(Fault::kConflict, "That recording is already gone.");
  if (jam.material != Material::kAudio) return "Notes stay until someone deletes them.";
  studio.library.Update(caller.household, jam.id, [&](Jam& stored) {
    if (*stored.is_saved != saves) stored.warned_ms.reset();
    stored.is_saved = saves;
  });
  return Said(jam, saves ? "that recording is kept for good."
                         : "that recording will go like any other, after a warning.");
}

// Nobody may be left thinking that the keyboard is no longer heard.
void StopJam(Studio& studio, const Caller& caller, const Jam& jam, Controlled& result) {
  studio.library.Stop(caller.household, jam.id);
  result.speech =
      studio.library.IsRecording(jam) ? "I've stopped listening." : "I wasn't recording.";
  if (!*ListeningOf(studio, caller).on) return;
  result.still_listening = true;
  result.speech = "That jam is closed. I still record the keyboard whenever it's played.";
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

Controlled ControlJam(Studio& studio, mcp::Call& call, const ControlArgs& args) {
  const std::string& household = call.caller.household;
  const bool is_of_the_present =
      *args.action == Order::kStop || (*args.action == Order::kKeep && !*args.near_miss_id);
  const Focus focus = is_of_the_present ? studio.PresentFocusOf(call, *args.jam_id)
                                        : studio.FocusOf(call, *args.jam_id);
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  Controlled result{.jam_id = jam.id};
  if (*args.action == Order::kKeep) {
    result.t = MomentToKeep(studio, call.caller, jam, focus, args);
    studio.library.Mark(household, jam.id, {{**result.t}});
    result.speech = Said(jam, "that's marked as one to keep.");
  } else if (*args.action == Order::kUnkeep) {
    if (!*args.t) throw Error::In("t", "required", "is needed: where the mark is.");
    const bool was_marked = studio.library.Unmark(household, jam.id, **args.t);
    result.speech =
        Said(jam, was_marked ? "that's no longer marked." : "there's no mark there to take off.");
  } else if (*args.action == Order::kStop) {
    StopJam(studio, call.caller, jam, result);
  } else if (*args.action != Order::kDelete) {
    result.speech = SaveOrUnsave(studio, call.caller, jam, *args.action == Order::kSave);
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
           .description = "\"Keep that\" marks a moment. Also stops recording, keeps a recording "
                          "for good, or proposes deleting the jam.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kChanges},
          studio, ControlJam);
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
