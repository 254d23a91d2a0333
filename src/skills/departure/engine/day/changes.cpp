#include "departure/engine/day/changes.h"

#include "core/error.h"
#include "core/text.h"
#include "language/words.h"

namespace kept::departure {
namespace {

// From the evening before, but not from just after the last morning: that tap is a stray one.
constexpr int kReportsOpenMinutes = 15 * 60;

// A task that was due to start this soon after its person's last report is taken to have.
constexpr int kFollowsOnMinutes = 2;

// A time to leave that is later than this is no late start, but a slip of the pen.
constexpr int kLongestLateStart = 4 * 60;

bool UseTheSame(const MorningTask& a, const MorningTask& b) { return HasAny(*a.uses, *b.uses); }

class Changer {
 public:
  Changer(Day& day, Minute now)
      : day_(day), state_(day.state), now_(now), morning_(day.ToMorning()) {}

  std::vector<Changed> Apply(const Changes& changes) {
    RequireBegun(changes);
    if (*changes.now) NoteTime(Change::kNow, now_);
    if (*changes.start) MoveStart(**changes.start);
    if (*changes.deadline) MoveDeadline(**changes.deadline);
    ForEach(*changes.departures, "departures", &Changer::MoveDeparture);
    ForEach(*changes.edits, "edits", &Changer::EditTask);
    morning_ = day_.ToMorning();
    ForEach(*changes.not_done, "not_done", &Changer::Reopen);
    alone_ = changes.done->size() == 1;
    ForEach(*changes.done, "done", &Changer::Finish);
    ForEach(*changes.on_time, "on_time", &Changer::FinishOnTime);
    ForEach(*changes.started, "started", &Changer::Begin);
    ForEach(*changes.running, "running", &Changer::RunUntil);
    ForEach(*changes.unblock, "unblock", &Changer::Unblock);
    ForEach(*changes.blocks, "blocks", &Changer::AddBlock);
    ForEach(*changes.gone, "gone", &Changer::Leave);
    if (*changes.left) {
      state_.left = true;
      made_.push_back({Change::kLeft});
    }
    if (made_.empty())
      throw Error::In("changes", "missing", "is empty.")
          .Hint("Give at least one, such as done.")
          .Worded("Nothing was changed.");
    return made_;
  }

 private:
  void NoteTime(Change what, Minute time) {
    made_.push_back({.what = what, .to = day_.zone.Format(time)});
  }

  template <class Item>
  void ForEach(const std::vector<Item>& items, const char* field,
               void (Changer::*change)(const Item&, const std::string& place)) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      (this->*change)(items[i], fmt::format("changes.{}[{}]", field, i));
    }
  }

  void RequireBegun(const Changes& changes) const {
    const bool is_live = !changes.started->empty() || *changes.left || !changes.gone->empty() ||
                         !changes.on_time->empty() || !changes.running->empty();
    const bool is_progress = is_live || !changes.done->empty();
    if (is_progress && state_.deadline - now_ > (is_live ? kHorizon : kReportsOpenMinutes)) {
      throw Error(Fault::kConflict,
                  "The next morning is {}'s, and it has not begun. Nothing was changed.",
                  DayName(day_.date))
          .Plain();
    }
  }

