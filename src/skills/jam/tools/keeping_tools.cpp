// What stays of a jam, and what goes.

#include "jam/tools/keeping_tools.h"

#include "jam/actions/actions.h"

namespace kept::jam {
namespace {

// Less sound than this since an idea was offered is only the player asking.
constexpr double kSecondsOfAsking = 3;

// The idea that ends at a mark, or else the playing that leads up to it.
std::string IdOfWhatIsKept(Tape& tape, double at) {
  for (const Idea& idea : tape.scores().excursions) {
    if (Unmarked({idea}, {at}).empty()) return IdOf(idea);
  }
  const Take* take = TakeAt(tape.takes(), at);
  if (take == nullptr) return "";
  const double to = std::min(at, take->span.to);
  return IdOf(Span{std::max(take->span.from, to - kKeptBefore), to});
}

void KeepAMoment(Studio& studio, const mcp::Call& call, const ControlArgs& args,
                 Controlled& result) {
  const Caller& caller = call.caller;
  const Focus focus = studio.FocusOf(
      call, *args.jam_id, *args.near_miss_id ? About::kTheSelection : About::kNewPlaying);
  Jam jam = studio.JamOf(caller, focus.jam_id);
  result.t = *args.t;
  if (!*args.t) {
    const Hearing tape = RequireHeard(studio, caller, jam);
    jam = studio.JamOf(caller, jam.id);
    const double asking = jam.material == Material::kMidi ? 0 : kSecondsOfAsking;
    const bool has_played_on = !focus.offered_at || jam.last_sound > *focus.offered_at + asking;
    if (!*args.near_miss_id && has_played_on && studio.library.IsRecording(jam) &&
        (jam.duration > 0 || jam.is_on_a_page)) {
      result.t = *jam.is_from_keyboard ? jam.last_sound : jam.duration;
      studio.attention.Set(call, {jam.id, IdOfWhatIsKept(*tape, **result.t)});
    } else {
      const Idea idea =
          Select(jam, tape->OffersIn(jam), focus.near_miss_id, *args.near_miss_id, false);
      result.t = idea.peak;
      studio.attention.Set(call, {jam.id, IdOf(idea), jam.last_sound, focus.detour});
    }
  }
  studio.library.Mark(caller.household, jam.id, {{**result.t}});
  result.jam_id = jam.id;
  result.speech = Said(jam, "that's marked as one to keep.");
}

// Nobody may be left thinking that the keyboard is no longer heard.
void StopJam(Studio& studio, const mcp::Call& call, const ControlArgs& args, Controlled& result) {
  const Caller& caller = call.caller;
  const bool still_listens = *ListeningOf(studio, caller).on;
  bool was_recording = false;
  if (!still_listens || studio.attention.Find(call, *args.jam_id, About::kThePresent)) {
    const Focus focus = studio.FocusOf(call, *args.jam_id, About::kThePresent);
    const Jam jam = studio.JamOf(caller, focus.jam_id);
    was_recording = studio.library.IsRecording(jam);
    studio.library.Stop(caller.household, jam.id);
    if (!*args.jam_id) studio.attention.Set(call, focus);
    result.jam_id = jam.id;
  }
  result.speech = was_recording ? "I've stopped listening." : "I wasn't recording.";
  if (!still_listens) return;
  result.still_listening = true;
  result.speech = fmt::format("{}I still record the keyboard whenever it's played.",
                              was_recording ? "That jam is closed. " : "");
}

// The one in hand if it is sound. Otherwise the words can only be of one that was warned of.
Jam JamToSave(Studio& studio, const mcp::Call& call, const ControlArgs& args) {
  const Caller& caller = call.caller;
  const auto focus = studio.attention.Find(call, *args.jam_id, About::kTheSelection);
  const auto held = focus ? studio.library.Find(caller.household, focus->jam_id) : std::nullopt;
  if (!*args.jam_id && *args.action == Order::kSave &&
      (!held || held->material != Material::kAudio || *held->is_saved)) {
    const Expiry::Outlook outlook = studio.expiry.OutlookOf(caller.household);
    std::vector<Jam> warned = studio.JamsOf(caller);
    std::erase_if(warned, [&](const Jam& jam) { return !outlook.IsWarnedOf(jam); });
    if (warned.size() == 1) return warned.front();
    if (warned.size() > 1) {
      throw Error(Fault::kInvalid, "Several recordings are near their end. Choose on the Jam page.")
          .Hint("Give a jam_id.");
    }
  }
  return studio.JamOf(caller, studio.FocusOf(call, *args.jam_id, About::kTheSelection).jam_id);
}

void SaveOrUnsave(Studio& studio, const mcp::Call& call, const ControlArgs& args,
                  Controlled& result) {
  const Jam jam = JamToSave(studio, call, args);
  const bool saves = *args.action == Order::kSave;
  if (jam.is_expired) throw Error(Fault::kConflict, "That recording is already gone.");
  result.jam_id = jam.id;
  result.speech = "Notes stay until someone deletes them.";
  if (jam.material != Material::kAudio) return;
  studio.library.Update(call.caller.household, jam.id, [&](Jam& stored) {
    if (*stored.is_saved != saves) stored.warned_until_ms.reset();
    stored.is_saved = saves;
  });
  result.speech = Said(
      jam, fmt::format("the recording {} {}.", SpokenName(jam.name),
                       saves ? "is kept for good" : "will go like any other, after a warning"));
}

}  // namespace

Controlled ControlJam(Studio& studio, mcp::Call& call, const ControlArgs& args) {
  Controlled result;
  const Order order = *args.action;
  if (order == Order::kKeep) KeepAMoment(studio, call, args, result);
  if (order == Order::kStop) StopJam(studio, call, args, result);
  if (order == Order::kSave || order == Order::kUnsave) SaveOrUnsave(studio, call, args, result);
  if (order != Order::kDelete && order != Order::kUnkeep) return result;

  const Jam jam =
      studio.JamOf(call.caller, studio.FocusOf(call, *args.jam_id, About::kTheSelection).jam_id);
  result.jam_id = jam.id;
  if (order == Order::kDelete) {
    result.speech = result.Propose(studio, call, DraftDelete(call.caller, jam, *args.keep_moments));
    return result;
  }
  if (!*args.t) throw Error::In("t", "required", "is needed: where the mark is.");
  const bool was_marked = studio.library.Unmark(call.caller.household, jam.id, **args.t);
  result.speech =
      Said(jam, was_marked ? "that's no longer marked." : "there's no mark there to take off.");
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
}

}  // namespace kept::jam
