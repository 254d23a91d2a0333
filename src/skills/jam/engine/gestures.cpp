#include "jam/engine/gestures.h"

#include <algorithm>
#include <array>
#include <span>

namespace kept::jam {
namespace {

struct PedalGesture {
  std::uint8_t controller;
  std::size_t taps;
  double within;
  bool needs_idle_hands;
};

// Pianists flutter the sustain pedal as they play, so that one asks for more.
constexpr auto kPedalGestures = std::to_array<PedalGesture>(
    {{kSustainPedal, 3, 1.2, true}, {66, 2, 0.8, false}, {67, 2, 0.8, false}});
// A pedal that is used for its sound stays down for longer.
constexpr double kLongestTap = 0.3;
constexpr double kTogetherSeconds = 0.08;
constexpr double kKnocksWithin = 1;
constexpr int kFSharp = 6;

void AddMark(Performance& performance, double at) {
  std::vector<double>& markers = performance.markers;
  // A split keyboard sends its pedal on several channels.
  const auto next = std::ranges::lower_bound(markers, at - kTogetherSeconds);
  if (next == markers.end() || *next > at + kTogetherSeconds) markers.insert(next, at);
}

void MarkPedal(Performance& performance, const PedalGesture& gesture) {
  const auto next_note = [&](double at) {
    return std::ranges::lower_bound(performance.notes, at, {}, &Note::start);
  };
  std::array<std::optional<double>, kChannels> down_since;
  std::array<std::vector<double>, kChannels> tapped;
  for (const Control& control : performance.controls) {
    if (control.kind() != kControlChange || control.first != gesture.controller) continue;
    std::optional<double>& since = down_since.at(control.channel());
    if (control.IsDown() && !since) since = control.at;
    // A pedal that senses its depth wavers about the middle, so it has to rise well clear.
    if (!since || control.second >= 32) continue;
    const double pressed = *std::exchange(since, std::nullopt);
    if (control.at - pressed > kLongestTap) continue;
    std::vector<double>& taps = tapped.at(control.channel());
    std::erase_if(taps, [&](double at) {
      return pressed - at > gesture.within ||
             (gesture.needs_idle_hands && next_note(at) != next_note(pressed));
    });
    taps.push_back(pressed);
    if (taps.size() < gesture.taps) continue;
    AddMark(performance, pressed);
    taps.clear();
  }
}

// How many notes from the first on are three black keys struck together and alone; else 0. A
// keyboard that layers two sounds sends each key twice.
std::size_t KnockAt(std::span<const Note> notes) {
  if (notes.empty()) return 0;
  const int lowest = notes.front().pitch / 12 * 12 + kFSharp;
  unsigned keys = 0;
  std::size_t count = 0;
  for (; count < notes.size() && notes[count].start - notes[0].start <= kTogetherSeconds; ++count) {
    const int above = notes[count].pitch - lowest;
    if (above < 0 || above > 4 || notes[count].IsDrum()) return 0;
    keys |= 1U << above;
  }
  return keys == 0b10101 ? count : 0;
}

void MarkKnocks(Performance& performance) {
  std::vector<Note> music;
  for (std::span<const Note> rest = performance.notes; !rest.empty();) {
    const bool is_apart = music.empty() || rest[0].start - music.back().start > kTogetherSeconds;
    const std::size_t first = is_apart ? KnockAt(rest) : 0;
    const std::size_t second = first > 0 ? KnockAt(rest.subspan(first)) : 0;
    if (second > 0 && rest[first].start - rest[0].start <= kKnocksWithin) {
      AddMark(performance, rest[0].start);
      rest = rest.subspan(first + second);
    } else {
      music.push_back(rest.front());
      rest = rest.subspan(1);
    }
  }
  performance.notes = std::move(music);
}

}  // namespace

void MarkGestures(Performance& performance) {
  for (const PedalGesture& gesture : kPedalGestures) MarkPedal(performance, gesture);
  MarkKnocks(performance);
}

}  // namespace kept::jam
