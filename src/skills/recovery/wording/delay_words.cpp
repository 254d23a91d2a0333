#include "recovery/wording/wording.h"

namespace kept::recovery {
namespace {

using mcp::Speech;

Speech NothingBreaks(const Assessment& assessed) {
  const std::vector<Effect> reached = Trace(assessed.day, assessed.disruption);
  const bool handled = std::ranges::any_of(assessed.plans, [](const Plan& plan) {
    return std::ranges::any_of(plan.actions, IsDone, &Action::state);
  });
  const std::string verdict = fmt::format(
      "{}{}.", handled ? "nothing else is at risk" : "that breaks nothing", AsOf(assessed.scene));
  if (reached.empty() || handled) return Speech::Of(verdict);
  const Commitment& next = *assessed.day.Find(reached.front().id);
  const int spare = next.start - reached.front().arrival;
  if (spare <= 0 || spare > 120) return Speech::Of(verdict);
  return Speech::Of(verdict, fmt::format("There would still be {} to spare for {}.",
                                         FormatLength(spare), next.title));
}

std::string WhatIsAtRisk(const Assessment& assessed) {
  const Texts titles = assessed.TitlesAtRisk();
  const std::string named = titles.size() == 2 ? fmt::format("{} and then {}", titles[0], titles[1])
                                               : JoinWords(titles, 3);
  return fmt::format("that puts {} at risk{}.", named, AsOf(assessed.scene));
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
    if (way.kind == OptionKind::kHandOver && !way.is_adult && !way.barred.contains(waiting.id) &&
        there < pickup->arrival && there > waiting.start &&
        (best == nullptr || way.wait_minutes < best->wait_minutes))
      best = &way;
  }
  if (best == nullptr) return std::nullopt;
  const Scene& scene = assessed.scene;
  const Place* place = waiting.is_hidden ? nullptr : scene.profile.FindPlace(waiting.place);
  return fmt::format("Nobody can be on time, though {} could be there at {}{}.",
                     scene.NameOf(best->name), scene.Time(scene.now + best->wait_minutes),
                     place == nullptr || place->phone->empty()
                         ? ""
                         : fmt::format("; call {} on {}", *place->name, *place->phone));
}

std::string WhatToDo(const Assessment& assessed) {
  if (!assessed.recommendation) {
    if (const auto least_late = LeastLate(assessed)) return *least_late;
    return std::ranges::all_of(assessed.means.ways, &Way::is_adult) && assessed.plans.empty()
               ? "I know of nobody to ask: add a backup contact or a ride under Connections."
               : "Nothing more that I know of works within the limits.";
  }
  const std::string label = LabelOf(assessed, assessed.Find(assessed.recommendation->option_id));
  const std::optional<Trade>& trade = assessed.recommendation->trade;
  if (!trade) return fmt::format("I'd {}.", label);
  return fmt::format("I'd {}, {} {}.", label,
                     assessed.means.priority == Priority::kLowerCost ? "though" : "as",
                     TradeOf(assessed.scene, *trade));
}

}  // namespace

std::string WhatHappened(const Scene& scene, const Situation& situation) {
  const std::string who = scene.NameOf(situation.who);
  const std::string length = FormatLength(situation.disruption.minutes);
  if (situation.says_until && situation.Service() != connectors::Service::kDeliveries)
    return fmt::format("{} is held up until {}", who, scene.When(situation.disruption.Free()));
  switch (situation.disruption.kind) {
    case DisruptionKind::kCannotMake:
      if (const std::string errand = AsErrand(situation.subject_title);
          !errand.starts_with("do ") && scene.MaySee(situation.disruption.subject))
        return fmt::format("{} can't {}", who, errand);
      return fmt::format(
          "{} can't make {}", who,
          scene.MaySee(situation.disruption.subject) ? situation.subject_title : "something");
    case DisruptionKind::kFlightDelayed:
      return fmt::format("{}'s flight is delayed by {}", who, length);
    case DisruptionKind::kFlightCancelled:
      return fmt::format("{}'s flight {} cancelled", who, situation.is_doubtful ? "may be" : "is");
    case DisruptionKind::kDeliveryLate:
      return fmt::format(
          "{} is {} late",
          scene.MaySee(situation.disruption.subject) ? situation.subject_title : "a delivery",
          length);
    case DisruptionKind::kMeetingOverrun:
      return fmt::format("{}'s meeting is running {} over", who, length);
    default:
      return fmt::format("{} is running {} late", who, length);
  }
}

