#include "recovery/profile.h"

#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "language/times.h"
#include "language/words.h"

namespace kept::recovery {
namespace {

std::string ResidentsId(const std::string& name, const People& people, std::string place) {
  const Person* person = people.Find(name);
  if (person != nullptr && person->LivesHere()) return person->id;
  throw Error(Fault::kInvalid, "{} is not a member of the household.", Shorten(name, 80))
      .Plain()
      .Coded("unknown_person")
      .At(std::move(place));
}

}  // namespace

const Place* Profile::FindPlace(const std::string& key) const {
  const auto found =
      std::ranges::find(*places, key, [](const Place& place) { return PlaceKey(*place.name); });
  return found == places->end() ? nullptr : &*found;
}

void AddToWeek(const Profile& profile, week::Givens& givens) {
  givens.roads.usual_minutes = *profile.travel_minutes;
  for (const Place& place : *profile.places) {
    givens.places.emplace_back(*place.name, PlaceKey(*place.name));
    givens.places.emplace_back(*place.address, PlaceKey(*place.name));
  }
  for (const Trip& trip : *profile.trips) {
    givens.roads.routes.push_back(
        {PlaceKey(*trip.from), PlaceKey(*trip.to), *trip.who, *trip.minutes});
    for (const std::string& name : {*trip.to, *trip.from})
      givens.places.emplace_back(name, PlaceKey(name));
  }
  for (const EventRule& rule : *profile.rules)
    givens.rules.push_back({*rule.match, *rule.pickup, !rule.flight->empty(),
                            *rule.flexibility == Flexibility::kProtected, *rule.people,
                            PlaceKey(*rule.place)});
}

int CentsOf(double amount) { return static_cast<int>(std::lround(amount * 100)); }

void RequireWebLink(const std::string& link) {
  if (link.empty() || link.starts_with("https://") || link.starts_with("http://")) return;
  throw Error(Fault::kInvalid, "A link must start with https:// or http://.");
}

Profile Checked(Profile profile, const People& people) {
  const auto at = [](const char* list, const auto& items, const auto& item, const char* field) {
    return fmt::format("profile.{}[{}].{}", list, &item - items->data(), field);
  };
  if (profile.currency->find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos)
    throw Error(Fault::kInvalid, "A currency is three capital letters, such as USD or GBP.")
        .At("profile.currency");
  for (const Place& place : *profile.places) {
    AtPlace(at("places", profile.places, place, "link"), [&] { RequireWebLink(*place.link); });
    if (place.latitude->has_value() != place.longitude->has_value())
      throw Error(Fault::kInvalid, "Give {} both a latitude and a longitude, or neither.",
                  *place.name)
          .At(at("places", profile.places, place, "latitude"));
    if (profile.FindPlace(PlaceKey(*place.name)) != &place)
      throw Error(Fault::kInvalid, "Two places are called {}.", *place.name)
          .Coded("duplicate")
          .At(at("places", profile.places, place, "name"));
  }
  for (const Ride& ride : *profile.rides) {
    AtPlace(at("rides", profile.rides, ride, "link"), [&] { RequireWebLink(*ride.link); });
    if (&*std::ranges::find(*profile.rides, *ride.name,
                            [](const Ride& other) { return *other.name; }) != &ride)
      throw Error(Fault::kInvalid, "Two rides are called {}.", *ride.name)
          .Coded("duplicate")
          .At(at("rides", profile.rides, ride, "name"));
  }
  for (Trip& trip : *profile.trips) {
    if (!trip.who->empty())
      trip.who = ResidentsId(*trip.who, people, at("trips", profile.trips, trip, "who"));
  }
  for (EventRule& rule : *profile.rules) {
    if (Words(*rule.match).text().empty())
      throw Error(Fault::kInvalid, "A rule needs a word to look for in titles.")
          .At(at("rules", profile.rules, rule, "match"));
    if (!rule.latest->empty())
      rule.latest =
          FormatTimeOfDay(ParseTimeOfDay(*rule.latest, at("rules", profile.rules, rule, "latest")));
    for (std::string& who : *rule.people)
      who = ResidentsId(who, people, at("rules", profile.rules, rule, "people"));
  }
  return OfThosePresent(std::move(profile), people);
}

Profile OfThosePresent(Profile profile, const People& people) {
  const auto was_removed = [&](const std::string& id) { return people.WasRemoved(id); };
  std::erase_if(*profile.trips, [&](const Trip& trip) { return was_removed(*trip.who); });
  for (EventRule& rule : *profile.rules) {
    std::erase_if(*rule.people, was_removed);
    std::erase_if(*rule.tell, was_removed);
    // Someone to tell may be named before they are a contact.
    for (std::string& who : *rule.tell) {
      if (const Person* person = people.Find(who)) who = person->id;
    }
  }
  return profile;
}

Profile WithNames(Profile profile, const People& people) {
  for (Trip& trip : *profile.trips) trip.who = people.NameOf(*trip.who);
  for (EventRule& rule : *profile.rules) {
    rule.people = people.NamesOf(*rule.people);
    rule.tell = people.NamesOf(*rule.tell);
  }
  return profile;
}

}  // namespace kept::recovery
