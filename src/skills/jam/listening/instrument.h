#pragma once

// What both kinds of port share.

#include <alsa/asoundlib.h>
#include <poll.h>

#include <bitset>
#include <memory>

#include "core/posix.h"
#include "jam/listening/ports.h"

namespace kept::jam {

// One source of messages.
class Instrument {
 public:
  explicit Instrument(const Ear& ear);
  Instrument(const Instrument&) = delete;
  Instrument& operator=(const Instrument&) = delete;
  // Lifts its keys and pedal.
  ~Instrument();

  // Both pass on channel messages alone, and leave out clocks and system messages.
  void Play(const snd_seq_event_t& event);
  void Play(std::string_view bytes);

 private:
  using Coder = std::unique_ptr<snd_midi_event_t, void (*)(snd_midi_event_t*)>;
  static Coder NewCoder();

  const Ear& ear_;
  Coder from_bytes_ = NewCoder();
  Coder to_bytes_ = NewCoder();
  std::bitset<kChannels> channels_;
};

// Waits on descriptors, and wakes at once for a stop.
class Vigil {
 public:
  explicit Vigil(const std::stop_token& stop);

  // False once it is stopped. A time of -1 is for ever.
  bool Wait(std::vector<pollfd>& watched, int milliseconds);

 private:
  const std::stop_token stop_;
  const Fd alarm_;
  const std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace kept::jam