  // By its id or, failing that, by an id or label that only one task has, in any case.
  const MorningTask& TaskNamed(const std::string& name, const std::string& place) const {
    if (morning_.IndexOf(name) >= 0) return morning_.Task(name);
    const std::string wanted = FoldCase(Trim(name));
    Texts all;
    Texts matches;
    for (const MorningTask& task : morning_.tasks) {
      all.push_back(*task.id);
      if (FoldCase(*task.id) == wanted || FoldCase(*task.label) == wanted)
        matches.push_back(*task.id);
    }
    // "Leo get dressed", or "Leo's teeth".
    for (const MorningTask& task : matches.empty() ? morning_.tasks : std::vector<MorningTask>()) {
      const Words whole(fmt::format("{} s for {}", fmt::join(*task.uses, " "), task.Title()));
      const Texts said = Split(Words(name).text(), ' ');
      const auto is_its = [&](const std::string& word) { return whole.Has(word); };
      const auto is_of_its_label = [&](const std::string& word) {
        return word.size() > 3 && Words(task.Title()).Has(word);
      };
      if ((Words(name).Has(task.Title()) || std::ranges::any_of(said, is_of_its_label)) &&
          std::ranges::all_of(said, is_its))
        matches.push_back(*task.id);
    }
    if (matches.size() == 1) return morning_.Task(matches.front());
    throw Error::In(place, "unknown_name", R"(names {} task, "{}".)",
                    matches.empty() ? "an unknown" : "more than one", Shorten(name, kMaxLabel))
        .Hint(fmt::format("Give one of: {}.", fmt::join(matches.empty() ? all : matches, ", ")));
  }

  static const std::string& Among(const Texts& known, const std::string& name,
                                  const std::string& place) {
    auto found = std::ranges::find(known, name);
    if (found == known.end()) found = std::ranges::find(known, FoldCase(Trim(name)), FoldCase);
    if (found != known.end()) return *found;
    throw Error::In(place, "unknown_name", R"(names an unknown resource, "{}".)",
                    Shorten(name, kMaxLabel))
        .Hint(fmt::format("Give one of: {}.", fmt::join(known, ", ")))
        .Worded(fmt::format("{} has no part in this morning.", Shorten(name, kMaxLabel)));
  }

  void MoveStart(const std::string& text) { BeginAt(*GivenNow(day_, text, "changes.start")); }

  void BeginAt(Minute start) {
    state_.start = start;
    // Whoever overslept has not been keeping to the plan.
    for (TaskToday& task : state_.tasks) {
      if (task.IsAssumed() && !task.began_was_reported) task.ClearProgress();
    }
    NoteTime(Change::kStart, state_.start);
  }

  void MoveDeadline(const std::string& text) {
    const Minute deadline =
        day_.zone.NearestTo(state_.deadline, ParseTimeOfDay(text, "changes.deadline"));
    const int later = deadline - state_.deadline;
    // It is a late start, and the whole morning moves with it.
    if (deadline - std::max(now_, state_.start) > kHorizon && later <= kLongestLateStart) {
      for (const Exit& exit : day_.Departures()) {
        if (exit.at > now_ && exit.at < state_.deadline) SetTimeOf(exit.name, exit.at + later);
      }
      BeginAt(std::max(state_.start + later, deadline - kHorizon));
    }
    const Minute from = std::max(now_, state_.start);
    if (deadline < now_ || std::abs(deadline - from) > kHorizon) {
      throw Error::In("changes.deadline", "out_of_range",
                      "must be within {} minutes after {}, and {} is not.", kHorizon,
                      day_.zone.Format(from), day_.zone.Format(deadline))
          .Worded("That time has passed, or is more than three hours off.")
          .Plain();
    }
    state_.deadline = deadline;
    state_.start = std::min(state_.start, deadline);
    NoteTime(Change::kDeadline, deadline);
  }

  void SetTimeOf(const std::string& departure, Minute at) {
    std::erase_if(*state_.moved, [&](const Exit& exit) { return exit.name == departure; });
    state_.moved->push_back({departure, at});
  }

