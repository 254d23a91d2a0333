#include "departure/engine/day/turnout.h"

#include "departure/engine/day/casting.h"
#include "language/times.h"
#include "language/words.h"

namespace kept::departure {
namespace {

constexpr int kNoon = 12 * 60;
// Between leaving and school's opening, where a late start gives only the new time.
constexpr int kWayToSchool = 20;
constexpr int kUsualLateStart = 90;

int TimeOf(const std::string& stored) { return ParseTimeOfDay(stored, ""); }

Leavings LeavingsOf(const Routine& routine) {
  return routine.departures->value_or(
      Leavings{{*routine.name, *routine.deadline, *routine.people}});
}

// Whoever is only in the routine that starts second does not begin before it.
void HoldBack(Routine& second, const Routine& first) {
  for (const std::string& person : *second.people) {
    if (!Contains(*first.people, person) && *first.start != *second.start)
      second.blocks->push_back({person, *first.start, *second.start});
  }
}

// Nothing if the two together are more than can be planned. `later` ends no earlier.
std::optional<Routine> Joined(Routine earlier, Routine later) {
  Leavings leavings = LeavingsOf(earlier);
  for (Leaving leaving : LeavingsOf(later)) {
    if (std::ranges::any_of(leavings,
                            [&](const Leaving& other) { return *other.name == *leaving.name; }))
      leaving.name = *later.name;
    leavings.push_back(std::move(leaving));
  }
  const bool earlier_starts_first = later.MinutesLeftAt(*earlier.start) > later.Length();
  HoldBack(earlier_starts_first ? later : earlier, earlier_starts_first ? earlier : later);
  if (earlier_starts_first) later.start = earlier.start;
  std::ranges::copy_if(*earlier.people, std::back_inserter(*later.people),
                       [&](const std::string& name) { return !Contains(*later.people, name); });
  std::ranges::copy_if(*earlier.things, std::back_inserter(*later.things),
                       [&](const std::string& name) { return !Contains(*later.things, name); });
  const Morning own = MorningOn(later, kAnyDate, {});
  const auto keep_apart = [&](std::string& id) {
    id += own.IndexOf(id) < 0 ? "" : " " + *earlier.name;
  };
  for (RoutineTask& task : *earlier.tasks) {
    keep_apart(*task.id);
    std::ranges::for_each(*task.after, keep_apart);
    later.tasks->push_back(std::move(task));
  }
  std::ranges::move(*earlier.blocks, std::back_inserter(*later.blocks));
  later.name = Shorten(*earlier.name + " and " + *later.name, 76);
  later.departures = leavings;
  // Each keeps its own end, as a departure, even where nobody leaves.
  const std::optional<bool> stays_in = std::exchange(*later.stays_in, std::nullopt);
  try {
    Routine both = Checked(FromJson<Routine>(ToJson(later)));
    both.stays_in = stays_in;
    return both;
  } catch (const Error&) {
    return std::nullopt;
  }
}

class Fitter {
 public:
  Fitter(Routine routine, Date date, const TimeZone& zone, const std::vector<Whereabouts>& people)
      : routine_(std::move(routine)), date_(date), zone_(zone) {
    const Minute deadline = zone.At(date, TimeOf(*routine_.deadline));
    const bool is_for_school = !routine_.StaysIn() && TimeOf(*routine_.deadline) < kNoon;
    for (const std::string& name : *routine_.people) {
      const auto found = std::ranges::find(
          people, FoldCase(name), [](const Whereabouts& one) { return FoldCase(one.name); });
      if (found == people.end()) continue;
      const bool is_home =
          (found->is_sick && !routine_.StaysIn()) || (found->has_no_school && is_for_school);
      (found->is_child ? children_ : adults_).push_back(name);
      is_school_shut_ |= found->has_no_school && is_for_school;
      if (is_home ||
          (found->gone_from <= deadline - routine_.Length() && deadline <= found->gone_until)) {
        absent_.push_back(name);
      } else if (const int late =
                     found->starts_late && is_for_school ? LatenessOf(name, *found) : 0;
                 late > 0) {
        late_.push_back(name);
        lateness_[name] = late;
      }
    }
  }

