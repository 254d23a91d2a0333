// Each person's day, and the events that it makes idle.
#include "week/engine/readings.h"
#include "week/engine/stages.h"

namespace kept::week {
namespace {

using std::chrono::days;

// Getting to an airport, and home from one.
constexpr int kBeforeAFlight = 120;
constexpr int kAfterAFlight = 60;
constexpr int kLongestTrip = 14 * kMinutesPerDay;
// With no airports to go by, flights further apart than this may be of two trips.
constexpr int kLongestGuessedTrip = 6 * kMinutesPerDay;
// Someone who is gone for these hours is away for the day.
constexpr int kDayBegins = 8 * 60;
constexpr int kDayEnds = 20 * 60;

int RankOf(DayState state) {
  constexpr std::array kOrder = {DayState::kUsual,    DayState::kLateStart, DayState::kEarlyEnd,
                                 DayState::kNoSchool, DayState::kSick,      DayState::kAway};
  return static_cast<int>(std::ranges::find(kOrder, state) - kOrder.begin());
}

class DayMaker {
 public:
  explicit DayMaker(Picture& picture)
      : picture_(picture), reader_(*picture.reader), zone_(reader_.zone) {}

  void AddFromCalendars() {
    for (const Entry& entry : picture_.entries) {
      for (const std::string& person : entry.people) Add(entry, person);
    }
    for (const std::string& adult : reader_.roster.adults) AddTrips(adult);
    for (const auto& [first, last] : reader_.givens.days_off) {
      for (const std::string& child : reader_.roster.children)
        EachDay(child, first, last,
                [](Date date, PersonDay& day) { Raise(day, date, DayState::kNoSchool, nullptr); });
    }
  }

  void AddSaid(const SaidDays& said) {
    EachDay(said.person, ParseDate(said.first, "first"), ParseDate(said.last, "last"),
            [&](Date date, PersonDay& day) {
              day = {.time = said.time, .minutes = said.minutes};
              Raise(day, date, said.state, nullptr);
              if (said.state == DayState::kAway)
                std::tie(day.gone_from, day.gone_until) =
                    std::pair(zone_.At(date, 0), zone_.At(date + days(1), 0));
            });
  }

 private:
  template <class Change>
  void EachDay(const std::string& person, Date first, Date last, const Change& change) {
    for (Date date = std::max(first, picture_.first); date <= std::min(last, picture_.last);
         date += days(1))
      change(date, picture_.days[date][person]);
  }

  static bool Raise(PersonDay& day, Date date, DayState state, const Entry* cause) {
    const bool is_of_school = state >= DayState::kNoSchool;
    if (RankOf(state) <= RankOf(day.state) || (is_of_school && !IsSchoolDay(date))) return false;
    day.state = state;
    day.cause = cause;
    return true;
  }

  void Add(const Entry& entry, const std::string& person) {
    static const std::map<Sense, DayState> kStates = {{Sense::kSick, DayState::kSick},
                                                      {Sense::kNoSchool, DayState::kNoSchool},
                                                      {Sense::kLateStart, DayState::kLateStart},
                                                      {Sense::kEarlyEnd, DayState::kEarlyEnd}};
    if (entry.sense == Sense::kAway) return AddAway(entry, person);
    const auto state = kStates.find(entry.sense);
    if (state == kStates.end() && entry.sense != Sense::kAtHome) return;
    EachDay(person, zone_.DateOf(entry.start), zone_.DateOf(std::max(entry.start, entry.end - 1)),
            [&](Date date, PersonDay& day) {
              if (state == kStates.end()) {
                day.works_at_home = true;
              } else if (Raise(day, date, state->second, &entry)) {
                std::tie(day.time, day.minutes) = std::tie(entry.time, entry.minutes);
              }
            });
  }

  // A flight on a trip's first or last day says when they go, or are back.
  void AddAway(const Entry& entry, const std::string& person) {
    const Date first = zone_.DateOf(entry.start);
    const Date last = zone_.DateOf(std::max(entry.start, entry.end - 1));
    Minute from = entry.start;
    Minute until = entry.end;
    for (const Entry& flight : picture_.flights) {
      if (!entry.event.all_day || first == last || !Contains(flight.people, person)) continue;
      if (zone_.DateOf(flight.start) == first && from == entry.start)
        from = flight.start - kBeforeAFlight;
      if (zone_.DateOf(flight.end) == last) until = flight.end + kAfterAFlight;
    }
    Leave(person, entry, from, until);
    if (!entry.event.all_day || first == last) return;
    if (from == entry.start)
      EachDay(person, first, first, [](Date, PersonDay& day) { day.is_edge = true; });
    if (until == entry.end)
      EachDay(person, last, last, [](Date, PersonDay& day) { day.is_edge = true; });
  }

  void Leave(const std::string& person, const Entry& cause, Minute from, Minute until) {
    EachDay(person, zone_.DateOf(from), zone_.DateOf(std::max(from, until - 1)),
            [&](Date date, PersonDay& day) {
              const bool was_here = day.gone_until == 0;
              day.gone_from = was_here ? from : std::min(day.gone_from, from);
              day.gone_until = std::max(day.gone_until, until);
              if (from <= zone_.At(date, kDayBegins) && until >= zone_.At(date, kDayEnds))
                Raise(day, date, DayState::kAway, &cause);
              if (day.cause == nullptr) day.cause = &cause;
            });
  }

  // A trip that is in the calendar begins and ends there.
  std::string AirportOfATrip() const {
    for (const Entry& trip : picture_.entries) {
      if (trip.sense != Sense::kAway || trip.end - trip.start < 2 * kMinutesPerDay) continue;
      for (const Entry& entry : picture_.flights) {
        if (entry.flight.to.empty() || Among(entry.people, trip.people).empty()) continue;
        if (zone_.DateOf(entry.start) == zone_.DateOf(trip.start)) return entry.flight.from;
      }
    }
    return {};
  }

