#include "week/engine/duties.h"

#include <fmt/format.h>

#include <algorithm>

namespace kept::week {
namespace {

constexpr int kLongestPatience = 12 * 60;
// No alarm is left later than this before the run.
constexpr int kLatestAlarmMinutes = 5;
// A yes that is fresher than this needs no reminder.
constexpr int kFreshMinutes = 6 * 60;

class Roll {
 public:
  Roll(const Cover& cover, const Timing& timing) : cover_(cover), timing_(timing) {}

  std::vector<Duty> Call() {
    for (const Ask& ask : cover_.asks) {
      if (ask.unclear != 0 && !ask.stood_down)
        Add(Task::kTellUnclear, &ask, "unclear", ask.unclear);
    }
    const bool is_open = cover_.collected_by.empty();
    if (is_open && cover_.change.number != 0) {
      if (cover_.on.empty())
        Add(Task::kTellLost, cover_.Current(cover_.change.from), "lost", cover_.change.number);
      if (!cover_.on.empty())
        Add(Task::kTellCovered, cover_.Current(cover_.on), "covered", cover_.change.number);
    }
    const bool is_wanted = is_open && cover_.terms && timing_.is_needed;
    if (is_wanted && cover_.on.empty()) {
      Pursue();
    } else {
      StandDown(is_wanted || !is_open);
    }
    if (is_wanted && !cover_.on.empty()) Remind(*cover_.Current(cover_.on));
    return std::move(duties_);
  }

 private:
  void Add(Task task, const Ask* ask, std::string_view what, std::int64_t occasion) {
    std::string key = fmt::format("{} {} {}", what, ask != nullptr ? ask->action_id : "", occasion);
    if (!Contains(cover_.followed_up, key)) duties_.push_back({task, ask, std::move(key)});
  }

  void StandDown(bool keeps_the_one_on) {
    for (const Ask& ask : cover_.asks) {
      if (!Cover::Expects(ask) || ask.is_assignment ||
          (keeps_the_one_on && ask.person == cover_.on))
        continue;
      const bool was_counted_on = !keeps_the_one_on && ask.answer == Word::kYes;
      Add(was_counted_on ? Task::kRelease : Task::kStandDown, &ask, "stand down",
          std::max(cover_.change.number, cover_.moved));
    }
  }

  void Remind(const Ask& ask) {
    if (timing_.now >= timing_.remind_at && timing_.now < ask.terms.due &&
        ask.at + kFreshMinutes <= timing_.remind_at)
      Add(Task::kRemind, &ask, "remind", 0);
  }

  void Pursue() {
    const Ask* first = nullptr;
    const Ask* last = nullptr;
    bool asks_again = false;
    for (const Ask& ask : cover_.asks) {
      if (ask.is_assignment) continue;
      if (ask.terms != cover_.terms) {
        asks_again |= Cover::Expects(ask);
        if (Cover::Expects(ask)) Add(Task::kAskAgain, &ask, "again", cover_.moved);
        continue;
      }
      if (first == nullptr) first = &ask;
      last = &ask;
      if (!ask.was_sent && ask.is_current) Add(Task::kSendAgain, &ask, "resend", 0);
      if (ask.deaf != 0 && cover_.Awaits(ask)) Add(Task::kTellDeaf, &ask, "deaf", 0);
    }
    if (last != nullptr && HasWaitedFor(*last) && !cover_.WasTakenBack(*last))
      Add(Task::kAskNext, last, "next", cover_.change.number);
    if ((first != nullptr || asks_again) &&
        timing_.now >= AlarmTime(first != nullptr ? *first : cover_.asks.back()))
      Add(Task::kRaiseAlarm, nullptr, "alarm", cover_.change.number);
  }

  bool HasWaitedFor(const Ask& ask) const {
    const int waited = timing_.now - ask.at;
    return !cover_.Awaits(ask) || waited >= PatienceFor(ask, timing_.answer_minutes) ||
           (timing_.next_runs_out && waited >= 2);
  }

  // The last call, though not before the first who was asked had time to answer.
  Minute AlarmTime(const Ask& first) const {
    const Minute due = first.terms == cover_.terms ? first.lapses_at : cover_.terms->due;
    return std::min(std::max(due - timing_.furthest_helper, first.at + timing_.answer_minutes),
                    std::max(due - kLatestAlarmMinutes, first.at + 1));
  }

  const Cover& cover_;
  const Timing& timing_;
  std::vector<Duty> duties_;
};

}  // namespace

int PatienceFor(const Ask& ask, int answer_minutes) {
  return std::max(answer_minutes, std::min((ask.terms.due - ask.at) / 6, kLongestPatience));
}

Minute LastCall(Minute due, int furthest_helper) {
  return due - std::max(furthest_helper, kLatestAlarmMinutes);
}

std::vector<Duty> DutiesOf(const Cover& cover, const Timing& timing) {
  return Roll(cover, timing).Call();
}

bool MayStandDown(const Cover& cover, const std::string& person, bool is_needed) {
  return !cover.terms || !is_needed || !cover.collected_by.empty() ||
         (!cover.on.empty() && cover.on != person);
}

Silence SilenceOf(const Ask& ask) {
  if (!ask.was_sent) return Silence::kNotSent;
  if (ask.answer == Word::kNo) return Silence::kRefused;
  return ask.deaf != 0 ? Silence::kCannotHear : Silence::kNoAnswer;
}

}  // namespace kept::week
