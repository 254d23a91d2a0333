#include "recovery/commitments.h"

#include "core/text.h"
#include "language/times.h"

namespace kept::recovery {
namespace {

constexpr int kUsualLatestStart = 21 * 60;
constexpr auto kRunVerbs = Names("get", "fetch", "take", "drive", "drop", "drop off", "pick");

// "Get Milo from school" and "Take Milo to swimming" need an adult, though they name none.
bool IsAChildsRun(const Words& title, const std::vector<HouseholdMember>& members) {
  return std::ranges::any_of(members, [&](const HouseholdMember& member) {
    if (member.role != Role::kChild || !title.Has(member.name)) return false;
    return std::ranges::any_of(kRunVerbs, [&](std::string_view verb) {
      return title.Has(fmt::format("{} {}", verb, member.name)) &&
             !title.Has(fmt::format("{} {} s", verb, member.name));
    });
  });
}

Nature NatureOf(const Words& title, const EventRule& rule,
                const std::vector<HouseholdMember>& members) {
  if (!rule.flight->empty()) return Nature::kFlight;
  if (!rule.parcel->empty()) return Nature::kDelivery;
  const bool says_pickup =
      title.HasAny({"pickup", "pick up", "collect", "collection", "school run"}) &&
      !title.HasAny({"bin", "bins"});
  if (rule.pickup->value_or(says_pickup || IsAChildsRun(title, members))) return Nature::kPickup;
  if (title.Has("flight")) return Nature::kFlight;
  return title.HasAny({"delivery", "parcel"}) ? Nature::kDelivery : Nature::kPlain;
}

Flexibility FlexibilityOf(const Event& event, const EventRule& rule, bool is_meal) {
  if (*rule.flexibility) return **rule.flexibility;
  const Words labels(event.labels);
  if (labels.Has("protected")) return Flexibility::kProtected;
  if (labels.Has("fixed")) return Flexibility::kFixed;
  return is_meal || labels.HasAny({"movable", "moveable", "flexible"}) ? Flexibility::kMovable
                                                                       : Flexibility::kFixed;
}

}  // namespace

EventReader::EventReader(const Profile& profile, const std::vector<HouseholdMember>& members,
                         const std::vector<CalendarState>& calendars, TimeZone zone)
    : profile_(profile), members_(members), calendars_(calendars), zone_(zone) {
  for (const HouseholdMember& member : members) member_names_.emplace_back(member.name);
  for (const EventRule& rule : *profile.rules) rule_matches_.emplace_back(*rule.match);
  for (const Place& place : *profile.places) {
    place_keys_.emplace_back(Words(*place.name), PlaceKey(*place.name));
    place_keys_.emplace_back(Words(*place.address), PlaceKey(*place.name));
  }
  for (const Trip& trip : *profile.trips) {
    for (const std::string& name : {*trip.to, *trip.from})
      place_keys_.emplace_back(Words(name), PlaceKey(name));
  }
}

const EventRule* EventReader::RuleFor(const Words& title) const {
  const auto found =
      std::ranges::find_if(rule_matches_, [&](const Words& match) { return title.Has(match); });
  return found == rule_matches_.end() ? nullptr : &(*profile_.rules)[found - rule_matches_.begin()];
}

std::string EventReader::PlaceOf(const Event& event, const EventRule& rule, bool is_meal) const {
  if (!rule.place->empty()) return PlaceKey(*rule.place);
  // "School pickup" says where it is, though it has no location.
  const Words where(event.location.empty() ? event.title : event.location);
  for (const auto& [words, key] : place_keys_) {
    if (where.Has(words)) return key;
  }
  if (event.location.empty()) return is_meal ? "home" : "";
  return std::string(where.text());
}

People EventReader::PeopleOf(const Event& event, const EventRule& rule,
                             const CalendarState* calendar, Nature nature) const {
  if (nature == Nature::kDelivery) return {};
  const Words named(fmt::format("{} , {} , {}", event.title, event.attendees, event.labels));
  People people = *rule.people;
  People adults;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const HouseholdMember& member = members_[i];
    if (member.role == Role::kAdult) adults.push_back(member.name);
    if (member.role != Role::kScreen && named.Has(member_names_[i]) &&
        !Contains(people, member.name))
      people.push_back(member.name);
  }
  const bool has_adult =
      std::ranges::any_of(people, [&](const std::string& name) { return Contains(adults, name); });
  if (has_adult || (!people.empty() && nature != Nature::kPickup)) return people;
  const bool calendar_says = calendar != nullptr && !calendar->account.people->empty();
  for (const std::string& name : calendar_says ? *calendar->account.people : adults) {
    if (!Contains(people, name)) people.push_back(name);
  }
  return people;
}

