#include "jam/tools/export_tool.h"
#include "jam/tools/keeping_tools.h"
#include "jam/tools/listening_tool.h"
#include "jam/tools/near_miss_tools.h"
#include "jam/tools/search_tool.h"
#include "jam/tools/session_tools.h"

namespace kept::jam {
namespace {

using Reply = std::optional<Speech>;

constexpr const char* kAwaitsConsent = "consent";
constexpr const char* kAwaitsDeletion = "deletion";
constexpr const char* kAwaitsListening = "listening";
constexpr const char* kAwaitsEndOfListening = "end_of_listening";

Reply StartJam(Turn& turn, const Heard& /*heard*/) {
  RequireConsent(turn.caller(), true);
  return turn.Ask(kAwaitsConsent,
                  Speech::Asking("I'll record what you play, and it stays in this house.",
                                 "Is that all right?"));
}

Reply BeginRecording(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return kDoingNothing;
  if (!heard.IsAYes()) return std::nullopt;
  turn.reply.heard.push_back({heard.intent});
  const Started jam = turn.Use(StartSession, {true});
  turn.reply.record = *jam.jam_id;
  turn.reply.page = kSkill;
  return jam.speech;
}

// Its maker needs no approval, and a misheard word must not cost a recording.
Reply AskToDelete(const Studio& studio, Turn& turn, const Heard& /*heard*/) {
  const Jam jam =
      studio.JamOf(turn.caller(), studio.FocusOf(*turn.call, {}, About::kNewPlaying).jam_id);
  const bool may_read = turn.caller().scopes.Has(Scope::kRead);
  return turn.Ask(kAwaitsDeletion,
                  Speech::Asking(fmt::format("this jam is {}, and exported moments stay.",
                                             may_read ? SpokenName(jam.name) + ", " +
                                                            SpokenSeconds(jam.duration) + " long"
                                                      : "the one in hand"),
                                 "Delete this jam, for good?"),
                  {{"jam_id", jam.id}});
}

Reply DeleteJam(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return kDoingNothing;
  if (!heard.Has(language::Cue::kOutright) || heard.doubt) return std::nullopt;
  turn.reply.page = kSkill;
  return turn
      .Use(ControlJam, {.action = Order::kDelete,
                        .keep_moments = true,
                        .jam_id = TextMember(turn.asked, "jam_id")})
      .speech;
}

// A microphone hears the asking too, so only here is it known that "keep that" is of this idea.
template <class Result>
Speech OfferingAnIdea(Turn& turn, const Result& result) {
  turn.context.option_id = result.provenance.is_sound ? *result.near_miss->id : "";
  turn.reply.page = turn.context.subject = kSkill;
  return result.speech;
}

Reply TheOtherOne(Turn& turn, const Heard& /*heard*/) {
  const Explanation other = turn.Use(ExplainNearMiss, {.next = true});
  return other.provenance.is_from_a_search ? OfferingAnIdea(turn, turn.Use(ResumeNearMiss))
                                           : OfferingAnIdea(turn, other);
}

Reply Keep(Turn& turn, const Heard& /*heard*/) {
  const std::string offered = std::exchange(turn.context.option_id, "");
  ControlArgs args{.action = Order::kKeep};
  if (!offered.empty() && turn.context.subject == kSkill) args.near_miss_id = offered;
  const Controlled kept = turn.Use(ControlJam, args);
  turn.context.last_mark = MarkInMind{*kept.jam_id, kept.t->value(), turn.context.last_receipt};
  return kept.speech;
}

// A mark is no action, so it has no receipt to undo.
Reply Unkeep(Turn& turn, const Heard& heard) {
  const auto mark = std::exchange(turn.context.last_mark, std::nullopt);
  if (!mark || !heard.kind.empty() || mark->after_receipt != turn.context.last_receipt ||
      turn.context.subject != kSkill)
    return std::nullopt;
  return turn.Use(ControlJam, {.action = Order::kUnkeep, .t = mark->at, .jam_id = mark->jam_id})
      .speech;
}

Reply PlayWhatWasMissed(Turn& turn, const Heard& /*heard*/) {
  turn.context.option_id.clear();
  const NearMissList list = turn.Use(ListNearMisses);
  // They asked to hear it, and not only of it.
  if (*list.selected) turn.Use(ResumeNearMiss);
  return list.speech;
}

Reply PlayTheLast(Turn& turn, const Heard& /*heard*/) {
  return OfferingAnIdea(turn, turn.Use(ResumeNearMiss, {kLastPlayedId}));
}

Reply Search(Turn& turn, const Heard& heard) {
  SearchArgs args{.find = heard.intent == "jam.search"    ? Sought::kTakes
                          : heard.intent == "jam.similar" ? Sought::kSimilar
                                                          : Sought::kRecurring,
                  .tempo = heard.music.tempo,
                  .min_tempo = heard.music.slowest,
                  .max_tempo = heard.music.fastest};
  if (heard.days) {
    args.from = FormatDate(heard.days->first);
    args.to = FormatDate(heard.days->last);
  }
  if (!heard.music.key.empty()) args.key = heard.music.key;
  if (!heard.who.empty()) args.player = heard.who.front();
  const Searched found = turn.Use(SearchJams, args);
  if (!found.results->empty()) OfferingAnIdea(turn, turn.Use(ResumeNearMiss));
  return found.speech;
}

// A misheard word must not begin a standing consent, even an adult's own.
Reply AskToListen(Turn& turn, const Heard& heard) {
  RequireConsent(turn.caller(), true);
  const ListenArgs args{true, heard.who.empty() ? std::nullopt : std::optional(heard.who.front())};
  if (!turn.caller().IsAdult() || !turn.caller().IsInPerson())
    return turn.Use(ListenToKeyboard, args).speech;
  const std::string whose = heard.who.empty() ? "yours" : turn.NamesOf(heard.who) + "'s";
  return turn.Ask(
      kAwaitsListening,
      Speech::Asking(fmt::format("I'll record the keyboard whenever it's played, as {}, "
                                 "until someone tells me to stop.",
                                 whose),
                     "Is that all right?"),
      ToJson(args));
}

Reply BeginListening(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return kDoingNothing;
  if (!heard.IsAYes()) return std::nullopt;
  turn.reply.page = kSkill;
  return turn.Use(ListenToKeyboard, FromJson<ListenArgs>(turn.asked)).speech;
}

Reply Stop(Turn& turn, const Heard& /*heard*/) {
  const Controlled stopped = turn.Use(ControlJam, {Order::kStop});
  if (!*stopped.still_listening) return stopped.speech;
  return turn.Ask(
      kAwaitsEndOfListening,
      Speech::Asking(fmt::format("{}I still record the keyboard whenever it's played.",
                                 stopped.jam_id->empty() ? "" : "that jam is closed, but "),
                     "Shall I stop that too?"));
}

Reply EndListening(Turn& turn, const Heard& heard) {
  if (heard.IsANo()) return "All right, I'll go on listening to the keyboard.";
  if (!heard.IsAYes()) return std::nullopt;
  return turn.Use(ListenToKeyboard, {false}).speech;
}

Reply Export(Turn& turn, const Heard& heard) {
  ExportArgs args;
  if (heard.Has(language::Cue::kAudio)) args.format = Format::kWav;
  if (heard.Has(language::Cue::kMidi)) args.format = Format::kMidi;
  turn.context.option_id.clear();
  return turn.Use(ExportSeed, args).speech;
}

// A bare "why?" or "how did it go?" is of the jam, when the talk is.
std::optional<std::string> OfTheJam(const Turn& turn, const Heard& first) {
  if (turn.context.subject != kSkill) return std::nullopt;
  if (first.intent == language::kNone && first.Has(language::Cue::kWhy) &&
      Split(first.text, ' ').size() <= 2)
    return "jam.explain";
  if (first.intent == "receipt.last" && first.Has(language::Cue::kHow)) return "jam.summary";
  return std::nullopt;
}

}  // namespace

void AddTalk(Skill& skill, const Studio& studio) {
  skill.intents = {
      {"jam.start", StartJam, kSkill, "start a jam"},
      {"jam.delete", std::bind_front(AskToDelete, std::cref(studio)), kSkill, "delete this jam"},
      {"jam.near_misses", PlayWhatWasMissed, kSkill, "hear what you walked past"},
      {"jam.explain",
       [](Turn& turn, const Heard&) { return OfferingAnIdea(turn, turn.Use(ExplainNearMiss)); },
       kSkill},
      {"jam.other", TheOtherOne},
      {.name = "undo", .answer = Unkeep, .order = -1},
      {"jam.resume",
       [](Turn& turn, const Heard& heard) {
         return OfferingAnIdea(turn,
                               turn.Use(ResumeNearMiss, {.next = heard.Has(language::Cue::kNext)}));
       },
       kSkill},
      {"jam.export", Export, kSkill, "export that idea"},
      {"jam.summary", [](Turn& turn, const Heard&) { return turn.Use(SessionSummary).speech; },
       kSkill},
      {"jam.mark", Keep, kSkill, "keep that moment"},
      {"jam.stop", Stop, kSkill, "stop the jam"},
      {"jam.last", PlayTheLast, kSkill, "hear the last thing you played"},
      {"jam.search", Search, kSkill, "look through what you've played"},
      {"jam.similar", Search, kSkill, "hear more like that idea"},
      {"jam.recurring", Search, kSkill, "hear what you keep coming back to"},
      {"jam.save",
       [](Turn& turn, const Heard&) { return turn.Use(ControlJam, {Order::kSave}).speech; }, kSkill,
       "keep that recording for good"},
      {"jam.listening", [](Turn& turn, const Heard&) { return turn.Use(ListenToKeyboard).speech; },
       kSkill},
      {"jam.listen", AskToListen, kSkill, "have the keyboard always recorded"},
      {"jam.unlisten",
       [](Turn& turn, const Heard&) { return turn.Use(ListenToKeyboard, {false}).speech; }, kSkill,
       "stop me listening to the keyboard"}};
  skill.questions = {{kAwaitsConsent, BeginRecording},
                     {kAwaitsDeletion, DeleteJam},
                     {kAwaitsListening, BeginListening},
                     {kAwaitsEndOfListening, EndListening}};
  skill.claims = OfTheJam;
}

}  // namespace kept::jam
