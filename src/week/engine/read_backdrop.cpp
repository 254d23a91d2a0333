// What lasts all day, or for days: trips, the other parent's week, camps, shifts.
#include "week/engine/readings.h"

namespace kept::week {
namespace {

using enum Tag;

struct Shift {
  Tag words;
  int from_hour;
  int to_hour;
};

// The hours that are assumed where an all-day event gives none.
constexpr std::array<Shift, 5> kShifts = {{{kLongShift, 7, 19},
                                           {kNightShift, 19, 31},
                                           {kLateShift, 14, 22},
                                           {kWorkEvent, 9, 17},
                                           {kBusyDay, 9, 17}}};

class Backdrop {
 public:
  Backdrop(const Reader& reader, Entry& entry)
      : reader_(reader), roster_(reader.roster), entry_(entry), title_(*entry.title) {}

  void Read() {
    if (title_.At(0).Is(kReminder) && !title_.At(0).Is(kHomeward)) return;
    if ((entry_.source->is_school && children_.empty()) || IsOfSomeonesRelative()) return;
    if (const auto hours = title_.Hours(); hours && entry_.event.all_day) {
      KeepHours(hours->first, hours->second);
      return ReadTimed(reader_, entry_);
    }
    if (title_.Has(kSick) && !subjects_.empty())
      return Conclude(Sense::kSick, children_.empty() ? subjects_ : children_);
    if (ReadElsewhere() || ReadHelper()) return;
    if (!children_.empty() && adults_.empty()) return ReadChildren();
    if (!subjects_.empty()) return ReadAdults();
    ReadFamily();
  }

 private:
  Texts Subjects() const {
    Texts named = entry_.named;
    const std::string owner = OwnerOf(reader_, entry_);
    if (title_.Has(kKids) && Among(named, roster_.children).empty())
      named.insert(named.end(), roster_.children.begin(), roster_.children.end());
    if (!owner.empty() && Among(named, roster_.children).empty())
      return IsOfAStranger() ? Texts() : Texts{owner};
    return named.empty() && !entry_.source->is_school && entry_.source->people.size() == 1
               ? entry_.source->people
               : named;
  }

  // "Priya OOO" and "Aunt Carol in Florida".
  bool IsOfAStranger() const {
    const Term& first = title_.At(0);
    const bool is_a_name = first.IsUnknown() && first.IsCapitalised() &&
                           (first.is_possessive || title_.At(1).Is({kOffWork, kSick, kUnable}) ||
                            Contains({"in", "away", "on", "visiting", "to"}, title_.At(1).key));
    return is_a_name || (first.person.empty() && first.Is({kRelative, kParent})) ||
           Contains(roster_.helpers, first.person);
  }

  // "Mum's neighbours away" and "Tom's sister in Spain".
  bool IsOfSomeonesRelative() const {
    for (std::ptrdiff_t i = 0; i < std::ssize(title_.terms) && children_.empty(); ++i) {
      const Term& before = title_.At(i - 1);
      if (title_.At(i).is_possessive && title_.At(i + 1).Is({kRelative, kParent}) &&
          !title_.At(i + 1).is_possessive && !before.Is({kWith, kAway, kStay}) &&
          !Contains({"at", "to"}, before.key))
        return true;
    }
    return false;
  }

  void Conclude(Sense sense, Texts people) {
    entry_.sense = sense;
    entry_.people = std::move(people);
  }

  void KeepHours(int from, int to) {
    entry_.start = reader_.zone.At(reader_.zone.DateOf(entry_.event.start), from);
    entry_.end = entry_.start + to - from;
  }

  bool IsOutsider(const Term& term) const {
    return term.person.empty() ? term.Is({kRelative, kParent})
                               : Contains(roster_.helpers, term.person);
  }

  bool IsAParent(const Term& term) const {
    return term.Is(kParent) || Contains(reader_.parents_elsewhere, term.person);
  }