  void MoveDeparture(const Leaving& leaving, const std::string& place) {
    const std::vector<Exit> exits = day_.Departures();
    const auto exit = std::ranges::find(exits, FoldCase(Trim(*leaving.name)),
                                        [](const Exit& one) { return FoldCase(one.name); });
    if (exit == exits.end())
      throw Error::In(place + ".name", "unknown_name", R"(names an unknown departure, "{}".)",
                      *leaving.name)
          .Hint("read_departure lists today's.");
    const auto usual = std::ranges::find(**day_.routine.departures, exit->name,
                                         [](const Leaving& one) { return *one.name; });
    if (*usual->at == *day_.routine.deadline) return MoveDeadline(*leaving.at);
    const Minute at = day_.zone.NearestTo(exit->at, ParseTimeOfDay(*leaving.at, place + ".at"));
    if (at < std::max(now_, state_.start) || at > state_.deadline)
      throw Error::In(place + ".at", "out_of_range",
                      "must be still to come, and between {} and {}.",
                      day_.zone.Format(state_.start), day_.zone.Format(state_.deadline))
          .Worded("That time has passed, or is after the last departure.")
          .Plain();
    SetTimeOf(exit->name, at);
    made_.push_back(
        {.what = Change::kDeparture, .resource = exit->name, .to = day_.zone.Format(at)});
  }

  const std::string& PersonNamed(const std::string& name, const std::string& place) const {
    const std::string& person = Among(*day_.routine.people, name, place);
    if (!Contains(*state_.absent, person)) return person;
    throw Error(Fault::kInvalid, "{} has no part in this morning today.", person)
        .Coded("absent")
        .At(place)
        .Plain();
  }

  // Whoever is in no departure stays at home, and keeps it open only with something still to do.
  bool HasEveryoneLeft() const {
    if (day_.HasLeft({.who = morning_.people})) return true;
    const auto has_left = [this](const Exit& exit) { return day_.HasLeft(exit); };
    return day_.routine.NamesItsLastDeparture() &&
           std::ranges::all_of(day_.Departures(), has_left) &&
           std::ranges::none_of(day_.ToMorning().tasks, &MorningTask::TakesTime);
  }

  void Leave(const std::string& name, const std::string& place) {
    const std::string& person = PersonNamed(name, place);
    if (!day_.IsOut(person)) state_.gone->push_back(person);
    state_.left = HasEveryoneLeft();
    state_.last_report = now_;
    made_.push_back({.what = Change::kGone, .resource = person});
  }

  void EditTask(const Edit& edit, const std::string& place) {
    const MorningTask& task = TaskNamed(*edit.task, place + ".task");
    if (!*edit.label && !*edit.minutes && !*edit.person && !*edit.skip)
      throw Error::In(place, "missing", "changes nothing.")
          .Hint("Give minutes, label, person or skip.");
    Edit made = edit;
    made.task = *task.id;
    if (*edit.person) made.person = PersonNamed(**edit.person, place + ".person");
    if (*made.person && day_.IsOut(**made.person))
      throw Error(Fault::kInvalid, "{} has left.", **made.person)
          .Coded("absent")
          .At(place + ".person")
          .Plain();
    Edit& today = state_.Of(*task.id).edit;
    if (*made.label) today.label = made.label;
    if (*made.minutes) today.minutes = made.minutes;
    if (*made.person) today.person = made.person;
    if (*made.skip) today.skip = made.skip;
    if (*edit.minutes) Prolong(task, **edit.minutes);
    made_.push_back({.what = Change::kEdited, .task = *task.id, .edit = made});
  }

  // A task that takes longer than was thought may not be over after all.
  void Prolong(const MorningTask& task, int minutes) {
    TaskToday& today = state_.Of(*task.id);
    if (today.standing != Standing::kAssumedDone || *today.began + minutes <= now_) return;
    today.standing = today.began_was_reported ? Standing::kStarted : Standing::kAssumedStarted;
    today.ended.reset();
    DoubtWhatFollowed(task, today.began);
  }

  // What was assumed to have followed the task cannot have, so it is planned afresh.
  void DoubtWhatFollowed(const MorningTask& task, std::optional<Minute> began) {
    for (const MorningTask& other : morning_.tasks) {
      const TaskToday later = state_.Get(*other.id);
      const bool followed = Contains(*other.after, *task.id) ||
                            (began && UseTheSame(task, other) && later.began > began);
      if (!later.IsAssumed() || !followed) continue;
      state_.Of(*other.id).ClearProgress();
      DoubtWhatFollowed(other, later.began);
    }
  }

