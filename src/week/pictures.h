#pragma once

#include "agenda/agenda.h"
#include "week/engine/picture.h"
#include "week/facts.h"

namespace kept::week {

// A run's cover, with the run as it now stands.
struct Followed {
  Cover cover;
  std::shared_ptr<const Picture> picture;
  const Run* run = nullptr;  // null once it has gone, and while the calendar is switched offline
  bool has_moved = false;    // and no fact says so yet
};

// Draws the picture from what is stored, and never waits for the network. Safe to share between
// threads.
class Pictures {
 public:
  using Gather = std::function<void(const Household&, Givens&)>;

  Pictures(const Agenda& agenda, connectors::Services& services, const Facts& facts, Gather gather)
      : agenda_(agenda), services_(services), facts_(facts), gather_(std::move(gather)) {}

  Picture Of(const Household& household, Date first, Date last) const;
  // With no runs or problems.
  Picture DaysOf(const Household& household, Date first, Date last) const;

  // On whatever date it now is.
  Followed Follow(const Household& household, const std::string& run_id) const;
  // Every run that anything has happened to, from a time on.
  std::vector<Followed> FollowAll(const Household& household, Minute since) const;

 private:
  using Drawn = std::map<Date, std::shared_ptr<const Picture>>;

  // Nothing when the run has no event, or that has gone.
  std::optional<Date> DateOfEvent(const Household& household, const std::string& run_id) const;
  Materials Gathered(const Household& household, Date first, Date last) const;
  Followed Follow(const Household& household, const std::string& run_id,
                  const std::vector<CoverFact>& facts, Drawn& drawn) const;

  const Agenda& agenda_;
  connectors::Services& services_;
  const Facts& facts_;
  const Gather gather_;
};

}  // namespace kept::week
