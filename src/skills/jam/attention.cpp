#include "jam/attention.h"

#include "mcp/sessions.h"

namespace kept::jam {
namespace {

// It changes whenever the keyboard is played.
std::string HowFar(const std::optional<Jam>& sitting) {
  return sitting ? fmt::format("{} {:.1f}", sitting->id, sitting->last_sound) : "";
}

}  // namespace

bool MayHear(const Caller& caller, const Jam& jam) {
  return caller.IsAdult() || jam.maker_id == caller.member_id;
}

std::optional<Jam> LatestSittingOf(const Library& library, const Caller& caller) {
  auto sitting = library.LatestSitting(caller.household);
  return sitting && MayHear(caller, *sitting) ? sitting : std::nullopt;
}

Focus Attention::Held(const mcp::Call& call) const {
  if (call.session == nullptr)
    return latest_.Get(call.caller.household, call.caller.credential_id).value_or(Focus());
  const Json held = call.session->Recall(kSkill);
  return held.is_null() ? Focus() : FromJson<Focus>(held);
}

std::optional<Focus> Attention::Find(const mcp::Call& call,
                                     const std::optional<std::string>& jam_id, About about) const {
  const Caller& caller = call.caller;
  Focus focus = Held(call);
  if (jam_id) return *jam_id == focus.jam_id ? focus : Focus{*jam_id};
  if (about == About::kTheJamBeingFed && focus.detour) focus = {focus.detour->from_jam_id};
  if (!focus.jam_id.empty()) return LiveFocus(caller, focus, about).value_or(focus);
  for (const Jam& jam : library_.List(caller.household)) {
    if (jam.is_on_a_page && library_.IsRecording(jam) && MayHear(caller, jam)) return Focus{jam.id};
  }
  const auto sitting = LatestSittingOf(library_, caller);
  return sitting ? std::optional(Focus{sitting->id}) : std::nullopt;
}

// Where the playing has gone on, if the request should follow it there.
std::optional<Focus> Attention::LiveFocus(const Caller& caller, const Focus& held,
                                          About about) const {
  if (about == About::kTheJamBeingFed) return std::nullopt;
  const auto jam = library_.Find(caller.household, held.jam_id);
  const auto sitting = LatestSittingOf(library_, caller);
  const bool has_been_played = sitting && held.keyboard_at != HowFar(sitting);
  if (about == About::kTheSelection) {
    // "Start a jam" on a speaker opens one that the keyboard's playing never reaches.
    const bool is_empty = jam && jam->material == Material::kEmpty;
    return is_empty && has_been_played ? std::optional(Focus{sitting->id}) : std::nullopt;
  }
  if (const auto left =
          held.detour ? library_.Find(caller.household, held.detour->from_jam_id) : std::nullopt;
      left && library_.IsRecording(*left) &&
      (about == About::kThePresent ||
       (left->material == Material::kMidi && left->last_sound > held.detour->from_last_sound)))
    return Focus{left->id};
  const bool is_fed_elsewhere =
      jam && !*jam->is_from_keyboard && jam->duration > 0 && library_.IsRecording(*jam);
  if (sitting && !is_fed_elsewhere && (has_been_played || !jam)) return Focus{sitting->id};
  return std::nullopt;
}

void Attention::Set(const mcp::Call& call, Focus focus) {
  Set(call.caller, focus);
  if (call.session != nullptr) call.session->Remember(kSkill, ToJson(focus));
}

void Attention::Set(const Caller& caller, Focus& focus) {
  focus.keyboard_at = HowFar(LatestSittingOf(library_, caller));
  const auto held = latest_.Get(caller.household, caller.credential_id);
  if (!held || ToJson(*held) != ToJson(focus))
    latest_.Put(caller.household, caller.credential_id, focus);
}

void Attention::Visit(const mcp::Call& call, const std::vector<IdeaIn>& found) {
  const std::string& household = call.caller.household;
  const Focus before = Find(call, std::nullopt, About::kTheJamBeingFed).value_or(Focus());
  const auto last_sound = [&](const std::string& jam_id) {
    return library_.Find(household, jam_id).value_or(Jam()).last_sound;
  };
  Set(call, {found.front().jam_id, found.front().idea_id, last_sound(found.front().jam_id),
             Detour{found, before.jam_id, last_sound(before.jam_id)}});
}

void Attention::VisitNext(const std::string& household, Focus& focus) const {
  const std::vector<IdeaIn>& found = focus.detour->found;
  const IdeaIn here{focus.jam_id, focus.near_miss_id};
  const auto place = static_cast<std::size_t>(std::ranges::find(found, here) - found.begin());
  for (std::size_t step = 1; step <= found.size(); ++step) {
    const IdeaIn& next = found[(place + step) % found.size()];
    const auto jam = library_.Find(household, next.jam_id);
    if (next == here || !jam || jam->is_expired) continue;
    focus.jam_id = next.jam_id;
    focus.near_miss_id = next.idea_id;
    return;
  }
  throw Error(Fault::kNotFound, "The search found no other.").Spoken("There's no other one.");
}

}  // namespace kept::jam
