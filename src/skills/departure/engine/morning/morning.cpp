#include "departure/engine/morning/morning.h"

#include "core/error.h"
#include "core/text.h"

namespace kept::departure {

bool HasAny(const Texts& texts, const Texts& wanted) {
  return std::ranges::find_first_of(texts, wanted) != texts.end();
}

void Morning::SetDepartures(std::vector<Exit> all) {
  std::ranges::stable_sort(all, {}, &Exit::at);
  for (auto exit = all.begin(); exit != all.end(); ++exit) {
    std::erase_if(exit->who, [&](const std::string& person) {
      return std::any_of(exit + 1, all.end(),
                         [&](const Exit& later) { return Contains(later.who, person); });
    });
  }
  std::erase_if(all, [this](const Exit& exit) { return exit.who.empty() || exit.at >= deadline; });
  early = std::move(all);
}

std::optional<Minute> Morning::LeavesAt(std::string_view resource) const {
  const auto found =
      std::ranges::find_if(early, [&](const Exit& exit) { return Contains(exit.who, resource); });
  return found == early.end() ? std::nullopt : std::optional(found->at);
}

int Morning::IndexOf(std::string_view task_id) const {
  const auto found =
      std::ranges::find_if(tasks, [&](const MorningTask& task) { return *task.id == task_id; });
  return found == tasks.end() ? -1 : static_cast<int>(found - tasks.begin());
}

bool Morning::IsPerson(std::string_view resource) const { return Contains(people, resource); }

std::optional<std::string> Morning::OwnerOf(const RoutineTask& task) const {
  const auto found = std::ranges::find_first_of(*task.uses, people);
  if (found == task.uses->end()) return std::nullopt;
  return *found;
}

std::string Morning::DoerOf(const RoutineTask& task) const {
  const auto found = std::find_if(task.uses->rbegin(), task.uses->rend(),
                                  [this](const std::string& used) { return IsPerson(used); });
  return found == task.uses->rend() ? "" : *found;
}

void Morning::Apply(const Edit& edit) {
  MorningTask& task = tasks.at(IndexOf(*edit.task));
  task.minutes = edit.minutes->value_or(*task.minutes);
  task.label = edit.label->value_or(*task.label);
  task.skipped = edit.skip->value_or(*task.skipped);
  if (*edit.person) {
    std::erase(*task.uses, DoerOf(task));
    if (!Contains(*task.uses, **edit.person)) task.uses->push_back(**edit.person);
  }
}

Block ResolveBlock(const BlockText& text, const TimeZone& zone, Minute after, Minute now,
                   const std::string& place) {
  const int ends = ParseTimeOfDay(*text.to, place + ".to");
  Block block{*text.resource, now, zone.FirstFrom(after + 1, ends)};
  if (!*text.from) return block;
  const int begins = ParseTimeOfDay(**text.from, place + ".from");
  // Across midnight is fine, but one that would last most of a day is a slip of the pen.
  if (ends != 0 && ends < begins && begins - ends < kMinutesPerDay / 2) {
    throw Error::In(place, "bad_time", "ends at {}, before it begins at {}.", FormatTimeOfDay(ends),
                    FormatTimeOfDay(begins));
  }
  const bool whole_day = begins == 0 && Trim(*text.to) == "24:00";
  block.from = zone.LastUpTo(block.to - (whole_day ? 1 : 0), begins);
  return block;
}

}  // namespace kept::departure
