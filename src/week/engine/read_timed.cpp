// Events with a time: runs, children's activities, flights, and what keeps an adult busy.
#include "week/engine/readings.h"

namespace kept::week {
namespace {

using enum Tag;

constexpr int kShortestOuting = 10;
constexpr int kLongestRun = 30;
constexpr int kNoon = 12 * 60;

bool IsCode(const Term& term, std::size_t letters) {
  return term.text.size() == letters &&
         std::ranges::all_of(term.text, [](char each) { return each >= 'A' && each <= 'Z'; });
}

// "UA 588 DEN-ORD", "Flight BA117", "Fly home".
std::optional<Flight> FlightIn(const Title& title) {
  Flight flight{.is_homeward = title.Has(kHomeward)};
  for (std::ptrdiff_t i = 0; i < std::ssize(title.terms); ++i) {
    const Term& term = title.At(i);
    const Term& next = title.At(i + 1);
    const bool is_digits = next.IsNumber() && next.key.size() <= 4 &&
                           next.key.find_first_of(":.") == std::string::npos;
    if (flight.number.empty() && IsCode(term, 2) && is_digits && Trim(next.gap).empty())
      flight.number = term.text + next.text;
    const Term& other = next.key == "to" ? title.At(i + 2) : next;
    if (IsCode(term, 3) && IsCode(other, 3) &&
        (&other != &next || !Trim(next.gap).empty() || title.Has(kFlight)))
      std::tie(flight.from, flight.to) = std::tie(term.text, other.text);
    flight.is_homeward |=
        term.key == "from" && std::ranges::count(title.terms, "to", &Term::key) == 0;
  }
  const bool is_one = title.Has(kFlight) || (!flight.number.empty() && !flight.to.empty());
  return is_one && !title.Has({kFetch, kTake}) ? std::optional(flight) : std::nullopt;
}

class Timed {
 public:
  Timed(const Reader& reader, Entry& entry)
      : reader_(reader), roster_(reader.roster), entry_(entry), title_(*entry.title) {}

  void Read() {
    if (entry_.source->is_school && children_.empty()) return;
    if (title_.At(0).Is(kReminder) && !title_.At(0).Is(kHomeward) && owner_.empty()) return;
    if (const auto flight = FlightIn(title_)) {
      entry_.flight = *flight;
      return Conclude(Sense::kFlight, People());
    }
    if (ReadRun() || ReadHomeTime()) return;
    if (entry_.event.is_free) return;
    if (title_.Has(kWorksAtHome) && entry_.end - entry_.start >= 4 * 60)
      return Conclude(Sense::kAtHome, Adults());
    if (ReadCare() || ReadOuting()) return;
    Conclude(Sense::kBusy, title_.Has(kForParents) ? Among(People(), roster_.adults) : People());
  }

 private:
  void Conclude(Sense sense, Texts people) {
    entry_.sense = sense;
    entry_.people = std::move(people);
  }

  // What names nobody is nobody's for sure, unless there is only one whose it could be.
  Texts People() const {
    if (!owner_.empty()) return {owner_};
    if (!entry_.named.empty()) return entry_.named;
    if (title_.Has(kCouple)) return roster_.adults;
    if (!entry_.source->people.empty())
      return entry_.source->people.size() == 1 ? entry_.source->people : Texts();
    const bool is_anothers =
        title_.Has({kAtHome, kDelivery, kRelative, kParent}) || !title_.At(0).person.empty();
    return roster_.adults.size() == 1 && !is_anothers ? roster_.adults : Texts();
  }

  Texts Adults() const {
    return owner_.empty() ? Among(entry_.named, roster_.adults) : Texts{owner_};
  }

  bool IsAChild(const Term& term) const { return roster_.IsChild(term.person) || term.Is(kKids); }

  // It says what the event is, and not who or when.
  static bool IsSubstance(const Term& term) {
    return term.person.empty() && !term.IsNumber() &&
           !term.Is({kSmall, kKids, kSchool, kFetch, kTake, kDrive, kWith, kRelative, kParent,
                     kLookedAfter, kNeeded, kUnable, kEarlyEnd, kLateStart, kOnly, kMinding,
                     kDoubt});
  }

  // What follows a verb, past "the" and the like.
  const Term& ObjectOf(const Term& verb) const {
    std::ptrdiff_t at = &verb - title_.terms.data() + 1;
    while (title_.At(at).clause == verb.clause &&
           Contains({"the", "a", "my", "our", "up"}, title_.At(at).key))
      ++at;
    return title_.At(title_.At(at).clause == verb.clause ? at : -1);
  }

  // In "Maya dance (Jen picking up)" the verb only says who does a part.
  bool IsAnAside(const Term& verb) const {
    const bool names_someone = std::ranges::any_of(title_.terms, [&](const Term& term) {
      return term.clause == verb.clause && &term != &verb && !IsAChild(term) &&
             (!term.person.empty() || term.Is({kRelative, kParent, kNeeded}) ||
              (term.IsUnknown() && term.IsCapitalised()));
    });
    const bool has_a_subject = std::ranges::any_of(title_.terms, [&](const Term& term) {
      return (IsSubstance(term) || term.Is(kDayCare)) && term.clause < verb.clause;
    });
    return names_someone && has_a_subject && !IsAChild(ObjectOf(verb));
  }