std::string SummaryOf(const Assessment& assessed) {
  const Scene& scene = assessed.scene;
  Texts clauses;
  for (const Situation& other : scene.known) {
    if (other.key != assessed.situation.key && !Breaks(scene.day, other.disruption).empty())
      clauses.push_back(WhatHappened(scene, other));
  }
  clauses.push_back(WhatHappened(scene, assessed.situation));
  return Capitalized(JoinWords(clauses, clauses.size())) + ".";
}

std::string SourceOf(const Scene& scene, const Situation& situation) {
  if (!situation.reported_by.empty())
    return scene.NameOf(situation.reported_by) +
           (situation.reported_by == situation.who ? "'s own report" : "'s report");
  return scene.viewer.IsAdult() ? situation.disruption.source : "Something that Kept watches";
}

std::string SubjectOf(const Scene& scene, const Reading& reading) {
  return reading.who.empty()
             ? reading.what
             : fmt::format("{}'s trip to {}", scene.NameOf(reading.who), reading.what);
}

std::string WhenRead(const Scene& scene, const CalendarState& calendar) {
  const Minute read = MinuteOf(FromMillis(calendar.standing.worked_at_ms.value()));
  const Date day = scene.zone.DateOf(read);
  return fmt::format(
      "{} {}", scene.Time(read),
      day == scene.household.Today() ? "today" : "on " + scene.household.locale.Day(day));
}

std::string AsOf(const Scene& scene) {
  Texts each;
  std::string alone;
  for (const CalendarState& calendar : scene.calendars) {
    if (calendar.standing.problem.empty()) continue;
    const bool was_read = calendar.standing.worked_at_ms.has_value();
    alone = was_read ? ", as of " + WhenRead(scene, calendar)
                     : ", though one calendar has never been read";
    each.push_back(*calendar.account.name +
                   (was_read ? " as of " + WhenRead(scene, calendar) : " never read"));
  }
  return each.size() > 1 ? ", with " + JoinWords(each, each.size()) : alone;
}

std::string Spoken(const Scene& scene, const Event& event) {
  const bool is_hidden =
      event.is_private || (!scene.viewer.IsAdult() && scene.reader.Read(event).is_hidden);
  return (is_hidden ? "something marked busy" : Shorten(event.title, 60)) +
         (event.all_day ? "" : " at " + scene.Time(event.start));
}

Speech SpeechFor(const Scene& scene, const std::optional<Assessment>& assessed) {
  if (scene.IsOffline(connectors::Service::kCalendar))
    return "The calendar is switched offline, so I can't tell what is at risk.";
  const std::vector<const week::Followed*> covers = ShownCovers(scene);
  const auto after_cover = [&](const Speech& rest) {
    return covers.empty() ? rest : Speech::Of(SummaryOf(scene, *covers.back()), rest.gist());
  };
  if (!assessed)
    return after_cover(scene.situations.empty()
                           ? "I know of no delay."
                           : "A service is switched offline, so I can't say what is late.");
  if (scene.calendars.empty())
    return "No calendar is connected, so I can't tell what that puts at risk.";
  if (assessed->breaks.empty()) return after_cover(NothingBreaks(*assessed));
  const CoverStatus status =
      covers.empty() ? CoverStatus::kUncovered : StatusOf(covers.back()->cover);
  if (status == CoverStatus::kAsked)
    return after_cover(assessed->recommendation ? "As a backup, " + WhatToDo(*assessed)
                                                : "I know of no backup.");
  if (status == CoverStatus::kCovered)
    return after_cover(Capitalized(assessed->TitlesAtRisk().front()) + " is still at risk.");
  return Speech::Of(WhatIsAtRisk(*assessed), WhatToDo(*assessed));
}

}  // namespace kept::recovery
