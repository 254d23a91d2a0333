#include <algorithm>

#include "core/error.h"
#include "jam/engine/scribe.h"
#include "jam/formats/midi_file.h"

namespace kept::jam {
namespace {

constexpr std::uint8_t kMeta = 0xFF;
enum MetaType : std::uint8_t { kMarker = 0x06, kEndOfTrack = 0x2F, kTempo = 0x51, kMeter = 0x58 };

struct Unreadable : std::exception {};

class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  std::size_t left() const { return rest_.size(); }

  std::uint8_t Peek() const {
    if (rest_.empty()) throw Unreadable();
    return static_cast<std::uint8_t>(rest_.front());
  }

  std::string_view Take(std::size_t count) {
    if (count > rest_.size()) throw Unreadable();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t Number(std::size_t width) {
    std::uint32_t value = 0;
    for (const char byte : Take(width)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  }

  std::uint8_t Data() { return static_cast<std::uint8_t>(Number(1) & 0x7F); }

  std::uint32_t Variable() {
    std::uint32_t value = 0;
    for (int i = 0; i < 4; ++i) {
      const std::uint32_t byte = Number(1);
      value = value << 7 | (byte & 0x7F);
      if (byte < 0x80) return value;
    }
    throw Unreadable();
  }

 private:
  std::string_view rest_;
};

struct TrackEvent {
  std::uint64_t tick = 0;
  std::uint32_t value = 0;  // of a meta event
  std::uint8_t status = 0;
  std::uint8_t first = 0;  // a meta event's type
  std::uint8_t second = 0;
};

// True at the end of the track.
bool ReadMeta(Cursor& track, std::uint64_t tick, std::vector<TrackEvent>& events) {
  const std::uint8_t type = track.Data();
  Cursor body(track.Take(track.Variable()));
  if (type == kTempo && body.left() >= 3) events.push_back({tick, body.Number(3), kMeta, type});
  if (type == kMeter && body.left() >= 2) events.push_back({tick, body.Number(2), kMeta, type});
  if (type == kMarker || type == kEndOfTrack) events.push_back({tick, 0, kMeta, type});
  return type == kEndOfTrack;
}

void ReadTrack(Cursor& track, std::uint64_t tick, std::vector<TrackEvent>& events) {
  // Running status outlives meta and system events, as some writers assume.
  std::uint8_t running = 0;
  while (track.left() > 0) {
    tick += track.Variable();
    const auto status = track.Peek() < 0x80 ? running : static_cast<std::uint8_t>(track.Number(1));
    if (status == 0) throw Unreadable();
    if (status == kMeta) {
      if (ReadMeta(track, tick, events)) return;
    } else if (status == 0xF0 || status == 0xF7) {
      track.Take(track.Variable());
    } else if (status > 0xF0) {
      track.Take(status == 0xF2 ? 2 : static_cast<std::size_t>(status == 0xF1 || status == 0xF3));
    } else {
      running = status;
      const std::uint8_t first = track.Data();
      const bool is_short = (status & 0xE0) == kProgramChange;
      events.push_back({tick, 0, status, first, is_short ? std::uint8_t{0} : track.Data()});
    }
  }
}

// False when a track is cut short, garbled or missing.
bool ReadTracks(Cursor& file, bool in_sequence, std::uint32_t declared,
                std::vector<TrackEvent>& events) {
  bool is_whole = true;
  std::uint32_t found = 0;
  while (file.left() >= 8) {
    const bool is_track = file.Take(4) == "MTrk";
    const std::size_t length = file.Number(4);
    // A recorder that never came back to its header leaves the length at zero.
    const bool is_open = is_track && length == 0 && found + 1 >= declared;
    Cursor track(file.Take(is_open ? file.left() : std::min(length, file.left())));
    if (!is_track) continue;
    ++found;
    const bool is_short = track.left() < length;
    try {
      ReadTrack(track, in_sequence && !events.empty() ? events.back().tick : 0, events);
      is_whole &= !is_short || (!events.empty() && events.back().status == kMeta &&
                                events.back().first == kEndOfTrack);
    } catch (const Unreadable&) {
      is_whole = false;
    }
  }
  return is_whole && found >= declared;
}

// Turns events, in order of tick, into a performance.
class Sequencer {
 public:
  explicit Sequencer(std::uint32_t division) : division_(division) {
    played_.has_grid = !IsSmpte();
  }

  void Play(const TrackEvent& event) {
    const double at = SecondsAt(event.tick);
    if (at > kMaxSeconds)
      throw Error(Fault::kInvalid, "It lasts over 8 hours, which is the most that Kept reads.");
    played_.duration = at;
    if (event.status == kMeta) {
      PlayMeta(event, at);
    } else {
      scribe_.Hear(at, {event.status, event.first, event.second});
    }
  }

  Performance Finish() && {
    scribe_.LiftAll(played_.duration);
    return std::move(played_);
  }

 private:
  bool IsSmpte() const { return division_ >= 0x8000; }

  double SecondsAt(std::uint64_t tick) const {
    if (!IsSmpte()) return played_.tempo.SecondsAt(static_cast<double>(tick) / division_);
    const std::uint32_t frames = 256 - (division_ >> 8);
    return static_cast<double>(tick) / (frames == 29 ? 29.97 : frames) / (division_ & 0xFF);
  }

  void PlayMeta(const TrackEvent& event, double at) {
    if (event.first == kMarker) played_.markers.push_back(at);
    if (event.first == kTempo && event.value > 0) played_.tempo.Set(at, event.value / 1e6);
    if (event.first == kMeter) {
      played_.meters.push_back({at, static_cast<std::uint8_t>(event.value >> 8),
                                static_cast<std::uint8_t>(event.value)});
    }
  }

  const std::uint32_t division_;
  Performance played_;
  Scribe scribe_{played_};
};

}  // namespace

MidiFile ReadMidi(std::string_view bytes) {
  if (bytes.size() > kMaxMidiBytes)
    throw Error(Fault::kInvalid, "A MIDI file may be at most 32 MB.");
  const std::size_t start = bytes.find("MThd");
  if (start == std::string_view::npos || bytes.size() - start < 14) {
    throw Error(Fault::kInvalid, "It has no whole MIDI header.");
  }
  Cursor file(bytes.substr(start + 4));
  const std::size_t header_length = file.Number(4);
  const std::uint32_t format = file.Number(2);
  const std::uint32_t tracks = file.Number(2);
  const std::uint32_t division = file.Number(2);
  const bool has_no_ticks = division == 0 || (division >= 0x8000 && (division & 0xFF) == 0);
  if (format > 2 || has_no_ticks || header_length < 6 || header_length - 6 > file.left()) {
    throw Error(Fault::kInvalid, "Its MIDI header is damaged.");
  }
  file.Take(header_length - 6);

  std::vector<TrackEvent> events;
  const bool is_whole = ReadTracks(file, format == 2, tracks, events);
  std::ranges::stable_sort(events, {}, &TrackEvent::tick);
  Sequencer player(division);
  for (const TrackEvent& event : events) player.Play(event);
  return {std::move(player).Finish(), !is_whole};
}

}  // namespace kept::jam
