// Who is on each run, who could be, and whose turn it is.
#include "week/engine/stages.h"

namespace kept::week {
namespace {

// Runs further apart than this never collide.
constexpr int kCollisionReach = 12 * 60;

bool IsRoutine(const Run& run) {
  return run.entry == nullptr ? !run.outing.empty()
                              : run.entry->Repeats() && (run.IsAnEvent() || run.IsToAnActivity());
}

class Staffer {
 public:
  Staffer(const Materials& materials, const Diaries& diaries, Picture& picture)
      : materials_(materials), diaries_(diaries), picture_(picture), reader_(*picture.reader) {}

  void Staff() {
    for (Run& run : picture_.runs) {
      if (const auto facts = materials_.covers.find(run.id); facts != materials_.covers.end())
        run.cover = CoverOf(facts->second, run.terms());
      for (const std::string& adult : reader_.roster.adults)
        run.adults.push_back(ChanceOf(adult, run));
      Settle(run);
      // Stepping in for someone who is held up means setting off now.
      for (Chance& chance : run.adults) {
        const bool steps_in =
            run.is_delayed && chance.hindrance == Hindrance::kNone && chance.who != run.on;
        if (steps_in &&
            materials_.now + reader_.givens.roads.Travel("?", run.place, chance.who) > run.due)
          chance.hindrance = Hindrance::kTooFar;
      }
      ++load_[run.on];
    }
    for (Run& run : picture_.runs) {
      const std::vector<Run*> rivals = RivalsOf(run);
      Share(run, rivals);
      if (!run.on.empty()) ShareAsIfOpen(run, rivals);
      Excuse(run);
      Suggest(run, rivals);
    }
  }

 private:
  bool IsRuledOut(const std::string& who, const Run& run) const {
    return Contains(run.cover.refused, who) ||
           (run.entry != nullptr && Contains(run.entry->unable, who));
  }

  Chance ChanceOf(const std::string& adult, Run& run) const {
    if (IsRuledOut(adult, run)) return {adult, Hindrance::kSaidNo};
    const bool travels = run.kind != RunKind::kCare && run.outing.empty();
    Chance chance = diaries_.ChanceAt(adult, run, run.due,
                                      std::max(run.until, run.due + (travels ? 0 : 1)), travels);
    const int trip = reader_.givens.roads.Travel("?", run.place, adult);
    for (const Hold& hold : reader_.givens.holds) {
      if (hold.who != adult || run.due < hold.from || run.due >= hold.until + trip) continue;
      run.is_delayed = true;
      if (chance.IsFree())
        chance.hindrance = hold.is_for_good ? Hindrance::kCannotMake : Hindrance::kDelayed;
    }
    return chance;
  }

  bool IsOut(const std::string& helper, const Run& run) const {
    return IsRuledOut(helper, run) ||
           picture_.DayOf(helper, reader_.zone.DateOf(run.due)).IsGoneAt(run.due, run.due + 1);
  }

  // An adult who said yes knew of their calendar, and one who was assigned was shown it.
  static void Excuse(Run& run) {
    const Ask* ask = run.cover.Current(run.cover.on);
    for (Chance& chance : run.adults) {
      if (ask != nullptr && chance.who == ask->person &&
          (ask->is_assignment ? Contains(ask->despite, chance.Key())
                              : chance.hindrance == Hindrance::kBusy))
        chance = {chance.who};
    }
  }

  void Settle(Run& run) const {
    const Cover& cover = run.cover;
    if (!cover.on.empty()) {
      const Ask& ask = *cover.Current(cover.on);
      run.on = cover.on;
      run.status = ask.is_assignment ? RunStatus::kAssigned : RunStatus::kAgreed;
      run.is_helper_away =
          run.ChanceOf(run.on) == nullptr && !Contains(cover.followed_up, AwayKeyOf(run.on)) &&
          picture_.DayOf(run.on, reader_.zone.DateOf(run.due)).IsGoneAt(run.due, run.due + 1);
      Excuse(run);
    } else if (!run.named.empty() &&
               !(run.ChanceOf(run.named) != nullptr ? IsRuledOut(run.named, run)
                                                    : IsOut(run.named, run))) {
      run.on = run.named;
      run.status = RunStatus::kNamed;
    } else if (cover.IsAwaited()) {
      run.status = RunStatus::kAsked;
    }
    if (!cover.collected_by.empty()) run.status = RunStatus::kCollected;
  }

  std::vector<Run*> RivalsOf(const Run& run) const {
    std::vector<Run*> rivals;
    for (auto other =
             std::ranges::lower_bound(picture_.runs, run.due - kCollisionReach, {}, &Run::due);
         other != picture_.runs.end() && other->due < run.due + kCollisionReach; ++other) {
      if (&*other != &run && Collide(reader_.givens.roads, run, *other)) rivals.push_back(&*other);
    }
    return rivals;
  }

  // The adults who might be the one; nobody if a helper has it.
  static Texts Able(const Run& run) {
    Texts able;
    for (const Chance& chance : run.adults) {
      if (chance.IsFree() && (run.on.empty() || run.on == chance.who) &&
          run.status != RunStatus::kCollected)
        able.push_back(chance.who);
    }
    return able;
  }

