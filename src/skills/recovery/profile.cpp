#include "recovery/profile.h"

#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "language/times.h"
#include "language/words.h"

namespace kept::recovery {
namespace {

void NameAsMember(std::string& name, const People& members) {
  const auto found = std::ranges::find(members, FoldCase(Trim(name)), FoldCase);
  if (found == members.end())
    throw Error(Fault::kInvalid, "{} is not a member of the household.", Shorten(name, 80));
  name = *found;
}

}  // namespace

const Place* Profile::FindPlace(const std::string& key) const {
  const auto found =
      std::ranges::find(*places, key, [](const Place& place) { return PlaceKey(*place.name); });
  return found == places->end() ? nullptr : &*found;
}

std::string PlaceKey(std::string_view name) { return std::string(Words(name).text()); }

int CentsOf(double amount) { return static_cast<int>(std::lround(amount * 100)); }

void RequireWebLink(const std::string& link) {
  if (link.empty() || link.starts_with("https://") || link.starts_with("http://")) return;
  throw Error(Fault::kInvalid, "A link must start with https:// or http://.");
}

Profile Checked(Profile profile, const People& members) {
  if (profile.currency->find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos) {
    throw Error(Fault::kInvalid, "A currency is three capital letters, such as USD or GBP.");
  }
  for (const Place& place : *profile.places) {
    RequireWebLink(*place.link);
    if (place.latitude->has_value() != place.longitude->has_value())
      throw Error(Fault::kInvalid, "Give {} both a latitude and a longitude, or neither.",
                  *place.name);
    if (profile.FindPlace(PlaceKey(*place.name)) != &place)
      throw Error(Fault::kInvalid, "Two places are called {}.", *place.name);
  }
  for (const Ride& ride : *profile.rides) {
    RequireWebLink(*ride.link);
    const auto namesakes = std::ranges::count(*profile.rides, *ride.name,
                                              [](const Ride& other) { return *other.name; });
    if (namesakes > 1) throw Error(Fault::kInvalid, "Two rides are called {}.", *ride.name);
  }
  for (Trip& trip : *profile.trips) {
    if (!trip.who->empty()) NameAsMember(*trip.who, members);
  }
  for (EventRule& rule : *profile.rules) {
    if (Words(*rule.match).text().empty())
      throw Error(Fault::kInvalid, "A rule needs a word to look for in titles.");
    if (!rule.latest->empty())
      rule.latest = FormatTimeOfDay(ParseTimeOfDay(*rule.latest, "latest"));
    for (std::string& name : *rule.people) NameAsMember(name, members);
  }
  return profile;
}

}  // namespace kept::recovery