  // Where the household flies from: the airport of most flights or, of two, the one that makes the
  // shorter trip.
  std::string HomeAirport() const {
    if (std::string told = AirportOfATrip(); !told.empty()) return told;
    std::map<std::string, std::pair<int, int>> counts;
    for (auto flight = picture_.flights.begin(); flight != picture_.flights.end(); ++flight) {
      if (flight->flight.to.empty()) continue;
      ++counts[flight->flight.to].first;
      auto& [count, nearness] = counts[flight->flight.from];
      ++count;
      const auto back = std::find_if(flight, picture_.flights.end(), [&](const Entry& later) {
        return later.flight.to == flight->flight.from;
      });
      if (back != picture_.flights.end())
        nearness = std::max(nearness, kLongestTrip - (back->start - flight->start));
    }
    return counts.empty() ? "" : std::ranges::max_element(counts, {}, [](const auto& each) {
                                   return each.second;
                                 })->first;
  }

  // Between a flight out and the flight home.
  void AddTrips(const std::string& adult) {
    const std::string home = HomeAirport();
    const Entry* out = nullptr;
    for (const Entry& entry : picture_.flights) {
      if (!Contains(entry.people, adult)) continue;
      const Flight& flight = entry.flight;
      if (out != nullptr && entry.start - out->start > kLongestTrip) out = nullptr;
      const bool is_guess = out != nullptr && flight.to.empty() &&
                            entry.start - out->start <= kLongestGuessedTrip &&
                            entry.start - out->end > 4 * 60;
      if (out != nullptr &&
          (flight.to.empty() ? flight.is_homeward || is_guess : flight.to == home)) {
        Leave(adult, *out, out->start - kBeforeAFlight, entry.end + kAfterAFlight);
        out = nullptr;
      } else if (flight.to.empty()
                     ? !flight.is_homeward &&
                           (out == nullptr || entry.start - out->start > kLongestGuessedTrip)
                     : flight.from == home) {
        out = &entry;
      }
    }
  }

  Picture& picture_;
  const Reader& reader_;
  const TimeZone zone_;
};

// "No soccer this week", beside the weekly soccer.
bool CallsOff(const Entry& note, const Entry& entry) {
  const bool is_theirs = note.people.empty() || !Among(note.people, entry.people).empty();
  return (note.event.all_day || note.title->At(0).key == "no") &&
         note.Overlaps(entry.start, entry.end + 1) && is_theirs && !note.source->is_school &&
         note.title->SharesASubject(*entry.title);
}

bool IsLeaveFrom(const Entry& leave, const Entry& entry) {
  return leave.Overlaps(entry.start, entry.end) && entry.sense == Sense::kBusy &&
         entry.source->people == leave.people;
}

// What repeats was left in the calendar, and goes on without those who are away or ill.
bool Misses(const Picture& picture, const Entry& entry, const std::string& person) {
  const PersonDay& day = picture.DayOf(person, picture.reader->zone.DateOf(entry.start));
  const bool is_of_school =
      entry.title->Has({Tag::kAtSchool, Tag::kSchool}) || entry.place == "school" ||
      (entry.IsRun() && picture.reader->TitleOf(entry.event.location)->Has(Tag::kSchool));
  const bool is_school_run = entry.IsRun() &&
                             !entry.title->Has({Tag::kPastime, Tag::kActivity, Tag::kCamp}) &&
                             (entry.Repeats() || is_of_school);
  if (day.state == DayState::kNoSchool && (is_school_run || (is_of_school && entry.Repeats())))
    return true;
  const bool is_off = day.state == DayState::kSick && !entry.title->Has(Tag::kAppointment);
  if (is_off && is_school_run && !entry.title->Has({Tag::kSick, Tag::kEarlyEnd})) return true;
  return entry.Repeats() && (is_off || day.IsGoneAt(entry.start, entry.end + 1));
}

}  // namespace

bool IsSchoolDay(Date date) { return std::chrono::weekday(date).iso_encoding() <= 5; }

void AddDays(const Materials& materials, Picture& picture) {
  DayMaker maker(picture);
  maker.AddFromCalendars();
  for (const SaidDays& said : materials.said) maker.AddSaid(said);
}

void MarkIdle(Picture& picture) {
  std::vector<const Entry*> notes;
  for (const Entry& entry : picture.entries) {
    if (entry.sense == Sense::kCancelled || entry.sense == Sense::kOffWork) notes.push_back(&entry);
  }
  for (Entry& entry : picture.entries) {
    if (entry.sense < Sense::kBusy || entry.sense > Sense::kActivity) continue;
    const bool had_people = !entry.people.empty();
    std::erase_if(entry.people,
                  [&](const std::string& person) { return Misses(picture, entry, person); });
    const Date date = picture.reader->zone.DateOf(entry.start);
    const bool is_day_off =
        !had_people && entry.IsRun() &&
        (entry.title->Has(Tag::kSchool) || entry.place == "school") &&
        std::ranges::any_of(picture.reader->givens.days_off, [date](const auto& off) {
          return off.first <= date && date <= off.second;
        });
    entry.is_idle = is_day_off || (had_people && entry.people.empty()) ||
                    (entry.Repeats() && std::ranges::any_of(notes, [&](const Entry* note) {
                       return note->sense == Sense::kCancelled ? CallsOff(*note, entry)
                                                               : IsLeaveFrom(*note, entry);
                     }));
  }
}

}  // namespace kept::week