  // "At Gran's" may be everyone's stay, or an adult's.
  Texts GoingTo(const Term& host, bool is_home, bool stays) const {
    if (is_home && stays && !IsAParent(host))
      return title_.Has(kFamily) || (subjects_.empty() && !title_.Has(kStay)) ? Everyone()
                                                                              : subjects_;
    if (!children_.empty()) return children_;
    return is_home && !adults_.empty() ? adults_ : roster_.children;
  }

  // The children are at another home, or someone has them: "Noah at Dad's", "Mum's week".
  bool ReadElsewhere() {
    for (std::ptrdiff_t i = 0; i < std::ssize(title_.terms); ++i) {
      const Term& host = title_.terms[i];
      const bool is_stranger = !children_.empty() && host.IsUnknown() && host.IsCapitalised();
      const bool is_home =
          IsAHome(title_, i) && (IsOutsider(host) || is_stranger || host.Is(kParent));
      const bool is_with = title_.At(i - 1).Is(kWith) && !children_.empty();
      const bool has_the_week =
          host.is_possessive && title_.At(i + 1).Is(kCustody) && !children_.empty();
      const bool is_their_turn =
          has_the_week ||
          (IsAParent(host) && (title_.At(i + 1).Is(kCustody) ||
                               title_.At(i - 1).Is({kCustody, kWith}) || !children_.empty()));
      const bool has_them =
          title_.At(i + 1).Is(kMinding) && (!children_.empty() || title_.At(i + 1).key != "here");
      if (!is_home &&
          !((IsOutsider(host) || is_stranger) && (is_with || is_their_turn || has_them)))
        continue;
      if (title_.Has({kNotAway, kUnable}) && children_.empty()) return false;

      const bool stays = IsAParent(host) || title_.Has(kStay) ||
                         (days_ > 1 && (is_home || is_with || has_the_week));
      Conclude(stays ? Sense::kAway : Sense::kCare, GoingTo(host, is_home, stays));
      entry_.taker = entry_.fetcher =
          IsOutsider(host) && !host.person.empty() ? host.person : host.text;
      return true;
    }
    return false;
  }

  // "Jen away" and "No Ashley this week" rule a helper out.
  bool ReadHelper() {
    const auto helper = std::ranges::find_if(
        title_.terms, [this](const Term& term) { return Contains(roster_.helpers, term.person); });
    if (helper == title_.terms.end() || !entry_.named.empty()) return false;
    const bool is_gone = title_.Has({kUnable, kPlace, kOffWork, kNo}) ||
                         (title_.Has(kAway) && title_.First(kAway)->key != "visiting");
    if (is_gone && !title_.Has({kNotAway, kHomeward})) Conclude(Sense::kAway, {helper->person});
    return !title_.Has(kFamily);
  }

  // "In Dublin", "to Leeds".
  bool NamesAPlace() const {
    for (std::ptrdiff_t i = 0; i < std::ssize(title_.terms); ++i) {
      const Term& term = title_.terms[i];
      const bool is_led_to = Contains({"in", "to"}, title_.At(i - 1).key) ||
                             title_.At(i - 1).text == "à" ||
                             term.gap.find("→") != std::string::npos;
      if (term.Is(kPlace) || (is_led_to && term.IsUnknown() && term.IsCapitalised())) return true;
    }
    // Whoever is at one thing for days and nights on end is staying there.
    const std::string& location = entry_.event.location;
    if (days_ < 2 || location.empty() || reader_.TitleOf(location)->Has(kAtHome)) return false;
    return !entry_.event.all_day || reader_.TitleOf(location)->Has(kAway);
  }

  // "Mike Tulsa": a name, and a place that Kept does not know.
  bool MayNameAPlace() const {
    const auto words =
        std::ranges::count_if(title_.terms, [](const Term& term) { return term.person.empty(); });
    const auto proper = std::ranges::count_if(
        title_.terms, [](const Term& term) { return term.IsUnknown() && term.IsCapitalised(); });
    return days_ > 1 && !entry_.named.empty() && proper > 0 && words <= (days_ > 2 ? 3 : proper) &&
           proper <= 2;
  }