  void AddTo(std::vector<Day>& made) const {
    const bool has_no_child = !children_.empty() && AreAllAmong(children_, absent_);
    if (has_no_child && (is_school_shut_ || routine_.StaysIn())) return;
    if (late_.empty()) return Add(routine_, absent_, made);
    Texts out = absent_;
    out.insert(out.end(), late_.begin(), late_.end());
    const auto keeps_its_time = [&](const Leaving& leaving) {
      return !HasAny(*leaving.who, children_) && !AreAllAmong(*leaving.who, out);
    };
    if (AreAllAmong(children_, out) && std::ranges::none_of(LeavingsOf(routine_), keeps_its_time))
      return Add(Shifted(routine_), absent_, made);
    // The others go as usual, and these have a morning of their own.
    Add(routine_, out, made);
    Routine theirs = routine_;
    Texts others = *routine_.people;
    std::erase_if(others, [this](const std::string& name) { return Contains(late_, name); });
    Recasting(others).Apply(theirs);
    KeepDrivers(theirs);
    if (*theirs.departures && !theirs.departures->value().empty())
      theirs.deadline = *std::ranges::min(**theirs.departures, {}, [&](const Leaving& leaving) {
                           return theirs.MinutesLeftAt(*leaving.at);
                         }).at;
    theirs.name = Shorten(*theirs.name, 60) + ", late start";
    if (!theirs.tasks->empty()) Add(Shifted(theirs), Among(*theirs.people, absent_), made);
  }

 private:
  static Texts Among(Texts some, const Texts& others) {
    std::erase_if(some, [&](const std::string& name) { return !Contains(others, name); });
    return some;
  }

  static bool AreAllAmong(const Texts& some, const Texts& others) {
    return std::ranges::all_of(some,
                               [&](const std::string& name) { return Contains(others, name); });
  }

  int LatenessOf(const std::string& name, const Whereabouts& day) const {
    if (day.late_minutes || !day.opens_at) return day.late_minutes.value_or(kUsualLateStart);
    int leaves = TimeOf(*routine_.deadline);
    for (const Leaving& leaving : LeavingsOf(routine_))
      leaves = Contains(*leaving.who, name) ? TimeOf(*leaving.at) : leaves;
    return *day.opens_at - kWayToSchool - leaves;
  }

  // The least lateness among these or, if none is late, among all who are.
  int ShiftOf(const Texts& people) const {
    const Texts late = Among(people, late_);
    return lateness_.at(
        std::ranges::min(late.empty() ? late_ : late, {},
                         [this](const std::string& name) { return lateness_.at(name); }));
  }

  // Each departure moves with its own children.
  Routine Shifted(Routine routine) const {
    const int start = TimeOf(*routine.start) + ShiftOf(late_);
    int deadline = TimeOf(*routine.deadline) + ShiftOf(late_);
    Leavings none;
    for (Leaving& leaving : *routine.departures ? **routine.departures : none) {
      if (TimeOf(*leaving.at) > TimeOf(*routine.deadline)) continue;
      const int at = std::min(TimeOf(*leaving.at) + ShiftOf(*leaving.who), start + kHorizon);
      deadline = std::max(deadline, at);
      leaving.at = FormatTimeOfDay(at);
    }
    routine.start = FormatTimeOfDay(start % kMinutesPerDay);
    routine.deadline = FormatTimeOfDay(deadline);
    return routine;
  }

  // Whoever takes the late children goes with them, having done their own tasks at the usual time.
  void KeepDrivers(Routine& theirs) const {
    if (!*theirs.departures) return;
    for (Leaving& leaving : **theirs.departures) {
      const auto usual = std::ranges::find(**routine_.departures, *leaving.name,
                                           [](const Leaving& one) { return *one.name; });
      for (const std::string& adult : Among(*usual->who, adults_)) {
        leaving.who->push_back(adult);
        if (!Contains(*theirs.people, adult)) theirs.people->push_back(adult);
      }
    }
  }

  // A departure that takes children does not go without them, nor they without an adult.
  void Crew(Routine& routine, const Texts& absent) const {
    Texts spare = Among(*routine.people, adults_);
    std::erase_if(spare, [&](const std::string& adult) {
      return Contains(absent, adult) ||
             std::ranges::any_of(**routine.departures, [&](const Leaving& leaving) {
               return Contains(*leaving.who, adult);
             });
    });
    for (Leaving& leaving : **routine.departures) {
      const Texts children = Among(*leaving.who, children_);
      const Texts drivers = Among(*leaving.who, adults_);
      if (children.empty()) continue;
      if (AreAllAmong(children, absent)) {
        leaving.who->clear();
      } else if (!drivers.empty() && AreAllAmong(drivers, absent) && !spare.empty()) {
        leaving.who->push_back(spare.front());
      }
    }
    const auto is_off = [&](const Leaving& leaving) { return AreAllAmong(*leaving.who, absent); };
    if (routine.NamesItsLastDeparture() && std::ranges::all_of(**routine.departures, is_off))
      routine.stays_in = true;
  }

