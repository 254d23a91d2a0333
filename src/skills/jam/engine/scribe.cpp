#include "jam/engine/scribe.h"

#include "core/error.h"

namespace kept::jam {

void Scribe::Hear(double at, const MidiMessage& message) {
  const int keys = message.channel() << 8;
  if (!message.IsOfAKey()) {
    played_.controls.push_back({at, message.status, message.first, message.second});
    if (message.LiftsEveryKey()) Lift(at, keys, keys + 128);
    return;
  }
  std::deque<std::size_t>& held = held_[keys + message.first];
  if (message.Strikes()) {
    if (played_.notes.size() >= kMaxNotes)
      throw Error(Fault::kInvalid, "It has over {} notes.", kMaxNotes);
    held.push_back(played_.notes.size());
    played_.notes.push_back({at, at, message.first, message.second, message.channel()});
  } else if (!held.empty()) {
    played_.notes[held.front()].end = at;
    held.pop_front();
  }
}

void Scribe::LiftAll(double at) { Lift(at, 0, kChannels << 8); }

void Scribe::Lift(double at, int from_key, int to_key) {
  const auto first = held_.lower_bound(from_key);
  const auto last = held_.lower_bound(to_key);
  for (auto key = first; key != last; ++key) {
    for (const std::size_t index : key->second) played_.notes[index].end = at;
  }
  held_.erase(first, last);
}

}  // namespace kept::jam