  void ReadChildren() {
    if (title_.Has({kNotAway, kDoubt})) return;
    const bool is_by_day = title_.Has(kDayCare) ||
                           (title_.Has(kCamp) && (title_.Has({kPastime, kBreak}) || days_ == 1));
    if (is_by_day && !title_.Has(kStay)) {
      entry_.taker = entry_.fetcher = title_.First({kDayCare, kCamp})->text;
      return Conclude(Sense::kCare, children_);
    }
    if (days_ > 1 && (title_.Has({kStay, kCamp, kAway}) || NamesAPlace()))
      return Conclude(Sense::kAway, children_);
    entry_.is_unsure = MayNameAPlace();
  }

  void ReadAdults() {
    if (title_.Has(kWorksAtHome)) return Conclude(Sense::kAtHome, adults_);
    const bool is_elsewhere =
        NamesAPlace() || title_.Has({kFlight, kStay}) ||
        (days_ > 1 && title_.Has({kWorkEvent, kCamp})) ||
        (title_.Has(kAway) && (!title_.Has(kHoliday) || OwnerOf(reader_, entry_).empty()));
    if (is_elsewhere && !title_.Has(kNotAway)) {
      entry_.is_unsure = title_.Has(kDoubt) ||
                         std::ranges::any_of(title_.terms, &Term::is_doubted) ||
                         entry_.event.is_tentative;
      return Conclude(entry_.is_unsure ? Sense::kNothing : Sense::kAway,
                      title_.Has(kFamily) && adults_.size() > 1 ? Everyone() : subjects_);
    }
    if (title_.Has({kOffWork, kHoliday})) return Conclude(Sense::kOffWork, adults_);
    if (title_.Has(kNotAway)) return;
    for (const Shift& shift : kShifts) {
      if (!title_.Has(shift.words) || entry_.event.is_free) continue;
      if (entry_.event.all_day) KeepHours(shift.from_hour * 60, shift.to_hour * 60);
      return Conclude(Sense::kBusy, adults_);
    }
    entry_.is_unsure = MayNameAPlace();
    if (entry_.is_unsure) Conclude(Sense::kAway, adults_);
  }

  void ReadFamily() {
    if (title_.Has(kDayCare) || (title_.Has(kCamp) && title_.Has({kPastime, kBreak}))) {
      if (title_.Has({kNotAway, kDoubt})) return;
      entry_.taker = entry_.fetcher = title_.First({kDayCare, kCamp})->text;
      return Conclude(Sense::kCare, ChildrenMeant(reader_, entry_, roster_.young));
    }
    if (days_ < 2 || IsOfAStranger() || title_.Has({kNotAway, kDoubt, kRelative}) ||
        !(title_.Has(kAway) || NamesAPlace()))
      return;
    entry_.is_unsure = !title_.Has(kFamily);
    if (title_.Has({kFamily, kAway})) Conclude(Sense::kAway, Everyone());
  }

  Texts Everyone() const {
    Texts all = roster_.adults;
    all.insert(all.end(), roster_.children.begin(), roster_.children.end());
    return all;
  }

  const Reader& reader_;
  const Roster& roster_;
  Entry& entry_;
  const Title& title_;
  const int days_ = (entry_.end - entry_.start + kMinutesPerDay / 2) / kMinutesPerDay +
                    (entry_.event.all_day ? 0 : 1);
  const Texts subjects_ = Subjects();
  const Texts children_ = Among(subjects_, roster_.children);
  const Texts adults_ = Among(subjects_, roster_.adults);
};

}  // namespace

void ReadBackdrop(const Reader& reader, Entry& entry) { Backdrop(reader, entry).Read(); }

}  // namespace kept::week
