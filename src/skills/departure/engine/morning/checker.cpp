#include "departure/engine/morning/checker.h"

#include "core/text.h"

namespace kept::departure {
namespace {

class Checker {
 public:
  Checker(const Morning& morning, const Slots& slots) : morning_(morning), slots_(slots) {}

  const Slot* SlotOf(std::string_view id) const {
    const auto found =
        std::ranges::find_if(slots_, [&](const Slot& slot) { return *slot.task == id; });
    return found == slots_.end() ? nullptr : &*found;
  }

  // Null when the slot is sound.
  const char* FaultOf(const Slot& slot) const {
    if (morning_.IndexOf(*slot.task) < 0 || SlotOf(*slot.task) != &slot)
      return "is unknown or repeated";
    const MorningTask& task = morning_.Task(*slot.task);
    const Minute start = morning_.now + *slot.offset;
    const Minute end = start + *task.minutes;
    if (!task.TakesTime()) return "needs no time, yet is planned";
    if (*slot.minutes != *task.minutes || *slot.start != morning_.zone.Format(start) ||
        *slot.end != morning_.zone.Format(end)) {
      return "has the wrong times";
    }
    if (start < morning_.now || end > morning_.deadline) return "is outside the window";
    if (std::ranges::any_of(morning_.early, [&](const Exit& exit) {
          return end > exit.at && HasAny(exit.who, *task.uses);
        }))
      return "ends after its person has left";
    if (std::ranges::any_of(slots_, [&](const Slot& other) { return Clash(slot, task, other); })) {
      return "needs a resource that another task holds";
    }
    if (*task.under_way) return start == morning_.now ? nullptr : "has begun, yet was moved";
    for (const Block& block : morning_.blocks) {
      const bool overlaps = std::max(start, block.from) < std::min(end, block.to);
      if (overlaps && Contains(*task.uses, block.resource)) return "runs into a block";
    }
    TaskSet seen = 0;
    return IsReady(task, *slot.offset, seen) ? nullptr : "starts before a prerequisite has ended";
  }

 private:
  bool Clash(const Slot& slot, const MorningTask& task, const Slot& other) const {
    if (&other >= &slot || *slot.offset >= *other.offset + *other.minutes ||
        *other.offset >= *slot.offset + *slot.minutes) {
      return false;
    }
    return std::ranges::any_of(*morning_.Task(*other.task).uses,
                               [&](const std::string& used) { return Contains(*task.uses, used); });
  }

  bool IsReady(const MorningTask& task, int offset, TaskSet& seen) const {
    return std::ranges::all_of(*task.after, [&](const std::string& id) {
      const int index = morning_.IndexOf(id);
      const MorningTask& earlier = morning_.tasks[index];
      if (*earlier.done || *earlier.assumed || Has(seen, index)) return true;
      seen |= Only(index);
      if (*earlier.skipped) return *earlier.under_way || IsReady(earlier, offset, seen);
      const Slot* slot = SlotOf(id);
      return slot != nullptr && *slot->offset + *slot->minutes <= offset;
    });
  }

  const Morning& morning_;
  const Slots& slots_;
};

}  // namespace

std::optional<std::string> FaultIn(const Morning& morning, const SolveResult& result) {
  const Checker checker(morning, *result.schedule);
  int priority = 0;
  int start_sum = 0;
  for (const Slot& slot : *result.schedule) {
    if (const char* fault = checker.FaultOf(slot)) return *slot.task + " " + fault;
    const MorningTask& task = morning.Task(*slot.task);
    priority += *task.optional ? *task.priority : 0;
    start_sum += *slot.offset;
  }
  for (const MorningTask& task : morning.tasks) {
    const bool needed = task.TakesTime() && (!*task.optional || *task.under_way);
    if (needed && checker.SlotOf(*task.id) == nullptr) return *task.id + " was dropped";
  }
  if (*result.priority != priority || *result.start_sum != start_sum ||
      *result.finish != morning.zone.Format(morning.now + LengthOf(*result.schedule))) {
    return "its totals do not match its schedule";
  }
  return std::nullopt;
}

}  // namespace kept::departure
