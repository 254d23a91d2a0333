#include "conversation/turn.h"

namespace kept::conversation {

std::string StartJam(Turn& turn, const Reading& /*reading*/) {
  if (turn.call->caller.role == Role::kScreen) return "I can't record from here. Ask a grown-up.";
  if (turn.call->caller.IsDemo() && turn.call->caller.channel != Channel::kBrowser)
    return turn.Speech("start_session", {{"consent", true}, {"fixture", "neon-corridor"}});
  return turn.Ask(Awaited::kConsent,
                  "I'll record what you play, and it stays in this house. Is that all right?");
}

std::string BeginRecording(Turn& turn) {
  turn.reply.heard.push_back({"approve"});
  const Json jam = turn.Use("start_session", {{"consent", true}});
  turn.reply.record = TextMember(jam, "jam_id");
  turn.reply.page = "jam";
  return TextMember(jam, "speech");
}

std::string DeleteJam(Turn& turn, const Reading& /*reading*/) {
  // Its maker needs no approval, and a misheard word must not cost a recording.
  if (!turn.is_confirmed)
    return turn.Ask(Awaited::kConfirmation, "Delete this jam, for good? Exported moments stay.");
  return turn.Speech("control_jam", {{"action", "delete"}, {"keep_moments", true}});
}

std::string UseJam(Turn& turn, const Reading& reading) {
  static const std::map<std::string, std::pair<std::string, Json>> kCalls = {
      {"jam.near_misses", {"list_near_misses", Json::object()}},
      {"jam.explain", {"explain_near_miss", Json::object()}},
      {"jam.other", {"explain_near_miss", {{"next", true}}}},
      {"jam.resume", {"resume_near_miss", Json::object()}},
      {"jam.export", {"export_seed", Json::object()}},
      {"jam.summary", {"session_summary", Json::object()}},
      {"jam.mark", {"control_jam", {{"action", "keep"}}}},
      {"jam.stop", {"control_jam", {{"action", "stop"}}}}};
  auto [tool, arguments] = kCalls.at(reading.intent);
  if (tool == "export_seed" && reading.Says({"wav", "audio"})) arguments["format"] = "wav";
  if (tool == "export_seed" && reading.Says({"midi"})) arguments["format"] = "midi";
  if (tool == "resume_near_miss" && reading.Says({"other", "next"})) arguments["next"] = true;
  // "Keep that", just after an idea was offered, is about the idea and not the present.
  if (reading.intent == "jam.mark" && turn.context.option_id.starts_with("nm_"))
    arguments["near_miss_id"] = turn.context.option_id;
  turn.context.option_id.clear();
  turn.reply.page = "jam";
  const Json result = turn.Use(tool, arguments);
  turn.context.option_id = TextMember(Member(result, "near_miss"), "id");
  std::string speech = TextMember(result, "speech");
  if (tool != "list_near_misses" || !result.contains("selected")) return speech;
  // They asked to hear it, and not only of it.
  turn.Use("resume_near_miss");
  return speech;
}

}  // namespace kept::conversation
