#pragma once

// The demo jams. They are scores, in demo.json, and become ordinary files for the same engine.

#include "jam/library.h"

namespace kept::jam {

enum class Fixture { kNeonCorridor, kPorchLight, kNightBus };
constexpr auto NamesOf(Fixture) { return Names("neon-corridor", "porch-light", "night-bus"); }

// [{fixture, title}]
Json ListFixtures();
Performance Perform(Fixture fixture);
Jam BeginFixture(Library& library, const Caller& caller, Fixture fixture);

}  // namespace kept::jam
