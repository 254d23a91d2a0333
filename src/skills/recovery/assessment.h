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

  // Throws Error(kNotFound).
  const Option& Find(const std::string& option_id) const;
  // The best that has not been tried, and does more than say sorry. Null when there is none.
  const Option* Backup() const;
  Texts TitlesAtRisk() const;
  connectors::Service ServiceOf(OptionKind kind) const;
  // Whether it names nothing that is hidden from the viewer.
  bool MaySee(const Option& option) const;
};

Assessment Assess(const Scene& scene, Situation situation);

// Of the situation that a plan was made for, or else the latest. Nothing when there is none.
std::optional<Assessment> AssessLatest(const Scene& scene, const std::string& plan_id = "");

// Every service that is offline or failing.
std::vector<Blocker> Blockers(const Scene& scene);

}  // namespace kept::recovery