  bool ReadRun() {
    const Term* verb = title_.First({kFetch, kTake});
    if (verb == nullptr) verb = title_.First(kDrive);
    if (verb == nullptr || IsAnAside(*verb)) return false;
    const Term& object = ObjectOf(*verb);
    const bool takes_a_child = IsAChild(object) && !object.is_possessive;
    // "Get", "take" and "drop" mean a run only with a child after them.
    const bool is_loose = verb->Is(kDrive) || Contains({"get", "getting", "grab", "grabbing",
                                                        "pick", "picking", "drop", "dropping"},
                                                       verb->key);
    if (!takes_a_child &&
        (title_.Has(kErrand) || (is_loose && (verb->Is(kDrive) || !title_.Has(kSchool)))))
      return false;
    if (verb->Is(kDrive) && entry_.end - entry_.start > kLongestRun &&
        title_.Has({kPastime, kActivity, kAppointment}) && !entry_.event.is_free)
      return false;
    const bool is_plain =
        takes_a_child || !children_.empty() || title_.Has({kKids, kSchool, kDayCare}) ||
        verb->Is(kFetch) == verb->Is(kTake) || std::ranges::none_of(title_.terms, IsSubstance);
    if (!is_plain && (!object.person.empty() || object.Is({kRelative, kParent}))) return false;
    entry_.is_unsure = !is_plain;
    if (!is_plain && object.IsUnknown() && !object.IsCapitalised()) return false;
    // "Pick up Gran" fetches no child.
    if (!takes_a_child && children_.empty() && !title_.Has({kKids, kSchool}) && object.gap == " " &&
        (Contains(roster_.helpers, object.person) || object.Is(kRelative)))
      return false;
    const bool fetches =
        verb->Is(kFetch) && (!verb->Is(kTake) || reader_.zone.TimeOfDay(entry_.start) >= kNoon);
    Conclude(fetches ? Sense::kPickup : Sense::kDropOff,
             ChildrenMeant(reader_, entry_, roster_.young));
    ReadCarers(reader_, entry_);
    return true;
  }

  // "Eli out 1.30" and "Maya finishes", in a slot that is only long enough to fetch them.
  bool ReadHomeTime() {
    const auto says_more = [](const Term& term) { return IsSubstance(term) && !term.Is(kEnds); };
    if (children_.empty() || !title_.Has(kEnds) || entry_.end - entry_.start > kLongestRun ||
        std::ranges::any_of(title_.terms, says_more))
      return false;
    Conclude(Sense::kPickup, children_);
    ReadCarers(reader_, entry_);
    return true;
  }

  // "Grandma here w/ Maya", "Kids at Gran's", "Holiday club", "Date night, need sitter".
  bool ReadCare() {
    if (title_.Has(kSitter)) {
      Conclude(Sense::kNeedsCare, ChildrenMeant(reader_, entry_, roster_.young));
      entry_.unable = Adults().empty() ? roster_.adults : Adults();
      return true;
    }
    const auto is_only_who = [this](const Term& term) {
      return !IsSubstance(term) || term.Is({kDayCare, kStay, kCustody}) ||
             IsAHome(title_, &term - title_.terms.data());
    };
    const bool has_children = !children_.empty() || title_.Has(kKids);
    const bool is_minded = title_.Has({kMinding, kLookedAfter}) || has_children;
    if (!std::ranges::all_of(title_.terms, is_only_who) &&
        !(title_.Has(kMinding) && title_.Has(kKids)))
      return false;
    if (title_.Has(kDayCare) && !title_.Has(kUnable)) return false;
    Entry care = entry_;
    care.sense = Sense::kCare;
    ReadCarers(reader_, care);
    if (care.taker.empty() || (!is_minded && entry_.end - entry_.start < 2 * 60) ||
        (roster_.IsAdult(care.taker) && !has_children))
      return false;
    entry_ = std::move(care);
    entry_.people = ChildrenMeant(reader_, entry_, roster_.young);
    return true;
  }

  bool ReadOuting() {
    const bool is_childs_calendar = !Among(entry_.source->people, roster_.children).empty() &&
                                    Among(entry_.source->people, roster_.adults).empty();
    const bool is_childrens = !children_.empty() || title_.Has(kKids) || is_childs_calendar;
    const bool may_be = entry_.named.empty() && owner_.empty() &&
                        title_.Has({kActivity, kDayCare}) && !roster_.young.empty();
    const bool is_an_errand = title_.Has(kErrand) && title_.At(0).Is({kFetch, kTake});
    if ((!is_childrens && !may_be) || is_an_errand || title_.Has({kForParents, kFamily}) ||
        (Among(entry_.named, roster_.adults).size() > 1 && !title_.Has({kFetch, kTake, kDrive})))
      return false;
    // In an adult's own calendar, "Call about Leo" is not Leo's.
    if (!owner_.empty() && !title_.Has({kAppointment, kActivity, kPastime})) return false;
    const Texts children = ChildrenMeant(reader_, entry_, roster_.young);
    const bool stays_put = title_.Has({kAtHome, kAtSchool}) && !title_.Has({kNeeded, kDrive}) &&
                           (entry_.event.location.empty() || title_.Has(kAtSchool));
    const bool goes_out = !stays_put && entry_.place != "home" &&
                          !reader_.TitleOf(entry_.event.location)->Has(kAtHome) &&
                          entry_.end - entry_.start >= kShortestOuting;
    Conclude(goes_out ? Sense::kActivity : Sense::kBusy, children);
    if (goes_out) ReadCarers(reader_, entry_);
    if (!goes_out) std::ranges::copy(Adults(), std::back_inserter(entry_.people));
    entry_.is_unsure = !is_childrens && children.size() > 1;
    return true;
  }

  const Reader& reader_;
  const Roster& roster_;
  Entry& entry_;
  const Title& title_;
  const std::string owner_ = OwnerOf(reader_, entry_);
  const Texts children_ = Among(entry_.named, roster_.children);
};

}  // namespace

void ReadTimed(const Reader& reader, Entry& entry) { Timed(reader, entry).Read(); }

}  // namespace kept::week
