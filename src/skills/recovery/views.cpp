#include "recovery/views.h"

#include <ranges>

#include "core/text.h"
#include "recovery/drafts.h"

namespace kept::recovery {
namespace {

using connectors::Reply;
using connectors::Service;

constexpr const char* kRoot = "disruption";
constexpr int kCoverShownMinutes = 6 * 60;

// With a cancelled flight, the times are only a stand-in for "not at all".
bool IsStranded(const Assessment& assessed, Minute arrival) {
  return assessed.disruption.kind == DisruptionKind::kFlightCancelled &&
         arrival >= assessed.situation.disruption.Free();
}

ImpactEdge EdgeOf(const Assessment& assessed, const Commitment& to, const Cause& cause) {
  const Scene& scene = assessed.scene;
  std::vector<std::string> sources = {to.source};
  if (cause.from.empty()) {
    sources.insert(sources.begin(), assessed.disruption.source);
  } else if (const std::string& other = assessed.day.Find(cause.from)->source; other != to.source) {
    sources.push_back(other);
  }
  std::string why = fmt::format("It comes at {}.", scene.When(cause.free));
  if (IsStranded(assessed, cause.free)) {
    why = fmt::format("{} has no flight.", cause.who);
  } else if (!cause.who.empty()) {
    why = fmt::format(
        "{} is free at {}{}.", cause.who, scene.When(cause.free),
        cause.travel == 0 ? "" : fmt::format(", and {} away", FormatLength(cause.travel)));
    if (cause.travel > 0)
      sources.emplace_back(cause.travel_is_saved ? "saved travel time" : "assumed travel time");
  }
  return {cause.from.empty() ? kRoot : cause.from, to.id, why,
          fmt::format("{}", fmt::join(sources, "; "))};
}

Service ServiceOf(const Assessment& assessed, OptionKind kind) {
  if (kind == OptionKind::kRebook) return assessed.situation.Service();
  return kind == OptionKind::kRide   ? Service::kRides
         : kind == OptionKind::kMove ? Service::kCalendar
                                     : Service::kMessages;
}

std::pair<std::string, std::string> StandingOf(const Cover& cover) {
  if (!cover.collected_by.empty())
    return {"collected", fmt::format("{} reported {} as done.", cover.collected_by, cover.title)};
  if (!cover.covered_by.empty())
    return {"covered", fmt::format("{} has said yes to {}, which doesn't prove the handover.",
                                   cover.covered_by, cover.title)};
  std::vector<std::string> silent;
  for (const Ask& ask : cover.asks) {
    if (!ask.IsAnswered() && !ask.stood_down) silent.push_back(ask.contact);
  }
  if (silent.empty()) return {"uncovered", fmt::format("Nobody has agreed to {}.", cover.title)};
  return {"asked", fmt::format("Asked {}, no answer; pickup not covered.", JoinWords(silent, 3))};
}

std::string NothingBreaks(const Assessment& assessed) {
  const std::vector<Effect> reached = Trace(assessed.day, assessed.disruption);
  const bool handled = std::ranges::any_of(assessed.plans, [](const Plan& plan) {
    return std::ranges::any_of(plan.actions, IsDone, &Action::state);
  });
  std::string verdict = fmt::format(
      "{}{}.", handled ? "Nothing else is at risk" : "That breaks nothing", AsOf(assessed.scene));
  if (reached.empty() || handled) return verdict;
  const Commitment& next = *assessed.day.Find(reached.front().id);
  const int spare = next.start - reached.front().arrival;
  if (spare <= 0 || spare > 120) return verdict;
  return fmt::format("{} There would still be {} to spare for {}.", verdict, FormatLength(spare),
                     next.title);
}

std::string WhatIsAtRisk(const Assessment& assessed) {
  const std::vector<std::string> titles = assessed.TitlesAtRisk();
  const std::string named = titles.size() == 2 ? fmt::format("{} and then {}", titles[0], titles[1])
                                               : JoinWords(titles, 3);
  return fmt::format("That puts {} at risk{}.", named, AsOf(assessed.scene));
}

// When nobody can be on time for a pickup, the least late is still worth knowing.
std::optional<std::string> LeastLate(const Assessment& assessed) {
  const auto pickup =
      std::ranges::find(assessed.breaks, Nature::kPickup,
                        [&](const Effect& effect) { return assessed.day.Find(effect.id)->nature; });
  if (pickup == assessed.breaks.end()) return std::nullopt;
  const Commitment& waiting = *assessed.day.Find(pickup->id);
  const Way* best = nullptr;
  for (const Way& way : assessed.means.ways) {
    const Minute there = assessed.day.now + way.wait_minutes;
    if (way.kind == OptionKind::kHandOver && way.ruled_out.empty() && there < pickup->arrival &&
        there > waiting.start && (best == nullptr || way.wait_minutes < best->wait_minutes))
      best = &way;
  }
  if (best == nullptr) return std::nullopt;
  const Place* place = assessed.scene.profile.FindPlace(waiting.place);
  return fmt::format("Nobody can be on time, though {} could be there at {}{}.", best->name,
                     assessed.scene.zone.Spoken(assessed.day.now + best->wait_minutes),
                     place == nullptr || place->phone->empty()
                         ? ""
                         : fmt::format("; call {} on {}", *place->name, *place->phone));
}

std::string WhatToDo(const Assessment& assessed) {
  if (!assessed.recommendation) {
    if (const auto least_late = LeastLate(assessed)) return *least_late;
    return assessed.means.ways.empty() && assessed.plans.empty()
               ? "I know of nobody to ask: add a backup contact or a ride under Connections."
               : "Nothing more that I know of works within the limits.";
  }
  const std::optional<std::string>& trade = *assessed.recommendation->trade;
  return fmt::format("I'd {}{}.",
                     Uncapitalized(assessed.Find(*assessed.recommendation->option_id).label),
                     !trade ? ""
                            : fmt::format(assessed.means.priority == Priority::kLowerCost
                                              ? fmt::runtime(", though {}")
                                              : fmt::runtime(", as {}"),
                                          *trade));
}

}  // namespace

EventView ViewOf(const Scene& scene, const Caller& caller, const Event& event) {
  const Commitment commitment = scene.reader.Read(event);
  const bool hidden = event.is_private && !caller.MaySeePrivate();
  EventView view{.event_id = event.id,
                 .title = hidden ? "Busy" : event.title,
                 .start = FormatInstant(InstantOf(event.start)),
                 .end = FormatInstant(InstantOf(event.end)),
                 .all_day = event.all_day,
                 .when = event.all_day ? FormatDay(scene.zone.DateOf(event.start)) + ", all day"
                                       : fmt::format("{}–{}", scene.When(event.start),
                                                     scene.zone.Format(event.end)),
                 .people = commitment.people,
                 .flexibility = commitment.flexibility,
                 .can_move = commitment.unmovable_because.empty()};
  if (!hidden && !event.location.empty()) view.place = event.location;
  return view;
}

std::string Spoken(const Scene& scene, const Event& event) {
  return (event.is_private ? "something marked busy" : Shorten(event.title, 60)) +
         (event.all_day ? "" : " at " + scene.zone.Spoken(event.start));
}

DisruptionView ViewOf(const Scene& scene, const Situation& situation) {
  const Disruption& disruption = situation.disruption;
  return {disruption.kind,
          situation.who,
          disruption.kind == DisruptionKind::kFlightCancelled ? 0 : disruption.minutes,
          situation.Summary(),
          disruption.source,
          scene.now - situation.reported_at};
}

Impact ImpactOf(const Assessment& assessed) {
  Impact impact;
  impact.nodes->push_back({.id = kRoot,
                           .kind = kRoot,
                           .title = assessed.situation.Summary(),
                           .people = People{assessed.situation.who}});
  for (const Effect& effect : assessed.breaks) {
    const Commitment& hit = *assessed.day.Find(effect.id);
    ImpactNode node{
        hit.id,          "commitment", hit.title, effect.depth, assessed.scene.When(hit.start),
        hit.flexibility, {},           hit.people};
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
    OptionView view{option.id,
                    option.kind,
                    option.label,
                    stranded ? "not at all" : assessed.scene.When(option.arrival),
                    option.cost_cents / 100.0,
                    option.buffer,
                    ServiceOf(assessed, option.kind),
                    option.service_up,
                    option.IsEligible()};
    view.recommended = assessed.recommendation && *assessed.recommendation->option_id == option.id;
    if (option.IsEligible()) {
      for (const Draft& draft : DraftsFor(assessed, option))
        view.steps->push_back(Capitalized(draft.speech));
    } else {
      view.reason = option.reason;
    }
    views.push_back(std::move(view));
  }
  std::ranges::stable_sort(views, {}, [](const OptionView& view) {
    return std::pair(!*view.recommended, !*view.eligible);
  });
  return views;
}

std::vector<CoverView> CoversOf(const Desk& desk, const Scene& scene) {
  std::vector<CoverView> views;
  for (const Cover& cover : desk.records.Covers(scene.household)) {
    const bool needless =
        cover.covered_by.empty() && cover.collected_by.empty() && cover.called_off;
    if (needless || cover.due + kCoverShownMinutes < scene.now) continue;
    const auto [status, summary] = StandingOf(cover);
    CoverView view{cover.event_id, cover.title, scene.When(cover.due), status, summary};
    for (const Ask& ask : cover.asks) {
      const bool is_theirs = ask.IsAnswered() && ask.heard != kNeverSent;
      view.asks->push_back(
          {ask.contact, NameOf(is_theirs ? ask.answer : Reply::kNone), {}, ask.action_id});
      if (ask.IsAnswered()) view.asks->back().via = ask.heard;
    }
    views.push_back(std::move(view));
  }
  return views;
}

std::string SpeechFor(const Desk& desk, const Scene& scene, const Assessment* assessed) {
  const auto said = [&](const std::string& speech) { return Said(scene.household, speech); };
  if (desk.services.IsOffline(scene.household, Service::kCalendar))
    return said("The calendar is switched offline, so I can't tell what is at risk.");
  const std::vector<CoverView> covers = CoversOf(desk, scene);
  const std::string cover = covers.empty() ? "" : *covers.back().summary + " ";
  if (assessed == nullptr) {
    const bool withheld = !desk.records.Situations(scene.household, scene.now).empty();
    return said(cover + (withheld ? "A service is switched offline, so I can't say what is late."
                                  : "I know of no delay."));
  }
  if (scene.calendars.empty())
    return "No calendar is connected, so I can't tell what that puts at risk.";
  if (assessed->breaks.empty()) return said(cover + NothingBreaks(*assessed));
  if (!covers.empty() && *covers.back().status == "asked")
    return said(cover + (assessed->recommendation ? "As a backup, " + WhatToDo(*assessed)
                                                  : "I know of no backup."));
  if (!covers.empty() && *covers.back().status == "covered")
    return said(cover + fmt::format("{} is still at risk.",
                                    assessed->day.Find(assessed->breaks.front().id)->title));
  return said(WhatIsAtRisk(*assessed) + " " + WhatToDo(*assessed));
}

std::string AsOf(const Scene& scene) {
  for (const CalendarState& calendar : scene.calendars) {
    if (calendar.standing.problem.empty()) continue;
    if (!calendar.standing.worked_at_ms) return ", though one calendar has never been read";
    const Minute read = MinuteOf(FromMillis(*calendar.standing.worked_at_ms));
    const Date day = scene.zone.DateOf(read);
    return fmt::format(", as of {} {}", scene.zone.Spoken(read),
                       day == scene.zone.DateOf(scene.now) ? "today" : "on " + FormatDay(day));
  }
  return {};
}

}  // namespace kept::recovery
