#include "recovery/tools/views.h"

#include "core/text.h"
#include "recovery/drafts.h"

namespace kept::recovery {
namespace {

std::string DaysOf(const Scene& scene, const Event& event) {
  const Locale& locale = scene.household.locale;
  const Date first = scene.zone.DateOf(event.start);
  const Date last = scene.zone.DateOf(event.end - 1);
  return last > first ? fmt::format("{} to {}", locale.Day(first), locale.Day(last))
                      : locale.Day(first);
}

constexpr const char* kRoot = "disruption";

// With a cancelled flight, the times are only a stand-in for "not at all".
bool IsStranded(const Assessment& assessed, Minute arrival) {
  Disruption reported = assessed.situation.disruption;
  reported.others = assessed.disruption.others;
  return reported.IsNever(arrival);
}

AskState StateOf(const week::Cover& cover, const week::Ask& ask) {
  if (!ask.was_sent) return AskState::kNotSent;
  if (ask.answer == week::Word::kNo) return AskState::kNo;
  if (ask.stood_down) return AskState::kStoodDown;
  if (ask.terms != cover.terms) return AskState::kOutdated;
  if (ask.answer == week::Word::kYes)
    return ask.is_assignment ? AskState::kAssigned : AskState::kYes;
  return ask.answer == week::Word::kUnclear ? AskState::kUnclear
         : ask.deaf != 0                    ? AskState::kCannotHear
                                            : AskState::kWaiting;
}

ImpactEdge EdgeOf(const Assessment& assessed, const Commitment& to, const Cause& cause) {
  const Scene& scene = assessed.scene;
  std::vector<std::string> sources = {to.source};
  if (cause.from.empty()) {
    const auto theirs = std::ranges::find(scene.known, cause.who, &Situation::who);
    sources.insert(sources.begin(), SourceOf(scene, cause.who != assessed.situation.who &&
                                                            theirs != scene.known.end()
                                                        ? *theirs
                                                        : assessed.situation));
  } else if (const std::string& other = assessed.day.Find(cause.from)->source; other != to.source) {
    sources.push_back(other);
  }
  std::string why = fmt::format("It comes {}.", scene.At(cause.free));
  if (IsStranded(assessed, cause.free)) {
    why = scene.NameOf(cause.who) + (assessed.disruption.kind == DisruptionKind::kFlightCancelled
                                         ? " has no flight."
                                         : " can't be there.");
  } else if (!cause.who.empty()) {
    why = fmt::format(
        "{} is free {}{}.", scene.NameOf(cause.who), scene.At(cause.free),
        cause.travel == 0 ? "" : fmt::format(", and {} away", FormatLength(cause.travel)));
    if (cause.travel > 0)
      sources.emplace_back(cause.travel_is_saved ? "saved travel time" : "assumed travel time");
  }
  return {cause.from.empty() ? kRoot : cause.from, to.id, why,
          fmt::format("{}", fmt::join(sources, "; "))};
}

}  // namespace

std::string ShownTitle(const Scene& scene, const week::Entry& entry) {
  return scene.reader.IsHidden(entry) || (entry.event.is_private && !scene.viewer.MaySeePrivate())
             ? "Busy"
             : entry.event.title;
}

EventView ViewOf(const Scene& scene, const week::Entry& entry) {
  const Event& event = entry.event;
  Commitment commitment = scene.reader.Read(entry);
  if (const week::Followed* followed = scene.CoverOf(event.id);
      followed != nullptr && !followed->cover.on.empty()) {
    commitment.people = week::Among(commitment.people, scene.day.children);
    commitment.people.push_back(followed->cover.on);
  }
  const bool hidden = commitment.is_hidden || (event.is_private && !scene.viewer.MaySeePrivate());
  EventView view{.event_id = event.id,
                 .title = hidden ? "Busy" : event.title,
                 .start = FormatInstant(InstantOf(event.start)),
                 .end = FormatInstant(InstantOf(event.end)),
                 .all_day = event.all_day,
                 .when = event.all_day
                             ? DaysOf(scene, event) + ", all day"
                             : fmt::format("{}–{}", scene.When(event.start), scene.Time(event.end)),
                 .people = scene.household.people.NamesOf(commitment.people),
                 .flexibility = commitment.flexibility,
                 .can_move = commitment.is_writable};
  if (!hidden && !event.location.empty()) view.place = event.location;
  return view;
}

DisruptionView ViewOf(const Scene& scene, const Situation& situation) {
  const Disruption& disruption = situation.disruption;
  return {disruption.kind,
          scene.NameOf(situation.who),
          disruption.kind == DisruptionKind::kFlightCancelled ? 0 : disruption.minutes,
          SummaryOf(scene, situation),
          SourceOf(scene, situation),
          scene.now - situation.reported_at};
}

Impact ImpactOf(const Assessment& assessed) {
  const Scene& scene = assessed.scene;
  Impact impact;
  impact.nodes->push_back({.id = kRoot,
                           .kind = kRoot,
                           .title = SummaryOf(assessed),
                           .people = Texts{scene.NameOf(assessed.situation.who)}});
  std::vector<Effect> breaks = assessed.breaks;
  std::ranges::stable_partition(
      breaks, [&](const Effect& effect) { return assessed.day.Find(effect.id)->is_unstaffed; });
  for (const Effect& effect : breaks) {
    const Commitment& hit = *assessed.day.Find(effect.id);
    ImpactNode node{hit.id,
                    "commitment",
                    hit.title,
                    effect.depth,
                    scene.Stamp(hit.start),
                    FormatInstant(InstantOf(hit.start)),
                    hit.flexibility,
                    {},
                    scene.household.people.NamesOf(hit.people)};
    if (!IsStranded(assessed, effect.arrival))
      node.late_minutes = effect.late > 0 ? effect.late : effect.arrival - hit.Due();
    impact.nodes->push_back(std::move(node));
    for (const Cause& cause : effect.causes) {
      ImpactEdge edge = EdgeOf(assessed, hit, cause);
      // A cause that is already in the past has no node of its own.
      if (FindEffect(assessed.breaks, cause.from) == nullptr) edge.from = kRoot;
      const bool is_new = std::ranges::none_of(*impact.edges, [&](const ImpactEdge& other) {
        return *other.from == *edge.from && *other.to == *edge.to;
      });
      if (is_new) impact.edges->push_back(std::move(edge));
    }
  }
  return impact;
}

std::vector<OptionView> OptionsOf(const Assessment& assessed) {
  std::vector<OptionView> views;
  for (const Option& option : assessed.options) {
    const bool stranded = IsStranded(assessed, option.arrival);
    OptionView view{
        option.id,
        option.kind,
        Capitalized(LabelOf(assessed, option)),
        stranded ? "not at all" : assessed.scene.Stamp(option.arrival),
        stranded ? std::nullopt : std::optional(FormatInstant(InstantOf(option.arrival))),
        option.cost_cents / 100.0,
        option.buffer,
        assessed.ServiceOf(option.kind),
        option.service_up,
        option.IsEligible()};
    view.recommended = assessed.recommendation && assessed.recommendation->option_id == option.id;
    if (!option.IsEligible()) {
      view.reason = ReasonOf(assessed, option);
    } else if (assessed.MaySee(option)) {
      for (const Draft& draft : DraftsFor(assessed, option))
        view.steps->push_back(Capitalized(draft.speech));
    }
    views.push_back(std::move(view));
  }
  std::ranges::stable_sort(views, {}, [](const OptionView& view) {
    return std::pair(!*view.recommended, !*view.eligible);
  });
  return views;
}

std::optional<RecommendationView> RecommendationOf(const Assessment& assessed) {
  if (!assessed.recommendation) return std::nullopt;
  RecommendationView view{assessed.recommendation->option_id, WhyRecommended(assessed)};
  if (const auto& trade = assessed.recommendation->trade)
    view.trade = TradeOf(assessed.scene, *trade);
  return view;
}

std::vector<AskView> AsksOf(const Scene& scene, const week::Cover& cover) {
  std::vector<AskView> views;
  for (const week::Ask& ask : cover.asks) {
    if (!ask.is_current) continue;
    views.push_back({scene.NameOf(ask.person),
                     NameOf(ask.IsAnswered() ? ask.answer : week::Word::kNone),
                     {},
                     ask.action_id,
                     ask.plan_id,
                     StateOf(cover, ask)});
    const std::string& words = ask.unclear_words.empty() ? ask.words : ask.unclear_words;
    if (!words.empty() && scene.viewer.IsAdult()) views.back().words = words;
    if (!ask.was_sent) views.back().via = "the message could not be sent";
    if (ask.IsAnswered() && !ask.heard.empty()) views.back().via = ask.heard;
  }
  return views;
}

std::optional<Collected> CollectedOf(const week::Cover& cover) {
  const auto& [plan_id, action_id] = cover.collected_in;
  return plan_id.empty() ? std::nullopt : std::optional(Collected{plan_id, action_id});
}

std::vector<CoverView> CoversOf(const Scene& scene) {
  std::vector<CoverView> views;
  for (const week::Followed* followed : ShownCovers(scene)) {
    const week::Cover& cover = followed->cover;
    const Minute due = DueOf(*followed);
    views.push_back(
        {cover.run,
         cover.asks.empty() ? scene.reader.Read(*followed->run).title : cover.asks.back().title,
         scene.Stamp(due), FormatInstant(InstantOf(due)), StatusOf(cover),
         SummaryOf(scene, *followed), AsksOf(scene, cover), CollectedOf(cover)});
  }
  return views;
}

}  // namespace kept::recovery
