// What is said of the calendar, delays, the ways out of them, and pickups.

#include <ranges>

#include "language/dates.h"
#include "recovery/request.h"
#include "recovery/tools/calendar_tools.h"
#include "recovery/tools/context_tools.h"
#include "recovery/tools/proposal_tools.h"
#include "tools/skill.h"

namespace kept::recovery {
namespace {

using Said = std::optional<Speech>;

Speech Propose(Turn& turn, const std::string& option_id) {
  turn.context.option_id = option_id;
  return turn.Use(ProposePlan, {option_id}).speech;
}

std::vector<OptionView> EligibleOptions(Turn& turn) {
  std::vector<OptionView> options = *turn.Use(PrepareContext).options;
  std::erase_if(options, [](const OptionView& option) { return !*option.eligible; });
  return options;
}

Said ReportDelay(const Scenes& scenes, DisruptionKind kind, Turn& turn, const Heard& heard) {
  Report report{
      .request = Shorten(heard.text, 900), .kind = kind, .delay_minutes = heard.slots.minutes};
  if (heard.slots.minutes > DelayMinutes::kBounds.max)
    return "I plan for delays of up to two days.";
  if (!heard.slots.minutes && kind != DisruptionKind::kFlightCancelled) {
    const Scene scene = scenes.For(turn.caller());
    const Situation* latest = CurrentOf(scene);
    Report read = report;
    ReadRequest(scene, read);
    if (!*read.until && *read.kind != DisruptionKind::kCannotMake) {
      if (latest == nullptr || latest->disruption.kind != kind ||
          latest->who != turn.caller().member_id)
        throw MissingDetail("By how many minutes?");
      report = {};
    }
  }
  const Context context = turn.Use(PrepareContext, report);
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
  const auto days = language::DaysIn(heard.text, today, language::Tense::kComing);
  if ((days && days->first != today) ||
      std::ranges::any_of(heard.Mentioned("person"), [&](const language::Mention& one) {
        const Person* person = turn.household.people.Find(one.id);
        return person != nullptr && person->role != Role::kChild;
      }))
    return std::nullopt;
  return ReportDelay(scenes, DisruptionKind::kCannotMake, turn, heard);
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
  } else if (const std::string place = heard.Detail("choice");
             place.size() == 1 && std::stoul(place) <= options.size()) {
    chosen = options.begin() + std::stoi(place) - 1;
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

Said EndDelay(const Scenes& scenes, Turn& turn, const Heard& /*heard*/) {
  const Scene scene = scenes.For(turn.caller());
  const std::string& speaker = turn.caller().member_id;
  if (scene.known.empty()) return "I had no delay down for you.";
  if (LatestOf(scene, speaker) == nullptr)
    return fmt::format("The latest delay is {}'s, so I've left it.",
                       scene.NameOf(scene.known.back().who));
  turn.Use(PrepareContext, {.who = speaker, .clear = true});
  return "Good, I've taken the delay off.";
}

Said AskInstead(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Scene scene = scenes.For(turn.caller());
  const auto assessed = AssessLatest(scene);
  for (const Option& option : assessed ? assessed->options : std::vector<Option>()) {
    if (option.IsEligible() &&
        std::ranges::count(heard.mentions, option.subject, &language::Mention::id) > 0)
      return Propose(turn, option.id);
  }
  return std::nullopt;
}

Said PassOnAnswer(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const bool refused = heard.Says({"no", "not", "down"});
  Scene scene = scenes.For(turn.caller());
  for (const week::Followed& followed : scene.covers | std::views::reverse) {
    for (const week::Ask& ask : followed.cover.asks) {
      const bool is_open = ask.is_current && ask.was_sent && !ask.is_assignment &&
                           IsOpen(followed, scene.now) &&
                           ask.answer != (refused ? week::Word::kNo : week::Word::kYes);
      if (!is_open || std::ranges::count(heard.mentions, ask.person, &language::Mention::id) == 0)
        continue;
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
  return "I'm not waiting for an answer from them.";
}

// Of the first event that the question names. Its title is not said, as it may be private.
Said WhenAndWho(const Heard& heard, const std::vector<EventView>& events) {
  for (const EventView& event : events) {
    const std::vector<language::Token> title = language::ReadSentence(*event.title);
    const bool is_named = std::ranges::any_of(heard.tokens, [&](const language::Token& token) {
      return token.word.size() > 3 && !Contains({"what", "when", "time", "today"}, token.word) &&
             std::ranges::count(title, token.word, &language::Token::word) > 0;
    });
    if (is_named)
      return fmt::format("That's {}{}.", *event.when,
                         event.people->empty() ? "" : ", for " + JoinWords(*event.people, 4));
  }
  return std::nullopt;
}

Said TellAgenda(const Scenes& scenes, Turn& turn, const Heard& heard) {
  const Date today = scenes.HouseholdOf(turn.household.id).Today();
  EventsArgs range;
  if (const auto days = language::DaysIn(heard.text, today, language::Tense::kComing)) {
    range.days = (days->last - days->first).count() + 1;
    if (days->first != today) range.date = FormatDate(days->first);
  }
  const Events calendar = turn.Use(GetCalendarEvents, range);
  return (heard.Says({"who", "when", "time"}) ? WhenAndWho(heard, *calendar.events) : std::nullopt)
      .value_or(calendar.speech);
}

// With no private titles.
void BriefModel(const Scenes& scenes, Turn& turn, Json& circumstances) {
  Caller outsider = turn.caller();
  outsider.is_linked = true;
  const Scene scene = scenes.For(outsider);
  Json& events = circumstances["events"] = Json::array();
  for (const week::Entry* entry : scene.entries | std::views::take(20)) {
    const EventView view = ViewOf(scene, *entry);
    events.push_back({{"event_id", entry->event.id}, {"title", *view.title}, {"when", *view.when}});
  }
}

}  // namespace

void AddTalk(Skill& skill, const Scenes& scenes) {
  using enum DisruptionKind;
  const auto by = [&scenes](auto answer, auto... first) -> Answerer {
    return std::bind_front(answer, std::cref(scenes), first...);
  };
  skill.intents = {
      {"agenda", by(TellAgenda), "", "hear what's in the calendar"},
      {"disruption.commute", by(ReportDelay, kCommuteDelay), "delays", "report a delay"},
      {"disruption.flight_delay", by(ReportDelay, kFlightDelayed), "delays", "report a delay"},
      {"disruption.flight_cancelled", by(ReportDelay, kFlightCancelled), "delays",
       "report a delay"},
      {"disruption.delivery_late", by(ReportDelay, kDeliveryLate), "delays", "report a delay"},
      {"disruption.meeting_overrun", by(ReportDelay, kMeetingOverrun), "delays", "report a delay"},
      {"run.cannot", by(CannotMakeIt), "delays"},
      {"delay.over", by(EndDelay), "delays"},
      {"departure.choices", by(TellOptions)},
      {"option.", PickOption, "delays"},
      {"jam.other", TheOtherOption, "", "", -1},
      {"pickup.collected",
       [](Turn& turn, const Heard&) { return turn.Use(ReportOutcome, {Told::kCollected}).speech; },
       "delays", "say that the pickup is done"},
      {"pickup.answer", by(PassOnAnswer), "delays"},
      {kAskInstead, by(AskInstead)}};
  skill.brief_model = std::bind_front(BriefModel, std::cref(scenes));
}

}  // namespace kept::recovery
