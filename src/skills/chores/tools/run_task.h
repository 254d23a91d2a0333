#pragma once

#include "chores/chores.h"

namespace kept::chores {

enum class Weekday { kSun, kMon, kTue, kWed, kThu, kFri, kSat };
constexpr auto NamesOf(Weekday) { return Names("sun", "mon", "tue", "wed", "thu", "fri", "sat"); }

struct RunTaskArgs {
  Field<std::string, "The request in the person's own words.", 0, 2000> task;
  Field<std::optional<std::vector<StepArgs>>, "Exact steps, instead of planning from the words.", 0,
        kMaxSteps>
      steps;
  Field<std::optional<Every>, "Propose a schedule, instead of doing it now."> every;
  Field<std::optional<std::string>, "The schedule's time; 01:30 by default.", 1, 10> at;
  Defaulted<std::vector<Weekday>, "A weekly schedule's days; Sunday by default.", 0, 7> on;
  WaitMs wait_ms;
  std::optional<Task> understood;  // by a conversation, which no client can claim
};
BOOST_DESCRIBE_STRUCT(RunTaskArgs, (), (task, steps, every, at, on, wait_ms))

TaskResult RunTask(Chores& chores, mcp::Call& call, const RunTaskArgs& args);

void AddRunTask(mcp::Catalog& catalog, Chores& chores);

}  // namespace kept::chores
