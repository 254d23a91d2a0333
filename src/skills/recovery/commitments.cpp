#include "recovery/commitments.h"

#include "core/text.h"
#include "language/times.h"

namespace kept::recovery {
namespace {

constexpr int kUsualLatestStart = 21 * 60;
constexpr auto kRunVerbs = Names("get", "fetch", "take", "drive", "drop", "drop off", "pick");

bool Overlap(const Texts& some, const Texts& others) {
  return std::ranges::find_first_of(some, others) != some.end();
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

EventReader::EventReader(const Household& household, const Caller& viewer, const Profile& profile,
                         const std::vector<CalendarState>& calendars)
    : profile_(profile), viewer_(viewer), calendars_(calendars), zone_(household.zone) {
  for (const Person& person : household.people) {
    if (person.LivesHere())
      (person.role == Role::kAdult ? adults_ : children_).push_back(person.id);
  }
  for (const auto& [name, id] : household.people.ResidentsByName())
    ids_by_name_.emplace_back(Words(name), id);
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

// "Get Milo from school" and "Take Milo to swimming" need an adult, though they name none.
bool EventReader::IsAChildsRun(const Words& title) const {
  return std::ranges::any_of(ids_by_name_, [&](const auto& known) {
    if (!Contains(children_, known.second) || !title.Has(known.first)) return false;
    return std::ranges::any_of(kRunVerbs, [&](std::string_view verb) {
      return title.Has(fmt::format("{} {}", verb, known.first.text())) &&
             !title.Has(fmt::format("{} {} s", verb, known.first.text()));
    });
  });
}

Nature EventReader::NatureOf(const Words& title, const EventRule& rule) const {
  if (!rule.flight->empty()) return Nature::kFlight;
  if (!rule.parcel->empty()) return Nature::kDelivery;
  const bool says_pickup =
      title.HasAny({"pickup", "pick up", "collect", "collection", "school run"}) &&
      !title.HasAny({"bin", "bins"});
  if (rule.pickup->value_or(says_pickup || IsAChildsRun(title))) return Nature::kPickup;
  if (title.Has("flight")) return Nature::kFlight;
  return title.HasAny({"delivery", "parcel"}) ? Nature::kDelivery : Nature::kPlain;
}

Texts EventReader::NamedIn(const Event& event, const EventRule& rule) const {
  const Words said(fmt::format("{} , {} , {}", event.title, event.attendees, event.labels));
  Texts named = *rule.people;
  for (const auto& [name, id] : ids_by_name_) {
    if (said.Has(name) && !Contains(named, id)) named.push_back(id);
  }
  return named;
}

Texts EventReader::PeopleOf(Texts named, const Texts& owners, Nature nature) const {
  if (nature == Nature::kDelivery) return {};
  if (Overlap(named, adults_) || (!named.empty() && nature != Nature::kPickup)) return named;
  for (const std::string& id : owners.empty() ? adults_ : owners) {
    if (!Contains(named, id)) named.push_back(id);
  }
  return named;
}

// A child sees their own events, and a shared screen every child's. Of an adult's own calendar,
// that is their pickups alone: "Call about Leo" is not Leo's.
bool EventReader::MaySee(const Commitment& commitment, const Words& title, const Texts& named,
                         const Texts& owners) const {
  if (viewer_.IsAdult()) return true;
  const bool is_for_adults = !owners.empty() && !Overlap(owners, children_);
  const bool is_pickup = commitment.nature == Nature::kPickup;
  if (is_for_adults && owners.size() == 1 && !is_pickup) return false;
  const bool names_everyone = named.size() > 1 && named.size() >= adults_.size() + children_.size();
  if (named.empty() ? owners.size() != 1 && !is_for_adults : names_everyone) return true;
  if (!Overlap(commitment.people, children_))
    return is_pickup && !is_for_adults && title.Has("school");
  return viewer_.role == Role::kScreen || Contains(commitment.people, viewer_.member_id);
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
  const Nature nature = NatureOf(title, rule);
  const Texts named = NamedIn(event, rule);
  const Texts owners = calendar != nullptr ? *calendar->account.people : Texts();
  const bool is_meal = nature == Nature::kPlain &&
                       title.HasAny({"dinner", "supper", "lunch", "breakfast", "brunch", "tea"});
  Commitment commitment{.id = event.id,
                        .title = Shorten(event.title.empty() ? "An event" : event.title, 120),
                        .start = event.start,
                        .end = event.end,
                        .place = PlaceOf(event, rule, is_meal),
                        .people = PeopleOf(named, owners, nature),
                        .flexibility = FlexibilityOf(event, rule, is_meal),
                        .nature = nature,
                        .is_writable = calendar != nullptr && calendar->is_writable,
                        .waiting = *rule.tell,
                        .source = calendar != nullptr ? *calendar->account.name : "A calendar"};
  if (commitment.flexibility == Flexibility::kMovable) {
    const Date date = zone_.DateOf(event.start);
    commitment.latest_start = rule.latest->empty()
                                  ? std::max(zone_.At(date, kUsualLatestStart), event.start + 60)
                                  : zone_.At(date, ParseTimeOfDay(*rule.latest, "latest"));
  }
  commitment.is_hidden = !MaySee(commitment, title, named, owners);
  if (event.is_private || commitment.is_hidden) commitment.title = "a private event";
  return commitment;
}

Day EventReader::DayOf(const std::vector<Event>& events, Minute now) const {
  Day day{
      .now = now, .zone = zone_, .travel_minutes = *profile_.travel_minutes, .children = children_};
  for (const Trip& trip : *profile_.trips)
    day.routes.push_back({PlaceKey(*trip.from), PlaceKey(*trip.to), *trip.who, *trip.minutes});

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
