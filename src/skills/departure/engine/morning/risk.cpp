#include "departure/engine/morning/risk.h"

#include <cmath>
#include <random>

#include "departure/engine/morning/compile.h"
#include "departure/engine/solver/model.h"

namespace kept::departure {
namespace {

constexpr int kRuns = 1000;
// Log-normal about the estimate: a ten-minute task runs over by two or more about one time in six.
constexpr double kSpread = 0.2;

constexpr std::size_t kPaces = 1024;

const std::array<double, kPaces>& Paces() {
  static const std::array<double, kPaces> kTable = [] {
    std::mt19937 random(1);
    std::lognormal_distribution<double> pace(0, kSpread);
    std::array<double, kPaces> table{};
    std::ranges::generate(table, [&] { return pace(random); });
    return table;
  }();
  return kTable;
}

// One imagined morning.
struct Run {
  std::array<double, kMaxTasks> end{};
  std::array<double, kMaxTasks> overrun{};
  std::array<int, kMaxTasks> held_by{};  // the task that it waited for, or -1
  int last = -1;
};

Run Play(const Model& model, const std::vector<int>& order, std::minstd_rand& random) {
  Run run;
  TaskSet played = 0;
  for (const int task : order) {
    double start = 0;
    run.held_by[task] = -1;
    for (const int earlier : Each(played & (model.rivals(task) | model.task(task).after))) {
      if (run.end[earlier] <= start) continue;
      start = run.end[earlier];
      run.held_by[task] = earlier;
    }
    // Whoever would not be done before a block, by their estimate, waits for it to end.
    const int minute = static_cast<int>(std::lround(start));
    if (const int clear = model.EarliestStart(task, minute); clear != minute) start = clear;
    run.overrun[task] = model.minutes(task) * (Paces()[random() % kPaces] - 1);
    run.end[task] = start + model.minutes(task) + run.overrun[task];
    if (run.last < 0 || run.end[task] > run.end[run.last]) run.last = task;
    played |= Only(task);
  }
  return run;
}

}  // namespace

Risk AssessRisk(const Morning& morning, const Slots& plan) {
  if (plan.empty()) return {};
  const Compiled compiled = Compile(morning);
  const Model model(compiled.problem);
  std::vector<int> order;
  for (const Slot& slot : plan) {
    const auto found = std::ranges::find(compiled.source, morning.IndexOf(*slot.task));
    order.push_back(static_cast<int>(found - compiled.source.begin()));
  }
  std::array<int, kMaxTasks> due{};
  for (const int task : order) {
    due[task] = compiled.problem.window;
    for (const std::string& used : *morning.tasks[compiled.source[task]].uses)
      due[task] =
          std::min(due[task], morning.LeavesAt(used).value_or(morning.deadline) - morning.now);
  }

  std::minstd_rand random(1);
  std::array<double, kMaxTasks> blame{};
  int on_time = 0;
  for (int n = 0; n < kRuns; ++n) {
    const Run run = Play(model, order, random);
    const auto missed =
        std::ranges::find_if(order, [&](int task) { return run.end[task] > due[task]; });
    const bool late = missed != order.end();
    on_time += late ? 0 : 1;
    // Runs that are on time count only when none is late.
    for (int task = late && due[*missed] < compiled.problem.window ? *missed : run.last; task >= 0;
         task = run.held_by[task]) {
      blame[task] += std::max(run.overrun[task], 0.0) * (late ? kRuns : 1);
    }
  }
  const auto worst = std::ranges::max_element(blame) - blame.begin();
  return {std::round(100.0 * on_time / kRuns) / 100, *morning.tasks[compiled.source[worst]].id};
}

}  // namespace kept::departure