  void Reopen(const std::string& name, const std::string& place) {
    const MorningTask& task = TaskNamed(name, place);
    state_.Of(*task.id).ClearProgress();
    DoubtWhatFollowed(task, std::nullopt);
    state_.last_report = now_;
    made_.push_back({Change::kNotDone, *task.id});
  }

  bool FollowedOnFromAReport(const MorningTask& task, Minute began) const {
    return std::ranges::any_of(state_.tasks, [&](const TaskToday& other) {
      return other.standing == Standing::kDone && *other.ended <= began &&
             began - *other.ended <= kFollowsOnMinutes &&
             UseTheSame(task, morning_.Task(*other.edit.task));
    });
  }

  void Finish(const std::string& name, const std::string& place) {
    const MorningTask& task = TaskNamed(name, place);
    made_.push_back({Change::kDone, *task.id});
    TaskToday today = state_.Get(*task.id);
    if (today.standing == Standing::kDone) return;
    const bool catching_up = today.ended && now_ - *today.ended > kOverrunMinutes;
    const bool timed = today.began && alone_ && !catching_up && !*today.edit.minutes &&
                       (today.began_was_reported || FollowedOnFromAReport(task, *today.began));
    if (timed && now_ > *today.began) today.took = now_ - *today.began;
    const bool overran = today.ended && *today.ended < now_ && !catching_up;
    state_.ran_over = overran && alone_ ? *task.id : "";
    state_.doubted = state_.ran_over->empty() ? std::vector<TaskToday>() : state_.tasks;
    today.standing = Standing::kDone;
    today.ended = now_;
    state_.Of(*task.id) = today;
    if (overran && alone_) DoubtWhatFollowed(task, today.began);
    state_.last_report = now_;
  }

  // What a late tick threw into doubt is assumed again.
  void FinishOnTime(const std::string& name, const std::string& place) {
    const MorningTask& task = TaskNamed(name, place);
    if (*state_.ran_over == *task.id) {
      for (const TaskToday& before : std::exchange(*state_.doubted, {})) {
        if (morning_.IndexOf(*before.edit.task) < 0) continue;
        TaskToday& today = state_.Of(*before.edit.task);
        if (*before.edit.task == *task.id ||
            (before.IsAssumed() && (today.standing == Standing::kToDo || today.IsAssumed())))
          today = {today.edit, before.standing, before.began, before.began_was_reported,
                   before.ended};
      }
      state_.ran_over->clear();
    }
    TaskToday& today = state_.Of(*task.id);
    today.standing = Standing::kDone;
    today.ended = today.ended.value_or(now_);
    state_.last_report = now_;
    made_.push_back({Change::kOnTime, *task.id});
  }

  void Begin(const std::string& name, const std::string& place) {
    const MorningTask& task = TaskNamed(name, place);
    made_.push_back({Change::kStarted, *task.id});
    if (state_.Get(*task.id).standing == Standing::kStarted) return;
    // Whoever held what it needs has let go of it.
    for (TaskToday& other : state_.tasks) {
      if (!UseTheSame(task, morning_.Task(*other.edit.task))) continue;
      if (other.standing == Standing::kAssumedStarted) other.ClearProgress();
      if (other.standing != Standing::kStarted) continue;
      other.standing = Standing::kAssumedDone;
      other.ended = now_;
    }
    TaskToday& today = state_.Of(*task.id);
    today = {today.edit, Standing::kStarted, now_, true};
    DoubtWhatFollowed(task, std::nullopt);
    state_.last_report = now_;
  }

