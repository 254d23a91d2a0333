#include "today/jobs.h"

#include "core/log.h"

namespace kept::today {
namespace {

void RunForEach(const Skill& skill, const BackgroundJob& job, const Households& households,
                const Switches& switches, const std::stop_token& stop) {
  for (const Charter& charter : households.List()) {
    // One household's trouble must not keep the others from being served.
    try {
      const Household household = households.Get(charter.id);
      const bool is_paused =
          (job.needs_running_clock && household.clock_stands_still) ||
          (!job.runs_while_offline && switches.IsOffline(charter.id, skill.name));
      if (!is_paused && !stop.stop_requested()) job.run(household, stop);
    } catch (const Error& error) {
      Log(Severity::kWarning, "{} failed. {}", job.name, error.what());
    }
  }
}

}  // namespace

Jobs::Jobs(const std::vector<Skill>& skills, const Households& households, const Switches& switches,
           Changes& changes, bool is_server, std::optional<std::chrono::milliseconds> period) {
  for (const Skill& skill : skills) {
    for (const BackgroundJob& job : skill.jobs) {
      if (job.needs_server && !is_server) continue;
      Repeater& repeater = repeaters_.emplace_back(job.name, [&](const std::stop_token& stop) {
        RunForEach(skill, job, households, switches, stop);
      });
      wakers_.emplace_back(changes, [&](const std::string& /*household*/, Topic topic) {
        if (std::ranges::count(job.woken_by, topic) > 0) repeater.Wake();
      });
      repeater.Start(period.value_or(job.period), std::min(job.rest, period.value_or(job.rest)));
    }
  }
}

}  // namespace kept::today
