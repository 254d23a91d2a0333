#pragma once

#include "recovery/engine/recommend.h"
#include "recovery/scene.h"

namespace kept::recovery {

struct Blocker {
  Field<connectors::Service, "The service."> service;
  Field<std::string, "Why Kept cannot use it."> reason;
};
BOOST_DESCRIBE_STRUCT(Blocker, (), (service, reason))

// One situation, traced through the day as far as it has been handled, with the ways out.
struct Assessment {
  const Scene& scene;
  Situation situation;
  std::vector<Plan> plans;  // oldest first
  Day day;
  Disruption disruption;
  Means means;
  std::vector<Effect> breaks;
  std::vector<Option> options;
  std::optional<Recommendation> recommendation;

  Texts unreached;  // those to whom a question did not leave

  // Throws Error(kNotFound).
  const Option& Find(const std::string& option_id) const;
  // The best that has not been tried, and does more than say sorry. Null when there is none.
  const Option* Backup() const;
  Texts TitlesAtRisk() const;
  connectors::Service ServiceOf(OptionKind kind) const;
  // Whether it names nothing that is hidden from the viewer.
  bool MaySee(const Option& option) const;
};

// Together with every other delay that is known.
Assessment Assess(const Scene& scene, Situation situation);
// What it breaks by itself, with no options.
Assessment AssessAlone(const Scene& scene, Situation situation);
// Whether the known delays would break a run if nobody had been asked to do it.
bool BreaksUncovered(const Scene& scene, const std::string& run_id);

// Of the situation that a plan was made for, or else the latest. Nothing when there is none.
std::optional<Assessment> AssessLatest(const Scene& scene, const std::string& plan_id = "");

// Every service that is offline or failing.
std::vector<Blocker> Blockers(const Scene& scene);

}  // namespace kept::recovery
