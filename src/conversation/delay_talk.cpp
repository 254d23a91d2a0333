// Delays, the ways out of them, and pickups.

#include "conversation/turn.h"
#include "core/text.h"
#include "language/words.h"
#include "recovery/demo.h"
#include "recovery/report.h"

namespace kept::conversation {
namespace {

std::string Propose(Turn& turn, const std::string& option_id) {
  turn.context.option_id = option_id;
  return turn.Speech("propose_recovery_plan", {{"option_id", option_id}});
}

// Each of the demo's flights, deliveries and meetings is in a scenario of its own.
void SetTheScene(Turn& turn, const std::string& kind) {
  if (kind == "commute_delay" || !turn.call->caller.scopes.Has(Scope::kPropose)) return;
  if (TextMember(turn.Use("prepare_recovery_context"), "scenario") != kind)
    turn.Use("set_demo_scenario", {{"scenario", kind}});
}

// Whether the latest delay is of this kind, and the speaker's own.
bool IsOnRecord(Turn& turn, const std::string& kind) {
  const Caller& caller = turn.call->caller;
  recovery::Desk& desk = turn.conversations.home.desk;
  recovery::PrepareDemo(desk, caller.household);
  const auto known = desk.records.Situations(caller.household, desk.Now(caller.household));
  return !known.empty() && NameOf(known.back().disruption.kind) == kind &&
         (caller.IsDemo() || known.back().who == caller.member_name);
}

// Only read: following up proposes it, or asks at once under a standing rule.
std::string WhatIsNext(Turn& turn) {
  const Json context = turn.Use("prepare_recovery_context");
  for (const Json& option : context.at("options")) {
    if (option.at("option_id") == Member(Member(context, "recommendation"), "option_id"))
      return fmt::format(" The next option is to {}.", Uncapitalized(TextMember(option, "label")));
  }
  return "";
}

}  // namespace

std::string ReportDelay(Turn& turn, const Reading& reading) {
  static const std::map<std::string, std::string> kKinds = {
      {"disruption.commute", "commute_delay"}, {"disruption.flight_delay", "flight_delayed"}};
  const std::string kind = kKinds.contains(reading.intent)
                               ? kKinds.at(reading.intent)
                               : reading.intent.substr(reading.intent.find('.') + 1);
  Json report = {{"request", turn.text.empty() ? WordsOf(reading) : turn.text}, {"kind", kind}};
  if (turn.call->caller.IsDemo()) SetTheScene(turn, kind);
  if (reading.slots.minutes) {
    report["delay_minutes"] = *reading.slots.minutes;
    if (report.at("delay_minutes") > recovery::DelayMinutes::kBounds.max)
      return "I plan for delays of up to two days.";
  } else if (kind != "flight_cancelled") {
    if (!IsOnRecord(turn, kind)) throw MissingDetail("By how many minutes?");
    report = Json::object();
  }
  const Json context = turn.Use("prepare_recovery_context", report);
  const std::string option_id = TextMember(Member(context, "recommendation"), "option_id");
  if (option_id.empty() || !turn.call->caller.scopes.Has(Scope::kPropose))
    return TextMember(context, "speech");
  std::string risk = FirstSentence(TextMember(context, "speech"));
  for (const Json& option : context.at("options")) {
    if (TextMember(option, "kind") == "move" && option.at("service_up") == false)
      risk += " I can't move it in that calendar.";
  }
  return Both(risk, Propose(turn, option_id));
}

std::string PickOption(Turn& turn, const Reading& reading) {
  const Json context = turn.Use("prepare_recovery_context");
  std::vector<Json> options;
  std::ranges::copy_if(context.at("options"), std::back_inserter(options),
                       [](const Json& option) { return option.at("eligible") == true; });
  if (options.empty()) return "There are no options to choose from just now.";
  auto chosen = std::ranges::find(options, turn.context.option_id, [](const Json& option) {
    return TextMember(option, "option_id");
  });
  if (reading.intent == "option.cheaper") {
    chosen = std::ranges::min_element(
        options, {}, [](const Json& option) { return option.at("cost").get<double>(); });
  } else if (reading.intent == "option.sooner") {
    chosen = std::ranges::min_element(
        options, {}, [](const Json& option) { return TextMember(option, "arrival"); });
  } else if (options.size() == 1) {
    return "That's the only option that works.";
  } else if (const std::string place = reading.Detail("choice");
             place.size() == 1 && std::stoul(place) <= options.size()) {
    chosen = options.begin() + std::stoi(place) - 1;
  } else if (chosen == options.end() || ++chosen == options.end()) {
    chosen = options.begin();
  }
  return Propose(turn, TextMember(*chosen, "option_id"));
}

std::string ReportCollected(Turn& turn, const Reading& /*reading*/) {
  return turn.Speech("report_outcome", {{"outcome", "collected"}});
}

std::string EndDelay(Turn& turn, const Reading& /*reading*/) {
  const Json before = turn.Use("prepare_recovery_context");
  if (!before.contains("disruption")) return "I had no delay down for you.";
  if (const std::string who = TextMember(before.at("disruption"), "who");
      who != turn.call->caller.member_name)
    return fmt::format("The latest delay is {}'s, so I've left it.", who);
  turn.Use("prepare_recovery_context", {{"clear", true}});
  return "Good, I've taken the delay off.";
}

std::string AskInstead(Turn& turn, const std::string& person) {
  const Json context = turn.Use("prepare_recovery_context");
  for (const Json& option : context.at("options")) {
    if (option.at("eligible") == true && Words(TextMember(option, "label")).Has(person))
      return Propose(turn, TextMember(option, "option_id"));
  }
  return fmt::format("Nothing that is waiting is for {}, so I did nothing.", person);
}

std::string PassOnAnswer(Turn& turn, const Reading& reading) {
  const bool refused = reading.Says({"no", "not", "down"});
  auto covers = turn.conversations.home.desk.records.Covers(turn.call->caller.household);
  std::ranges::reverse(covers);
  for (const recovery::Cover& cover : covers) {
    for (const recovery::Ask& ask : cover.asks) {
      const bool is_open = refused ? ask.answer != connectors::Reply::kNo : !ask.IsAnswered();
      if (!is_open || !Contains(PeopleIn(reading), ask.contact)) continue;
      const std::string noted =
          turn.Speech("report_outcome", {{"outcome", refused ? "not_done" : "done"},
                                         {"plan_id", ask.plan_id},
                                         {"action_id", ask.action_id}});
      return refused ? noted + WhatIsNext(turn) : noted;
    }
  }
  return "I'm not waiting for an answer from them.";
}

}  // namespace kept::conversation
