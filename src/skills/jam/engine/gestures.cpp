#include "jam/engine/gestures.h"

#include <algorithm>
#include <array>
#include <span>

namespace kept::jam {
namespace {

struct PedalGesture {
  std::uint8_t controller;
  std::size_t presses;
  double within;
  bool needs_idle_hands;
};

// Pianists flutter the sustain pedal as they play, so that one asks for more.
constexpr auto kPedalGestures = std::to_array<PedalGesture>(
    {{kSustainPedal, 3, 1.2, true}, {66, 2, 0.8, false}, {67, 2, 0.8, false}});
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
  std::array<bool, kChannels> is_down{};
  std::array<std::vector<double>, kChannels> pressed;
  for (const Control& control : performance.controls) {
    if (control.kind() != kControlChange || control.first != gesture.controller) continue;
    // A pedal that senses its depth wavers about the middle, so it has to rise well clear.
    if (control.second < 32) is_down.at(control.channel()) = false;
    if (!control.IsDown() || std::exchange(is_down.at(control.channel()), true)) continue;
    std::vector<double>& presses = pressed.at(control.channel());
    std::erase_if(presses, [&](double at) {
      return control.at - at > gesture.within ||
             (gesture.needs_idle_hands && next_note(at) != next_note(control.at));
    });
    presses.push_back(control.at);
    if (presses.size() < gesture.presses) continue;
    AddMark(performance, control.at);
    presses.clear();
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