  void Add(Routine routine, const Texts& absent, std::vector<Day>& made) const {
    if (*routine.departures) Crew(routine, absent);
    if (AreAllAmong(*routine.people, absent)) return;
    made.push_back(Day::Fresh(routine, date_, zone_));
    made.back().state.absent = absent;
  }

  const Routine routine_;
  const Date date_;
  const TimeZone zone_;
  Texts children_;
  Texts adults_;
  Texts absent_;
  Texts late_;
  std::map<std::string, int> lateness_;
  bool is_school_shut_ = false;
};

// Someone's own wash or breakfast is nobody else's to do.
bool IsForTheOthers(const Day& day, const Morning& usual, const RoutineTask& task) {
  const auto is_here = [&](const RoutineTask& one) {
    return !day.IsOut(usual.OwnerOf(one).value_or(""));
  };
  const Words label(task.Title());
  const bool sounds_so =
      label.HasAny({"make", "pack", "feed", "walk", "cook", "prepare", "clear", "load", "unload",
                    "empty", "help", "wake", "water", "lunches", "bins", "story"}) &&
      !label.HasAny({"bag", "backpack", "bed", "up"});
  return !task.others->empty() || is_here(task) || sounds_so ||
         std::ranges::any_of(*day.routine.tasks, [&](const RoutineTask& later) {
           return Contains(*later.after, *task.id) && is_here(later) &&
                  !label.HasAny({"shower", "wash", "bath", "dressed", "teeth"}) &&
                  FoldCase(task.Title()) != "breakfast";
         });
}

}  // namespace

std::vector<Day> DaysOn(const std::vector<Routine>& routines, Date date, const TimeZone& zone,
                        const std::vector<Whereabouts>& people) {
  std::vector<Routine> planned;
  for (const Routine& routine : routines) {
    const bool overlaps = !planned.empty() && planned.back().StaysIn() == routine.StaysIn() &&
                          Overlap(planned.back(), routine);
    if (auto both = overlaps ? Joined(planned.back(), routine) : std::nullopt) {
      planned.back() = std::move(*both);
    } else {
      planned.push_back(routine);
    }
  }
  std::vector<Day> made;
  for (Routine& routine : planned) Fitter(std::move(routine), date, zone, people).AddTo(made);
  std::ranges::stable_sort(made, {}, [](const Day& day) { return day.state.deadline; });
  return made;
}

std::vector<LeftJob> JobsLeft(const Day& day, const Texts& adults) {
  const Morning usual = MorningOn(day.routine, day.date, day.zone);
  std::map<std::string, int> load;
  for (const MorningTask& task : day.ToMorning().tasks)
    load[usual.DoerOf(task)] += task.TakesTime() ? *task.minutes : 0;
  std::vector<LeftJob> jobs;
  for (const RoutineTask& task : *day.routine.tasks) {
    const TaskToday today = day.state.Get(*task.id);
    const std::string doer = today.edit.person->value_or(usual.DoerOf(task));
    const bool is_left = day.IsOut(doer) && today.standing != Standing::kDone &&
                         today.standing != Standing::kAssumedDone && *today.edit.skip != true;
    if (!is_left || !IsForTheOthers(day, usual, task)) continue;
    Texts takers = *task.others;
    std::erase_if(takers, [&](const std::string& name) { return day.IsOut(name); });
    if (takers.empty())
      std::ranges::copy_if(usual.people, std::back_inserter(takers), [&](const std::string& name) {
        return !day.IsOut(name) && std::ranges::count(adults, FoldCase(name), FoldCase) > 0;
      });
    const std::string taker =
        takers.empty()
            ? ""
            : std::ranges::min(takers, {}, [&](const std::string& name) { return load[name]; });
    load[taker] += *task.minutes;
    jobs.push_back({*task.id, task.Title(), doer, taker});
  }
  return jobs;
}

}  // namespace kept::departure
