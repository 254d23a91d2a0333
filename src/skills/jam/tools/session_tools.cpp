// Beginning a jam, adding to it, and summing it up.

#include "jam/tools/session_tools.h"

#include "core/text.h"
#include "jam/demo.h"
#include "jam/tools/views.h"

namespace kept::jam {
namespace {

Jam BeginJam(Studio& studio, const Caller& caller, const StartArgs& args) {
  if (*args.fixture) return BeginFixture(studio.library, caller, **args.fixture);
  if (*args.path) {
    if (!caller.IsAdult())
      throw Error(Fault::kForbidden,
                  "Only an adult can open a recording from the household's folders.")
          .Coded("adults_only");
    const std::filesystem::path file = studio.folders.Resolve(caller.household, **args.path);
    const std::string name = args.name->value_or(Shorten(file.filename().string(), kMaxNameLength));
    return studio.library.Begin(
        caller, studio.JamFor(caller, file, name, *args.played),
        [file](const std::filesystem::path& to) { std::filesystem::copy_file(file, to); });
  }
  const Household household = studio.households.Get(caller.household);
  const std::string name = fmt::format("Jam on {}, {}", household.locale.Day(household.Today()),
                                       household.Time(household.Now()));
  return studio.library.Begin(caller, {.name = CleanName(args.name->value_or(name))});
}

bool HearsTheKeyboard(const Studio& studio, const Caller& caller) {
  const ListeningView listening = ListeningOf(studio, caller);
  const bool is_theirs = caller.IsAdult() || *listening.player == caller.member_name;
  return is_theirs && !listening.keyboards->empty() && !*listening.problem;
}

struct IngestArgs : Timeline {
  Defaulted<std::vector<Marker>, "Moments that the player kept.", 0, 1000> markers;
  JamId jam_id;
};
BOOST_DESCRIBE_STRUCT(IngestArgs, (Timeline), (markers, jam_id))

Summary IngestTimeline(Studio& studio, mcp::Call& call, const IngestArgs& args) {
  const std::string& household = call.caller.household;
  RequireConsent(call.caller, true);
  Jam jam =
      studio.JamOf(call.caller, studio.FocusOf(call, *args.jam_id, About::kTheJamBeingFed).jam_id);
  if (jam.is_stopped && !args.IsEmpty())
    throw Error(Fault::kConflict, "This jam has stopped, and takes only markers. Start another.");
  const Hearing tape = RequireHeard(studio, call.caller, jam);
  tape->Add(args);
  studio.library.RecordProgress(household, jam.id, *tape, !args.IsEmpty());
  jam = studio.library.Mark(household, jam.id, *args.markers);
  return SummaryOf(studio, call.caller, jam, &*tape);
}

}  // namespace

Started StartSession(Studio& studio, mcp::Call& call, const StartArgs& args) {
  const Caller& caller = call.caller;
  RequireConsent(caller, *args.consent);
  if (int{args.fixture->has_value()} + int{args.path->has_value()} + int{args.jam_id->has_value()} >
      1)
    throw Error(Fault::kInvalid, "Give only one of fixture, path and jam_id.");
  Jam jam =
      *args.jam_id ? studio.JamOf(call.caller, **args.jam_id) : BeginJam(studio, caller, args);
  bool is_read = true;
  try {
    is_read = jam.is_expired || HearInTime(studio, caller, jam).has_value();
  } catch (const std::exception&) {
    if (!*args.jam_id) studio.library.Erase(caller.household, jam.id, false);
    throw;
  }
  studio.attention.Set(call, {jam.id});
  jam = studio.JamOf(call.caller, jam.id);
  const char* speech =
      !is_read                           ? "I'm going through that recording. Ask me in a moment."
      : !studio.library.IsRecording(jam) ? "it's all here. Ask what you walked past."
      : jam.is_on_a_page                 ? "the jam has started. Play away."
      : HearsTheKeyboard(studio, caller) ? "I'm listening to the keyboard. Play away."
                                         : "the jam is open. I can't hear through this device, "
                                           "so record on Kept's Jam page.";
  return {ViewOf(studio, call.caller, jam), Said(jam, speech)};
}

Summary SessionSummary(Studio& studio, mcp::Call& call, const SummaryArgs& args) {
  const Focus focus = studio.FocusOf(call, *args.jam_id, About::kThePresent);
  const Jam jam = studio.JamOf(call.caller, focus.jam_id);
  // "Delete it" is next about the jam that was just summed up.
  if (!*args.jam_id) studio.attention.Set(call, focus);
  const auto tape = jam.is_expired ? std::nullopt : HearInTime(studio, call.caller, jam);
  return SummaryOf(studio, call.caller, studio.JamOf(call.caller, jam.id),
                   tape ? &**tape : nullptr);
}

void AddSessionTools(mcp::Catalog& catalog, Studio& studio) {
  AddTool(catalog,
          {.name = "start_session",
           .title = "Start a jam",
           .description = "Start a music jam, or open a recording or demo jam, and make it the "
                          "active one. Ask the player's consent first.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds},
          studio, StartSession);
  AddTool(catalog,
          {.name = "ingest_timeline",
           .title = "Add playing to a jam",
           .description = "For instruments and apps: append notes, feature frames or markers to "
                          "the jam, and score it again. Repeats are ignored.",
           .skill = kSkill,
           .any_of = {Scope::kPropose},
           .effect = mcp::Effect::kAdds},
          studio, IngestTimeline);
  AddTool(catalog,
          {.name = "session_summary",
           .title = "Sum up the jam",
           .description = "Say how the jam went: its length, takes, near-misses and kept moments.",
           .skill = kSkill,
           .any_of = {Scope::kRead}},
          studio, SessionSummary);
}

}  // namespace kept::jam
