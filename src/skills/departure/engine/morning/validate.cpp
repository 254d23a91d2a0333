#include <functional>

#include "core/error.h"
#include "core/text.h"
#include "departure/engine/morning/morning.h"

namespace kept::departure {
namespace {

void RequireAmong(const Texts& known, const Texts& named, std::string_view what,
                  const std::function<std::string()>& place) {
  for (const std::string& name : named) {
    if (Contains(known, name)) continue;
    throw Error::In(place(), "unknown_name", "names an unknown {}, \"{}\".", what,
                    Shorten(name, kMaxLabel))
        .Hint(fmt::format("Those known are: {}.",
                          Shorten(fmt::format("{}", fmt::join(known, ", ")), 400)));
  }
}

void RequireDistinct(const Texts& names, std::string_view what, const std::string& place) {
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (Trim(*name).empty() || CountCharacters(*name) > kMaxLabel) {
      throw Error::In(place, "out_of_range", "holds a {} that is blank or over {} characters long.",
                      what, kMaxLabel);
    }
    if (const auto first = std::find(names.begin(), name, *name); first != name) {
      throw Error::In(place, "duplicate", "holds the duplicate {} \"{}\", at [{}] and [{}].", what,
                      *name, first - names.begin(), name - names.begin())
          .Worded(fmt::format("“{}” is there twice.", *name));
    }
  }
}

// `path` leads to `task`. Tasks in `cleared` are known to be on no cycle.
void RequireNoCycle(const Morning& morning, int task, std::vector<int>& path, TaskSet& cleared,
                    const std::string& place) {
  if (Has(cleared, task)) return;
  if (auto again = std::ranges::find(path, task); again != path.end()) {
    std::string cycle;
    for (; again != path.end(); ++again) cycle += *morning.tasks[*again].id + " after ";
    throw Error::In(fmt::format("{}tasks[{}].after", place, path.back()), "cycle",
                    "closes a cycle: {}{}.", cycle, *morning.tasks[task].id)
        .Worded(fmt::format("“{}” would end up waiting for itself. Change what it comes after.",
                            morning.tasks[task].Title()));
  }
  path.push_back(task);
  for (const std::string& earlier : *morning.tasks[task].after) {
    RequireNoCycle(morning, morning.IndexOf(earlier), path, cleared, place);
  }
  path.pop_back();
  cleared |= Only(task);
}

void RequireAtMost(std::size_t count, int limit, std::string_view what, const std::string& place) {
  if (count <= static_cast<std::size_t>(limit)) return;
  throw Error::In(place, "too_many", "has {} {}, and the limit is {}.", count, what, limit);
}

}  // namespace

void Validate(const Morning& morning, const std::string& place) {
  const auto optional =
      std::ranges::count_if(morning.tasks, [](const auto& task) { return *task.optional; });
  RequireAtMost(morning.resources.size(), kMaxResources, "people and things", place + "resources");
  RequireAtMost(morning.tasks.size(), kMaxTasks, "tasks", place + "tasks");
  RequireAtMost(optional, kMaxOptionalTasks, "optional tasks", place + "tasks");
  RequireAtMost(morning.blocks.size(), kMaxBlocks, "blocks", place + "blocks");
  if (morning.deadline - morning.now > kHorizon) {
    throw Error::In(place + "deadline", "out_of_range",
                    "must be within {} minutes after {}, and {} is not.", kHorizon,
                    morning.zone.Format(morning.now), morning.zone.Format(morning.deadline));
  }
  Texts ids;
  for (const MorningTask& task : morning.tasks) ids.push_back(*task.id);
  RequireDistinct(ids, "id", place + "tasks");
  RequireDistinct(morning.resources, "name", place + "resources");
  RequireAmong(morning.resources, morning.people, "resource", [&] { return place + "people"; });

  for (std::size_t i = 0; i < morning.tasks.size(); ++i) {
    const MorningTask& task = morning.tasks[i];
    const auto at = [&](const char* field) {
      return [&, field] { return fmt::format("{}tasks[{}].{}", place, i, field); };
    };
    RequireAmong(morning.resources, *task.uses, "resource", at("uses"));
    RequireAmong(ids, *task.after, "task", at("after"));
    RequireAmong(morning.people, *task.others, "person", at("others"));
  }
  for (std::size_t i = 0; i < morning.blocks.size(); ++i) {
    RequireAmong(morning.resources, {morning.blocks[i].resource}, "resource",
                 [&] { return fmt::format("{}blocks[{}].resource", place, i); });
  }
  for (const Exit& exit : morning.early)
    RequireAmong(morning.resources, exit.who, "person", [&] { return place + "departures"; });
  std::vector<int> path;
  TaskSet cleared = 0;
  for (int task = 0; task < std::ssize(ids); ++task)
    RequireNoCycle(morning, task, path, cleared, place);
}

}  // namespace kept::departure
