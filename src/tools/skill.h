#pragma once

#include "core/listed.h"
#include "tools/glance.h"
#include "tools/turn.h"

namespace kept {

namespace week {
struct Givens;
}

// Work that a server does unasked, for each household in turn, on a thread of its own. It looks at
// how things stand, so it may be run any number of times.
struct BackgroundJob {
  std::string name;
  std::function<void(const Household&, const std::stop_token&)> run;
  std::chrono::milliseconds period = std::chrono::seconds(15);
  std::vector<Topic> woken_by;
  std::chrono::milliseconds rest{};  // between runs, however often it is woken
  bool needs_running_clock = true;
  bool runs_while_offline = false;
  bool needs_server = true;  // otherwise a lone `kept stdio` runs it too
};

// What a kind of action is called, in "what have you done?" and "undo the message".
struct Deed {
  std::string kind;
  std::string one;  // empty for one that is not counted
  std::string many;
  Texts words;
};

// All that a skill is to the rest of Kept. Whatever it lacks is left empty. What the functions
// refer to must outlive it.
struct Skill {
  Topic name;
  std::string title;
  bool is_core = false;  // it has no switch, and no endpoint of its own
  ActionKinds kinds;
  std::vector<Deed> deeds;
  mcp::Catalog offers;  // its tools, resources and prompts
  std::vector<Intent> intents;
  std::map<std::string, Answerer> questions;  // by name: what takes the answer to each
  // The intent that an utterance is to be read as, whatever it was heard as.
  std::function<std::optional<std::string>(const Turn&, const Heard&)> claims;
  std::vector<PlannerTool> planner_tools;
  std::vector<BackgroundJob> jobs;

  std::function<void(Glance&)> add_to_today;
  // What it has been told that bears on the picture of the week. It must not read that picture.
  std::function<void(const Household&, week::Givens&)> add_to_week;
  // What it knows that a sentence may speak of, as the speaker may see it. It must store nothing.
  std::function<void(const Household&, const Caller& speaker, language::Setting&)> add_to_setting;
  std::function<void(Turn&, Json& circumstances)> brief_model;
  // For a new household. It is called at every start.
  std::function<void(const std::string& household)> found;
  // What would go with a person, a sentence each.
  std::function<Texts(const Household&, const Person&)> what_goes;
  // After people were added, changed or removed.
  std::function<void(const Household&)> follow_people;
  // What it calls by name beside people, so that nobody may take one of these names.
  std::function<Texts(const Household&)> things;
};

}  // namespace kept
