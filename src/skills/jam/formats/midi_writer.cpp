#include <algorithm>
#include <cmath>
#include <tuple>

#include "jam/formats/midi_file.h"

namespace kept::jam {
namespace {

constexpr int kTicksPerBeat = 960;

// At one tick, in this order: a key that rises and falls again must rise first.
enum class Rank { kSetting, kKeyUp, kControl, kKeyDown, kEnd };

struct Written {
  std::int64_t tick;
  Rank rank;
  std::string bytes;
};

std::string Spelt(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += static_cast<char>(value);
  return bytes;
}

std::string BigEndian(std::int64_t value, int width) {
  std::string bytes;
  for (int shift = 8 * (width - 1); shift >= 0; shift -= 8)
    bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string VariableLength(std::int64_t value) {
  std::string bytes(1, static_cast<char>(value & 0x7F));
  while ((value >>= 7) > 0) bytes.insert(0, 1, static_cast<char>((value & 0x7F) | 0x80));
  return bytes;
}

}  // namespace

std::string WriteMidi(const Performance& performance, std::string_view title) {
  const auto tick = [&](double at) -> std::int64_t {
    return std::llround(performance.tempo.BeatAt(at) * kTicksPerBeat);
  };
  std::vector<Written> events;
  if (!title.empty()) {
    events.push_back(
        {0, Rank::kSetting,
         Spelt({0xFF, 0x03}) + VariableLength(std::ssize(title)) + std::string(title)});
  }
  for (const TempoMap::Change& change : performance.tempo.changes()) {
    events.push_back(
        {tick(change.at), Rank::kSetting,
         Spelt({0xFF, 0x51, 3}) + BigEndian(std::llround(change.seconds_per_beat * 1e6), 3)});
  }
  for (const Meter& meter : performance.meters) {
    events.push_back({tick(meter.at), Rank::kSetting,
                      Spelt({0xFF, 0x58, 4, meter.beats, meter.unit_power, 24, 8})});
  }
  for (const double at : performance.markers) {
    events.push_back({tick(at), Rank::kSetting, Spelt({0xFF, 0x06, 4}) + "Keep"});
  }
  for (const Control& control : performance.controls) {
    std::string bytes = Spelt({control.status, control.first, control.second});
    if ((control.status & 0xE0) == kProgramChange) bytes.pop_back();
    events.push_back({tick(control.at), Rank::kControl, std::move(bytes)});
  }
  for (const Note& note : performance.notes) {
    events.push_back({tick(note.start), Rank::kKeyDown,
                      Spelt({0x90 | note.channel, note.pitch, note.velocity})});
    events.push_back({std::max(tick(note.end), tick(note.start) + 1), Rank::kKeyUp,
                      Spelt({0x80 | note.channel, note.pitch, 0})});
  }
  const std::int64_t last = std::ranges::max(events, {}, &Written::tick).tick;
  events.push_back(
      {std::max(last, tick(performance.duration)), Rank::kEnd, Spelt({0xFF, 0x2F, 0})});
  std::ranges::stable_sort(events, {},
                           [](const Written& event) { return std::tuple(event.tick, event.rank); });

  std::string track;
  std::int64_t before = 0;
  for (const Written& event : events) {
    track += VariableLength(event.tick - before) + event.bytes;
    before = event.tick;
  }
  return "MThd" + BigEndian(6, 4) + BigEndian(0, 2) + BigEndian(1, 2) +
         BigEndian(kTicksPerBeat, 2) + "MTrk" + BigEndian(std::ssize(track), 4) + track;
}

}  // namespace kept::jam
