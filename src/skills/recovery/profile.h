#pragma once

// What a household tells Kept that its calendar does not.

#include "household/people.h"
#include "recovery/engine/options.h"
#include "week/engine/givens.h"

namespace kept::recovery {

using PlaceName = Field<std::string, "A place's name.", 1, 80>;
using Link = Defaulted<std::string, "Where to book.", 0, 2000>;
using Phone = Defaulted<std::string, "A number to call.", 0, 40>;
using Cost = Defaulted<double, "In the household's currency.", 0, 100'000>;
using NameList = Defaulted<Texts, "Names.", 0, 20>;

struct Place {
  PlaceName name;
  Defaulted<std::string, "As calendars write it.", 0, 300> address;
  Field<std::optional<double>, "For driving times.", -90, 90> latitude;
  Field<std::optional<double>, "For driving times.", -180, 180> longitude;
  Phone phone;
  Link link;
};
BOOST_DESCRIBE_STRUCT(Place, (), (name, address, latitude, longitude, phone, link))

struct Trip {
  Defaulted<std::string, "From anywhere if empty.", 0, 80> from;
  PlaceName to;
  Field<int, "The usual time.", 0, 600> minutes;
  Defaulted<std::string, "Anyone if empty.", 0, 80> who;
  Defaulted<std::string, "A Home Assistant travel-time sensor.", 0, 200> sensor;
};
BOOST_DESCRIBE_STRUCT(Trip, (), (from, to, minutes, who, sensor))

struct EventRule {
  Field<std::string, "Words in the title.", 1, 200> match;
  Field<std::optional<Flexibility>, "How it gives."> flexibility;
  Field<std::optional<bool>, "A backup contact could do it."> pickup;
  NameList people;
  Defaulted<std::string, "Where it is.", 0, 80> place;
  Defaulted<std::string, "The latest start, as HH:MM.", 0, 10> latest;
  NameList tell;
  Defaulted<std::string, "Words in the title of a delivery that it needs.", 0, 200> needs;
  Defaulted<std::string, "A flight number to watch.", 0, 12> flight;
  Defaulted<std::string, "A tracking number to watch.", 0, 50> parcel;
};
BOOST_DESCRIBE_STRUCT(EventRule, (),
                      (match, flexibility, pickup, people, place, latest, tell, needs, flight,
                       parcel))

struct Ride {
  Field<std::string, "The firm.", 1, 80> name;
  Field<int, "Until it comes.", 0, 600> wait_minutes;
  Field<std::optional<int>, "The trip, if not the usual time.", 0, 600> minutes;
  Cost cost;
  Phone phone;
  Link link;
};
BOOST_DESCRIBE_STRUCT(Ride, (), (name, wait_minutes, minutes, cost, phone, link))

struct Profile {
  Defaulted<double, "The most that a way out may cost.", 0, 100'000> budget = 25.0;
  Defaulted<Priority, "What decides between options."> priority;
  Defaulted<std::string, "As USD or GBP.", 3, 3> currency = "USD";
  Defaulted<int, "How long to wait for an answer.", 1, 120> answer_minutes = 7;
  Defaulted<int, "Between places with no saved trip.", 0, 600> travel_minutes = 15;
  Defaulted<std::vector<Place>, "Places.", 0, 100> places;
  Defaulted<std::vector<Trip>, "Saved travel times.", 0, 100> trips;
  Defaulted<std::vector<EventRule>, "The first that matches an event applies.", 0, 100> rules;
  Defaulted<std::vector<Ride>, "The household's own estimates.", 0, 10> rides;

  // By its key; null when it is not one of the household's.
  const Place* FindPlace(const std::string& key) const;
};
BOOST_DESCRIBE_STRUCT(Profile, (),
                      (budget, priority, currency, answer_minutes, travel_minutes, places, trips,
                       rules, rides))

using week::PlaceKey;
// What it says of places, trips and titles.
void AddToWeek(const Profile& profile, week::Givens& givens);

int CentsOf(double amount);

// Throws Error(kInvalid) for a link that is not for the web.
void RequireWebLink(const std::string& link);

// As it is stored and used, with each person's id. Throws Error for what could never work.
Profile Checked(Profile profile, const People& people);
// Without the trips of those who were removed, and their places in rules.
Profile OfThosePresent(Profile profile, const People& people);
// As tools show it.
Profile WithNames(Profile profile, const People& people);

}  // namespace kept::recovery
