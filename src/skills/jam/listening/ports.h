#pragma once

// The seam between Kept and the instruments that are plugged into its computer.

#include <functional>
#include <stop_token>

#include "core/text.h"
#include "jam/engine/scribe.h"

namespace kept::jam {

// Both are called on the listening thread, and must not block.
struct Ear {
  std::function<void(const MidiMessage&)> hear;
  // Once listening has begun, and whenever an instrument comes or goes. `problem` is of any that is
  // there and cannot be heard.
  std::function<void(Texts heard, std::string problem)> see_plugged_in;
};

// Listens until it is stopped, and sleeps while nothing is played. An instrument that goes has its
// keys and pedal lifted. Throws Error, in words for the household, when it cannot listen.
using Ports = std::function<void(const Ear&, const std::stop_token&)>;

// Every instrument that the ALSA sequencer has or comes to have. Other programs can use them too.
Ports SequencerPorts();
// Devices or named pipes that give raw MIDI bytes. Each may come and go.
Ports RawPorts(Texts paths);

}  // namespace kept::jam