  void RunUntil(const Running& running, const std::string& place) {
    Begin(*running.task, place + ".task");
    const Minute until =
        day_.zone.NearestTo(now_, ParseTimeOfDay(*running.until, place + ".until"));
    if (until <= now_ || until - now_ > kHorizon)
      throw Error::In(place + ".until", "out_of_range", "must be within {} minutes from now.",
                      kHorizon)
          .Worded("That time has passed, or is more than three hours off.")
          .Plain();
    TaskToday& today = state_.Of(**made_.back().task);
    today.edit.minutes = std::min(until - *today.began, kHorizon);
    made_.back().to = day_.zone.Format(until);
  }

  void Unblock(const std::string& name, const std::string& place) {
    const std::string& resource = Among(morning_.resources, name, place);
    const Minute from = std::max(now_, state_.planned_from);
    std::erase_if(state_.blocks, [&](const Block& block) {
      return block.resource == resource && block.from <= from && from < block.to;
    });
    made_.push_back({.what = Change::kFree, .resource = resource});
  }

  void AddBlock(const BlockText& text, const std::string& place) {
    const Minute from = std::max(now_, state_.deadline - kHorizon);
    // With no start it is about the present: "until half eight", said at night, is not tomorrow's.
    const Minute after = *text.from ? state_.deadline - 2 * kHorizon : now_ - kMinutesPerDay / 2;
    Block block = ResolveBlock(text, day_.zone, after, from, place);
    block.resource = Among(morning_.resources, block.resource, place + ".resource");
    if (block.to <= block.from || block.from >= state_.deadline + kHorizon) {
      throw Error(Fault::kInvalid, "\"{}\", until {}, takes none of the time of {}'s morning.",
                  place, day_.zone.Format(block.to), DayName(day_.date))
          .Coded("out_of_range")
          .At(place)
          .Worded(fmt::format("That takes none of the time of {}'s morning.", DayName(day_.date)))
          .Plain();
    }
    // A second report of the same spell corrects the first.
    const std::vector<Block> usual = MorningOn(day_.routine, day_.date, day_.zone).blocks;
    std::erase_if(state_.blocks, [&](const Block& other) {
      const bool is_the_same_spell =
          *text.from ? other.from == block.from : other.from <= block.from && block.from < other.to;
      return other.resource == block.resource && is_the_same_spell && other.to != block.to &&
             std::ranges::count(usual, other) == 0;
    });
    if (std::ranges::count(state_.blocks, block) == 0) state_.blocks.push_back(block);
    if (std::ssize(state_.blocks) > kMaxBlocks) {
      throw Error::In(place, "too_many", "is past the limit of {} blocks.", kMaxBlocks);
    }
    // If someone else has it, the task that was assumed to be using it has not begun.
    for (TaskToday& task : state_.tasks) {
      if (task.standing == Standing::kAssumedStarted && block.from <= now_ && now_ < block.to &&
          Contains(*morning_.Task(*task.edit.task).uses, block.resource)) {
        task.ClearProgress();
      }
    }
    state_.last_report = now_;
    made_.push_back({Change::kBusy,
                     {},
                     block.resource,
                     day_.zone.Format(block.from),
                     day_.zone.Format(block.to)});
  }

  Day& day_;
  DayState& state_;
  const Minute now_;
  Morning morning_;
  bool alone_ = false;  // one task is reported, so its time means something
  std::vector<Changed> made_;
};

}  // namespace

std::optional<Minute> GivenNow(const Day& day, const std::optional<std::string>& now,
                               const std::string& place) {
  if (!now) return std::nullopt;
  const Minute given = day.zone.NearestTo(day.state.deadline, ParseTimeOfDay(*now, place));
  if (std::abs(day.state.deadline - given) <= kHorizon) return given;
  throw Error::In(place, "out_of_range",
                  "must be within {} minutes of the deadline, {}, and {} is not.", kHorizon,
                  day.zone.Format(day.state.deadline), day.zone.Format(given))
      .Worded("This must be within three hours of the time to leave.");
}

std::vector<Changed> ChangeDay(Day& day, const Changes& changes, Minute now) {
  return Changer(day, now).Apply(changes);
}

}  // namespace kept::departure