  // Whoever is on it was shown that the rival leaves them short, and took it all the same.
  static bool IsTakenDespite(const Run& run, const Run& rival) {
    const Ask* ask = run.cover.Current(run.cover.on);
    const auto was_shown = [&](Hindrance hindrance) {
      return Contains(ask->despite, Chance{run.on, hindrance, rival.entry}.Key());
    };
    return ask != nullptr && (was_shown(Hindrance::kNoCar) || was_shown(Hindrance::kOtherRun));
  }

  // Which of two runs gets the adult or the car.
  static bool ComesFirst(const Run& one, const Run& other) {
    return std::tuple(one.on.empty(), IsTakenDespite(one, other), &one) <
           std::tuple(other.on.empty(), IsTakenDespite(other, one), &other);
  }

  // Runs at one time take an adult and a car each. The later or the open one goes short.
  void Share(Run& run, const std::vector<Run*>& rivals) const {
    Texts drivers = Able(run);
    std::vector<const Run*> at_once;
    const bool is_everyone_free = std::ranges::all_of(run.adults, &Chance::IsFree);
    for (const Run* rival : rivals) {
      // What collides every week, with everyone there, the family has a way to do.
      if (drivers.empty() || !ComesFirst(*rival, run) || Able(*rival).empty() ||
          (IsRoutine(run) && IsRoutine(*rival) && is_everyone_free))
        continue;
      if (!std::ranges::all_of(at_once, [&](const Run* other) {
            return Collide(reader_.givens.roads, *rival, *other);
          }))
        continue;
      at_once.push_back(rival);
      for (const std::string& adult : Able(*rival)) AddOnce(drivers, adult);
      const bool lacks_a_car = materials_.cars > 0 && std::ssize(at_once) >= materials_.cars &&
                               !(IsRoutine(run) && IsRoutine(*rival));
      if (drivers.size() > at_once.size() && !lacks_a_car) continue;
      for (Chance& chance : run.adults) {
        const bool is_taken = Contains(drivers, chance.who) && drivers.size() <= at_once.size();
        if (chance.IsFree() && (is_taken || lacks_a_car))
          chance = {chance.who, is_taken ? Hindrance::kOtherRun : Hindrance::kNoCar, rival->entry};
      }
      return;
    }
  }

  // What the other adults would meet if it were handed to them.
  void ShareAsIfOpen(Run& run, std::vector<Run*> rivals) const {
    std::erase_if(rivals, [](const Run* rival) { return rival->on.empty(); });
    if (rivals.empty()) return;
    Run open = run;
    open.on.clear();
    Share(open, rivals);
    for (Chance& chance : run.adults) {
      if (chance.who != run.on) chance = *open.ChanceOf(chance.who);
    }
  }

  // Free adults come before helpers, and among each whoever has least to do.
  void Suggest(Run& run, const std::vector<Run*>& rivals) {
    Texts taken;
    for (const Run* rival : rivals)
      taken.push_back(!rival->on.empty() || rival->could.empty() ? rival->on
                                                                 : rival->could.front());
    for (const Chance& chance : run.adults) {
      if (chance.hindrance == Hindrance::kNone && chance.who != run.on)
        run.could.push_back(chance.who);
    }
    for (const std::string& helper : materials_.backups) {
      const Ask* asked = run.cover.Current(helper);
      if (!IsOut(helper, run) && !reader_.roster.IsAdult(helper) && helper != run.on &&
          (asked == nullptr || !run.cover.Awaits(*asked)))
        run.could.push_back(helper);
    }
    // Whoever takes a child somewhere may as well bring them back.
    const std::string& took = run.entry != nullptr ? takers_[run.entry] : run.on;
    std::vector<std::pair<std::tuple<bool, bool, bool, int>, std::string>> ranked;
    for (std::string& who : run.could)
      ranked.emplace_back(
          std::tuple(Contains(taken, who), !reader_.roster.IsAdult(who), who != took, load_[who]),
          std::move(who));
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    std::ranges::transform(ranked, run.could.begin(),
                           [](auto& each) { return std::move(each.second); });
    if (run.status != RunStatus::kOpen || run.could.empty() || run.due < materials_.now) return;
    ++load_[run.could.front()];
    if (run.IsToAnActivity()) takers_[run.entry] = run.could.front();
  }

  const Materials& materials_;
  const Diaries& diaries_;
  Picture& picture_;
  const Reader& reader_;
  std::unordered_map<std::string, int> load_;
  std::map<const Entry*, std::string> takers_;
};

}  // namespace

bool Collide(const Roads& roads, const Run& a, const Run& b) {
  if (a.kind == RunKind::kCare || b.kind == RunKind::kCare ||
      (a.entry == b.entry && a.entry != nullptr))
    return false;
  const auto stays_until = [](const Run& run) {
    return run.IsToAnActivity() ? run.until : run.due;
  };
  const int apart = std::max(a.due - stays_until(b), b.due - stays_until(a));
  const bool are_of_school = !a.IsToAnActivity() && !b.IsToAnActivity();
  if (apart >= 3 * 60 || (a.place == b.place && (!a.place.empty() || are_of_school))) return false;
  const int trip = a.place == b.place ? roads.usual_minutes : roads.Travel(a.place, b.place, "");
  return apart < trip && std::ranges::find_first_of(a.children, b.children) == a.children.end();
}

void Staff(const Materials& materials, const Diaries& diaries, Picture& picture) {
  Staffer(materials, diaries, picture).Staff();
}

}  // namespace kept::week
