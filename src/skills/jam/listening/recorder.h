#pragma once

#include <set>

#include "core/posix.h"
#include "core/repeater.h"
#include "household/households.h"
#include "jam/engine/scribe.h"
#include "jam/library.h"

namespace kept::jam {

// By a clock that cannot be set, and that runs on while the computer sleeps.
double SecondsSinceBoot();

// Cuts what a keyboard sends into sittings, and stores them as one player's jams. Messages are
// timed as they come, and written on another thread, so that a slow disk bends no rhythm.
class Recorder {
 public:
  // `on_trouble` is told why nothing can be stored, and "" once it can.
  Recorder(Library& library, const Households& households, Caller player,
           std::function<void(const std::string&)> on_trouble);
  // Stores what is left. The sitting stays open, for a restart to continue.
  ~Recorder();

  // From any thread, in order of time. It does not block.
  void Hear(double at, const MidiMessage& message);

 private:
  struct Timed {
    double at = 0;
    MidiMessage message;
  };
  struct Sitting {
    std::string jam_id;
    Fd log;
    std::int64_t bytes = 0;  // that are on the disk
    double began = 0;
    double last_struck = 0;
    std::string unwritten;
  };

  void Store();
  void Take(const Timed& heard);
  void Sit(double at);
  void Flush();
  bool IsStillOpen() const;
  void Announce();

  Library& library_;
  const Households& households_;
  const Caller player_;
  const std::function<void(const std::string&)> on_trouble_;

  std::mutex mutex_;
  std::vector<Timed> waiting_;
  std::set<std::string> grown_;  // jams whose records are behind their files

  // The writing thread's own.
  std::optional<Sitting> sitting_;
  std::map<std::pair<int, int>, MidiMessage> settings_;  // the programs and controllers in force
  std::set<std::pair<int, int>> held_;
  double last_heard_ = 0;

  // Apart from the writer, as it waits for whoever is using the tape.
  Repeater announcer_{"Following the keyboard", [this](const std::stop_token&) { Announce(); }};
  Repeater writer_{"Storing the keyboard's playing", [this](const std::stop_token&) { Store(); }};
};

}  // namespace kept::jam
