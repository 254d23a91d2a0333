#pragma once

// The whole picture in one call.

#include "notify/notifier.h"
#include "recovery/delays.h"
#include "recovery/story.h"
#include "recovery/tools/views.h"
#include "tools/hearing.h"
#include "tools/spine.h"

namespace kept::recovery {

struct Briefing {
  Delays& delays;
  const Spine& spine;
  const Hearing& hearing;
  const Notifier& notifier;
  StoryOf story_of;
};

struct NoticeView {
  Field<std::string, "When."> at;
  Field<std::string, "The same, in UTC."> told_at;
  Field<std::string, "What the adults were told."> text;
};
BOOST_DESCRIBE_STRUCT(NoticeView, (), (at, told_at, text))

struct Choices {
  Field<std::vector<OptionView>, "Side by side; none when nothing breaks."> options;
  Field<std::optional<RecommendationView>, "Where any option is eligible."> recommendation;
  Field<std::vector<Blocker>, "Services that are offline or failing."> blockers;
  mcp::SimulatedFlag simulated;
  Field<std::string, "Of every amount."> currency;
  Field<std::string, "Today."> date;
  Field<std::string, "The household's."> time_zone;
  Field<std::string, "The household's."> locale;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Choices, (),
                      (options, recommendation, blockers, simulated, currency, date, time_zone,
                       locale, speech))

struct Context : Choices {
  Field<std::string, "On the household's clock, as all times here are."> now;
  Field<double, "The most to spend."> budget;
  Field<Priority, "What decides."> priority;
  Field<std::optional<std::string>, "The latest arrival."> deadline;
  Field<std::optional<DisruptionView>, "The latest one."> disruption;
  Field<std::vector<DisruptionView>, "All that are known, which are traced together."> disruptions;
  Field<std::vector<Offer>, "Other flights or delivery windows."> offers;
  Field<Impact, "What it puts at risk, as a graph."> impact;
  Field<std::vector<CoverView>, "Who has been asked for a pickup, and who has confirmed."> covers;
  Field<std::vector<NoticeView>, "The last day's, newest first."> notices;
  Field<std::vector<PlanView>, "As list_plans gives them, newest first."> plans;
  Field<std::vector<EventView>, "The next ones."> events;
  Merged<Story> story;
};
BOOST_DESCRIBE_STRUCT(Context, (Choices),
                      (now, budget, priority, deadline, disruption, disruptions, offers, impact,
                       covers, notices, plans, events, story))

Context PrepareContext(const Briefing& briefing, mcp::Call& call, const Report& report);

void AddContextTools(mcp::Catalog& catalog, const Briefing& briefing);

}  // namespace kept::recovery