Commitment EventReader::Read(const Event& event) const {
  static const EventRule kNoRule;
  const Words title(event.title);
  const EventRule* matched = RuleFor(title);
  const EventRule& rule = matched != nullptr ? *matched : kNoRule;
  const auto found = std::ranges::find(
      calendars_, event.calendar_id,
      [](const CalendarState& state) -> const std::string& { return *state.account.id; });
  const CalendarState* calendar = found == calendars_.end() ? nullptr : &*found;
  const Nature nature = NatureOf(title, rule, members_);
  const bool is_meal = nature == Nature::kPlain &&
                       title.HasAny({"dinner", "supper", "lunch", "breakfast", "brunch", "tea"});
  Commitment commitment{.id = event.id,
                        .title = event.is_private
                                     ? "a private event"
                                     : Shorten(event.title.empty() ? "An event" : event.title, 120),
                        .start = event.start,
                        .end = event.end,
                        .place = PlaceOf(event, rule, is_meal),
                        .people = PeopleOf(event, rule, calendar, nature),
                        .flexibility = FlexibilityOf(event, rule, is_meal),
                        .nature = nature,
                        .waiting = *rule.tell,
                        .source = calendar != nullptr ? *calendar->account.name : "A calendar"};
  if (commitment.flexibility == Flexibility::kMovable) {
    const Date date = zone_.DateOf(event.start);
    commitment.latest_start = rule.latest->empty()
                                  ? std::max(zone_.At(date, kUsualLatestStart), event.start + 60)
                                  : zone_.At(date, ParseTimeOfDay(*rule.latest, "latest"));
  }
  if (calendar == nullptr || !IsWritableCalendar(*calendar->account.kind)) {
    commitment.unmovable_because =
        fmt::format("{} is read-only, so Kept cannot move it.", commitment.source);
  }
  return commitment;
}

Day EventReader::DayOf(const std::vector<Event>& events, Minute now) const {
  Day day{.now = now, .zone = zone_, .travel_minutes = *profile_.travel_minutes};
  for (const Trip& trip : *profile_.trips)
    day.routes.push_back({PlaceKey(*trip.from), PlaceKey(*trip.to), *trip.who, *trip.minutes});
  for (const HouseholdMember& member : members_) {
    if (member.role == Role::kChild) day.children.push_back(member.name);
  }
  std::vector<const Event*> deliveries;
  day.commitments.reserve(events.size());
  for (const Event& event : events) {
    Commitment commitment = Read(event);
    const EventRule* rule = rule_matches_.empty() ? nullptr : RuleFor(event);
    // Something that lasts days, such as a trip away, is a backdrop and no appointment.
    const bool is_backdrop = event.all_day || event.end - event.start >= kMinutesPerDay;
    const bool takes_time =
        !is_backdrop && (!event.is_free || rule != nullptr || commitment.nature != Nature::kPlain);
    if (commitment.nature == Nature::kDelivery) {
      deliveries.push_back(&event);
    } else if (!takes_time) {
      continue;
    }
    for (const Event* delivery : deliveries) {
      if (rule != nullptr && delivery != &event && Words(delivery->title).Has(*rule->needs))
        commitment.needs = delivery->id;
    }
    day.commitments.push_back(std::move(commitment));
  }
  return day;
}

}  // namespace kept::recovery
