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
      routine.StaysIn() ? Leavings()
                        : Leavings{{*routine.name, *routine.deadline, *routine.people}});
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
  if (later.MinutesLeftAt(*earlier.start) > later.Length()) later.start = earlier.start;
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
  if (!later.StaysIn()) later.departures = leavings;
  try {
    return Checked(FromJson<Routine>(ToJson(later)));
  } catch (const Error&) {
    return std::nullopt;
  }
}

Routine Shifted(Routine routine, int minutes) {
  const auto shift = [minutes](std::string& time) {
    time = FormatTimeOfDay((TimeOf(time) + minutes) % kMinutesPerDay);
  };
  shift(*routine.start);
  shift(*routine.deadline);
  if (!*routine.departures) return routine;
  for (Leaving& leaving : **routine.departures) shift(*leaving.at);
  return routine;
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
      if (found->is_child) children_.push_back(name);
      is_school_shut_ |= found->has_no_school && is_for_school;
      if (is_home ||
          (found->gone_from <= deadline - routine_.Length() && deadline <= found->gone_until)) {
        absent_.push_back(name);
      } else if (const int late =
                     found->starts_late && is_for_school ? LatenessOf(name, *found) : 0;
                 late > 0) {
        late_.push_back(name);
        shift_ = std::min(shift_, late);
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
      return Add(Shifted(routine_, shift_), absent_, made);
    // The others go as usual, and these have a morning of their own.
    Add(routine_, out, made);
    Routine theirs = routine_;
    Texts others = *routine_.people;
    std::erase_if(others, [this](const std::string& name) { return Contains(late_, name); });
    Recasting(others).Apply(theirs);
    if (*theirs.departures && !theirs.departures->value().empty())
      theirs.deadline = *std::ranges::min(**theirs.departures, {}, [&](const Leaving& leaving) {
                           return theirs.MinutesLeftAt(*leaving.at);
                         }).at;
    theirs.name = Shorten(*theirs.name, 60) + ", late start";
    if (!theirs.tasks->empty()) Add(Shifted(theirs, shift_), {}, made);
  }

 private:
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

  // A departure that takes children does not go without them.
  void Add(Routine routine, const Texts& absent, std::vector<Day>& made) const {
    if (*routine.departures) {
      std::erase_if(**routine.departures, [&](const Leaving& leaving) {
        return HasAny(*leaving.who, children_) &&
               std::ranges::none_of(*leaving.who, [&](const std::string& name) {
                 return Contains(children_, name) && !Contains(absent, name);
               });
      });
    }
    if (AreAllAmong(*routine.people, absent)) return;
    made.push_back(Day::Fresh(routine, date_, zone_));
    made.back().state.absent = absent;
  }

  const Routine routine_;
  const Date date_;
  const TimeZone zone_;
  Texts children_;
  Texts absent_;
  Texts late_;
  int shift_ = kMinutesPerDay;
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
    if (takers.empty()) continue;
    const std::string taker =
        std::ranges::min(takers, {}, [&](const std::string& name) { return load[name]; });
    load[taker] += *task.minutes;
    jobs.push_back({*task.id, task.Title(), doer, taker});
  }
  return jobs;
}

}  // namespace kept::departure
