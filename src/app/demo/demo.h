#pragma once

#include "recovery/story.h"
#include "tools/skill.h"

namespace kept {
class App;
}

namespace kept::demo {

// The demo is a household like any other. It is loaded from a file, its connector is the
// simulation, and its clock stands still at the time of whichever story is open. Only this folder
// builds it.
inline constexpr const char* kHousehold = "demo";

// Does nothing once it exists.
void Found(App& app);

// Its tools and intents, and the guard by which a skill's tool opens that skill's story.
Skill Describe(App& app);

std::optional<recovery::Story> StoryOf(Database& database, const std::string& household);

}  // namespace kept::demo
