#pragma once

#include "recovery/cover/answers.h"
#include "recovery/cover/follow_up.h"
#include "recovery/feeds.h"
#include "recovery/telling.h"
#include "recovery/tools/calendar_tools.h"
#include "recovery/tools/context_tools.h"
#include "recovery/tools/profile_tools.h"
#include "recovery/tools/proposal_tools.h"
#include "recovery/tools/week_tools.h"
#include "recovery/watch.h"
#include "tools/skill.h"

namespace kept::recovery {

// The skill that finds what a delay or a clash puts at risk, and gets it covered. Safe to share
// between threads.
class Recovery {
 public:
  // `pace` scales how long each watched service is left alone.
  Recovery(Database& database, const Households& households, Credentials& credentials,
           const Settings& settings, Spine& spine, const Hearing& hearing,
           connectors::Services& services, Agenda& agenda, const Contacts& contacts,
           Notifier& notifier, const week::Pictures& pictures, week::Facts& facts, StoryOf story_of,
           double pace, const OnChange& on_change);
  static Schema Tables() { return Records::Tables(); }
  Skill Describe();

  Records& records() { return records_; }
  Delays& delays() { return delays_; }
  Answers& answers() { return answers_; }
  Feeds& feeds() { return feeds_; }
  const Planning& planning() const { return planning_; }

 private:
  void FollowPeople(const Household& household);

  void AddToWeek(const Household& household, week::Givens& givens) const;

  Ledger& ledger_;
  week::Facts& facts_;
  Records records_;
  const Scenes scenes_;
  Delays delays_;
  Answers answers_;
  FollowUp follow_up_;
  Watch watch_;
  Telling telling_;
  Feeds feeds_;
  const ActionKinds kinds_;
  const Briefing briefing_;
  const Calendars calendars_;
  const Proposing proposing_;
  const Limits limits_;
  const Planning planning_;
};

}  // namespace kept::recovery
