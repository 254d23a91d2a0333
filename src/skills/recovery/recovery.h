#pragma once

#include "recovery/follow_up.h"
#include "recovery/tools/calendar_tools.h"
#include "recovery/tools/context_tools.h"
#include "recovery/tools/profile_tools.h"
#include "recovery/tools/proposal_tools.h"
#include "recovery/watch.h"
#include "tools/skill.h"

namespace kept::recovery {

// The skill that traces what a delay puts at risk, and fixes it. Safe to share between threads.
class Recovery {
 public:
  // `pace` scales how long each watched service is left alone.
  Recovery(Database& database, const Households& households, Credentials& credentials,
           const Settings& settings, Spine& spine, connectors::Services& services, Agenda& agenda,
           const Contacts& contacts, Notifier& notifier, IsDayOff is_day_off, StoryOf story_of,
           double pace, const OnChange& on_change);
  static Schema Tables() { return Records::Tables(); }
  Skill Describe();

  Records& records() { return records_; }
  Delays& delays() { return delays_; }
  Answers& answers() { return answers_; }

 private:
  void FollowPeople(const Household& household);

  Ledger& ledger_;
  Records records_;
  const Scenes scenes_;
  Delays delays_;
  Answers answers_;
  FollowUp follow_up_;
  Watch watch_;
  const ActionKinds kinds_;
  const Briefing briefing_;
  const Calendars calendars_;
  const Proposing proposing_;
  const Limits limits_;
};

}  // namespace kept::recovery
