// Who is free when.
#include "week/engine/readings.h"
#include "week/engine/stages.h"

namespace kept::week {
namespace {

// Events further apart than this are not held apart by travel.
constexpr int kLongestDrive = 3 * 60;
// A placeholder may add the time to get there and back.
constexpr int kPlaceholderMargin = 45;

bool Holds(const Entry& outer, const Entry& inner) {
  return outer.start <= inner.start && inner.end <= outer.end;
}

// Two calendars may write one place differently.
bool AreApart(const Reader& reader, const Entry& a, const Entry& b) {
  return !a.event.location.empty() && !b.event.location.empty() && a.place != b.place &&
         !reader.TitleOf(a.event.location)->SharesASubject(*reader.TitleOf(b.event.location));
}

bool StandsFor(const Entry& outer, const Entry& inner) {
  if (!Holds(outer, inner)) return false;
  if (outer.source == inner.source && !outer.source->people.empty())
    return outer.title->Has(Tag::kContainer) ||
           (inner.Repeats() && outer.end - outer.start >= 4 * 60) || outer.event.all_day;
  const bool is_unnamed =
      outer.event.is_private || std::ranges::all_of(outer.title->terms, [](const Term& term) {
        return term.Is({Tag::kPlaceholder, Tag::kSmall, Tag::kKids}) || !term.person.empty();
      });
  return (is_unnamed && !outer.Repeats() && inner.start - outer.start <= kPlaceholderMargin &&
          outer.end - inner.end <= kPlaceholderMargin) ||
         // A shift in the family's calendar, and the meetings in it.
         (outer.title->Has({Tag::kContainer, Tag::kBusyDay, Tag::kWorkEvent}) &&
          outer.source->people.empty() && !inner.source->people.empty());
}

}  // namespace

bool AreOneThing(const Entry& a, const Entry& b) {
  return a.event.uid == b.event.uid || StandsFor(a, b) || StandsFor(b, a) ||
         a.title->SharesASubject(*b.title) ||
         (a.title->Has(Tag::kAppointment) && b.title->Has(Tag::kAppointment) &&
          a.source != b.source &&
          std::max(std::abs(a.start - b.start), std::abs(a.end - b.end)) <= kPlaceholderMargin);
}

Diaries::Diaries(const Picture& picture) : picture_(picture) {
  for (const Entry& entry : picture.entries) {
    const bool takes_time = entry.sense == Sense::kBusy || entry.sense == Sense::kActivity ||
                            entry.sense == Sense::kFlight;
    if (!takes_time || entry.is_copy || entry.is_idle) continue;
    for (const std::string& person : entry.people) entries_[person].push_back(&entry);
  }
}

std::span<const Entry* const> Diaries::Of(const std::string& person) const {
  const auto found = entries_.find(person);
  return found == entries_.end() ? std::span<const Entry* const>() : found->second;
}

Chance Diaries::ChanceAt(const std::string& who, const Run& run, Minute from, Minute to,
                         bool travels) const {
  const Reader& reader = *picture_.reader;
  const PersonDay& day = picture_.DayOf(who, reader.zone.DateOf(from));
  if (day.IsGoneAt(from, to)) return {who, Hindrance::kAway, day.cause};
  if (day.state == DayState::kSick) return {who, Hindrance::kSick, day.cause};
  const Roads& roads = reader.givens.roads;
  const auto all = Of(who);
  for (auto each = std::ranges::lower_bound(all, from - 2 * kMinutesPerDay, {}, &Entry::start);
       each != all.end() && (*each)->start < to + kLongestDrive; ++each) {
    const Entry& entry = **each;
    if (entry.end + kLongestDrive <= from) continue;
    const bool is_at_work =
        run.kind == RunKind::kCare && day.works_at_home && !entry.source->people.empty();
    const int trip = !travels ? 0
                     : entry.place.empty() && run.place.empty()
                         ? roads.usual_minutes
                         : roads.Travel(entry.place, run.place, who);
    // The end of a pickup's own slot allows for getting back.
    const Minute back = run.until > run.due ? to : to + trip;
    if (!entry.Overlaps(from - trip, back) || is_at_work) continue;
    const bool is_for_it =
        run.entry != nullptr && run.kind != RunKind::kCare &&
        entry.Overlaps(run.entry->start, run.entry->end + 1) && !run.entry->event.all_day &&
        ((entry.title->SharesASubject(*run.entry->title) && !AreApart(reader, entry, *run.entry)) ||
         (entry.source == run.entry->source && !entry.source->people.empty() &&
          entry.title->Has(Tag::kContainer)));
    if (!is_for_it) return {who, Hindrance::kBusy, &entry};
  }
  return {who};
}

}  // namespace kept::week
