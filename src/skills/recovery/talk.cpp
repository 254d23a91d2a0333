// What is said of delays, the ways out of them, and pickups.

#include <ranges>

#include "language/reader/reader.h"
#include "recovery/request.h"
#include "recovery/tools/context_tools.h"
#include "recovery/tools/proposal_tools.h"
#include "recovery/wording/wording.h"
#include "tools/skill.h"

namespace kept::recovery {
namespace {

using Said = std::optional<Speech>;

Speech Propose(Turn& turn, const std::string& option_id) {
  turn.context.option_id = option_id;
  return turn.Use(ProposePlan, {option_id}).speech;
}

// "Sam is running 40 minutes late; that puts School pickup at risk."
Speech SaidBack(const Turn& turn, const Heard& heard, const Context& context) {
  const std::string who = heard.who.empty() ? "the delivery" : turn.NamesOf(heard.who);
  const bool is_a_flight = heard.intent == "disruption.flight_delay";
  const std::string how = heard.until
                              ? "held up until " + turn.household.locale.Time(*heard.until)
                              : FormatLength(*(*context.disruption)->delay_minutes) + " late";
  return context.speech.After(fmt::format("{}{} {} {}; ", who, is_a_flight ? "'s flight" : "",
                                          heard.who.size() > 1 && !is_a_flight ? "are" : "is",
                                          how));
}

std::vector<OptionView> EligibleOptions(Turn& turn) {
  std::vector<OptionView> options = *turn.Use(PrepareContext).options;
  std::erase_if(options, [](const OptionView& option) { return !*option.eligible; });
  return options;
}

Said ReportDelay(const Scenes& scenes, Turn& turn, const Heard& heard) {
  std::vector<Report> reports = ReportsOf(scenes.For(turn.caller()), heard);
  const bool says_how_much = heard.minutes || heard.until;
  if (!says_how_much && heard.intent != "disruption.flight_cancelled" &&
      heard.intent != "run.cannot")
    reports = {{}};
  for (const Report& report : std::span(reports).first(reports.size() - 1))
    turn.Use(PrepareContext, report);
  Context context = turn.Use(PrepareContext, reports.back());
  if (*context.disruption && says_how_much) context.speech = SaidBack(turn, heard, context);
  const auto best = std::ranges::find_if(
      *context.options, [](const OptionView& option) { return *option.recommended; });
  if (best == context.options->end() || best->steps->empty() ||
      !turn.caller().scopes.Has(Scope::kPropose))
    return context.speech;
  const Speech offer = Propose(turn, *best->option_id);
  const bool is_read_only = std::ranges::any_of(*context.options, [](const OptionView& option) {
    return *option.kind == OptionKind::kMove && !*option.service_up;
  });
  return context.speech.Then(is_read_only ? offer.After("I can't move it in that calendar, but ")
                                          : offer);
}

// Of today. For a later day it is a fact of the week.
Said CannotMakeIt(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Date today = scenes.HouseholdOf(turn.household.id).Today();
  if ((heard.days && heard.days->first != today) || heard.who != Texts{turn.caller().member_id})
    return std::nullopt;
  return ReportDelay(scenes, turn, heard);
}

Said PickOption(Turn& turn, const Heard& heard) {
  const std::vector<OptionView> options = EligibleOptions(turn);
  if (options.empty()) return "There are no options to choose from just now.";
  auto chosen = std::ranges::find(options, turn.context.option_id,
                                  [](const OptionView& option) { return *option.option_id; });
  if (heard.intent == "option.cheaper") {
    chosen = std::ranges::min_element(options, {},
                                      [](const OptionView& option) { return *option.cost; });
  } else if (heard.intent == "option.sooner") {
    chosen = std::ranges::min_element(options, {}, [](const OptionView& option) {
      return std::pair(!*option.arrival_at, *option.arrival_at);
    });
  } else if (options.size() == 1) {
    return "That's the only option that works.";
  } else if (const auto place = heard.Has(language::Cue::kNext)
                                    ? std::nullopt
                                    : language::Pick(turn.text, Texts(options.size()));
             place && place->size() == 1) {
    chosen = options.begin() + static_cast<std::ptrdiff_t>(place->front());
  } else if (chosen == options.end() || ++chosen == options.end()) {
    chosen = options.begin();
  }
  return Propose(turn, *chosen->option_id);
}

Said TheOtherOption(Turn& turn, const Heard& heard) {
  return turn.context.subject == "delays" ? PickOption(turn, heard) : std::nullopt;
}

Said TellOptions(const Scenes& scenes, Turn& turn, const Heard& /*heard*/) {
  const Scene scene = scenes.For(turn.caller());
  if (const auto assessed = AssessLatest(scene); !assessed || assessed->options.empty())
    return std::nullopt;
  turn.reply.page = turn.context.subject = "delays";
  return turn.Use(PrepareContext).speech;
}

Said EndDelay(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Scene scene = scenes.For(turn.caller());
  Texts late = heard.who;
  std::erase_if(late, [&](const std::string& who) { return LatestOf(scene, who) == nullptr; });
  if (scene.known.empty())
    return fmt::format("I had no delay down for {}.", turn.NamesOf(heard.who));
  if (late.empty())
    return fmt::format("The latest delay is {}'s, so I've left it.",
                       scene.NameOf(scene.known.back().who));
  for (const std::string& who : late) turn.Use(PrepareContext, {.who = who, .clear = true});
  return fmt::format("Good, I've taken the delay off for {}.", turn.NamesOf(late));
}

Said AskInstead(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Scene scene = scenes.For(turn.caller());
  const auto assessed = AssessLatest(scene);
  for (const Option& option : assessed ? assessed->options : std::vector<Option>()) {
    const bool is_its_run =
        heard.run_ids.empty() || std::ranges::any_of(option.steps, [&](const Step& step) {
          return Contains(heard.run_ids, step.commitment);
        });
    if (option.IsEligible() && is_its_run && heard.who == Texts{option.subject})
      return Propose(turn, option.id);
  }
  return std::nullopt;
}

Said PassOnAnswer(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const bool refused = heard.Has(language::Cue::kRefusal);
  Scene scene = scenes.For(turn.caller());
  for (const week::Followed& followed : scene.covers | std::views::reverse) {
    for (const week::Ask& ask : followed.cover.asks) {
      const bool is_open = ask.is_current && ask.was_sent && !ask.is_assignment &&
                           IsOpen(followed, scene.now) &&
                           ask.answer != (refused ? week::Word::kNo : week::Word::kYes);
      const bool is_its_run = heard.run_ids.empty() || Contains(heard.run_ids, followed.cover.run);
      if (!is_open || !is_its_run || !Contains(heard.who, ask.person)) continue;
      const Speech noted = turn.Use(ReportOutcome, {refused ? Told::kNotDone : Told::kDone,
                                                    ask.plan_id, ask.action_id})
                               .speech;
      // Only read: following up proposes it, or asks at once under a standing rule.
      scenes.Refresh(scene);
      const auto assessed = AssessLatest(scene);
      if (!refused || !assessed || !assessed->recommendation) return noted;
      return noted.Then(
          fmt::format("The next option is to {}.",
                      LabelOf(*assessed, assessed->Find(assessed->recommendation->option_id))));
    }
  }
  return heard.intent == "pickup.answer" ? Said("I'm not waiting for an answer from them.")
                                         : std::nullopt;
}

// "Jordan can't do it", of someone who has been asked, is their answer.
Said PassOnIfAsked(const Scenes& scenes, Turn& turn, Heard heard) {
  heard.cues.erase(language::Cue::kRefusal);
  if (heard.intent == "run.cannot") heard.cues.insert(language::Cue::kRefusal);
  return PassOnAnswer(scenes, turn, heard);
}

}  // namespace

void AddTalk(Skill& skill, const Scenes& scenes) {
  const auto by = [&scenes](auto answer) -> Answerer {
    return std::bind_front(answer, std::cref(scenes));
  };
  skill.intents = {
      {"disruption.flight_cancelled", by(ReportDelay), "delays",
       "note that {who}'s flight is cancelled"},
      {"disruption.delivery_late", by(ReportDelay), "delays",
       "note that the delivery is late {when}"},
      {"disruption.", by(ReportDelay), "delays", "mark {who} as held up {when}"},
      {"run.cannot", by(PassOnIfAsked), "", "", -1},
      {"run.assign", by(PassOnIfAsked), "", "", -1},
      {"run.ask", by(AskInstead), "", "", -1},
      {"run.cannot", by(CannotMakeIt), "delays"},
      {"delay.over", by(EndDelay), "delays", "take the delay off for {who}"},
      {"departure.choices", by(TellOptions)},
      {"option.", PickOption, "delays"},
      {"jam.other", TheOtherOption, "", "", -1},
      {"pickup.collected",
       [](Turn& turn, const Heard&) { return turn.Use(ReportOutcome, {Told::kCollected}).speech; },
       "delays", "say that the pickup is done"},
      {"pickup.answer", by(PassOnAnswer), "delays", "pass on {who}'s answer"},
      {kAskInstead, by(AskInstead)}};
}

}  // namespace kept::recovery
