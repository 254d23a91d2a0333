#include "jam/engine/performance.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace kept::jam {
namespace {

// A note this far ahead of a beat was meant for it.
constexpr double kEarly = 0.06;
constexpr int kFirstModeMessage = 120;

template <class Item, class Key>
void Merge(std::vector<Item>& items, const std::vector<Item>& more, Key key) {
  items.insert(items.end(), more.begin(), more.end());
  std::ranges::stable_sort(items, {}, key);
  const auto repeated = std::ranges::unique(items, {}, key);
  items.erase(repeated.begin(), repeated.end());
}

std::vector<Control> ControlsBetween(const std::vector<Control>& controls, double from, double to) {
  // Bank and parameter numbers must precede what they select, so the order is kept.
  std::map<std::pair<int, int>, const Control*> in_force;
  for (const Control& control : controls) {
    if (control.at > from) break;
    const bool is_controller = control.kind() == kControlChange;
    if (is_controller && control.first >= kFirstModeMessage) continue;
    in_force[{control.status, is_controller ? control.first : 0}] = &control;
  }
  std::vector<const Control*> chosen;
  chosen.reserve(in_force.size());
  for (const auto& [key, control] : in_force) chosen.push_back(control);
  std::ranges::sort(chosen);
  for (const Control& control : controls) {
    if (control.at > from && control.at < to) chosen.push_back(&control);
  }

  std::vector<Control> part;
  std::array<bool, kChannels> is_down{};
  for (const Control* control : chosen) {
    part.push_back(*control);
    part.back().at = std::max(0.0, control->at - from);
    if (control->IsPedal()) is_down.at(control->channel()) = control->IsDown();
  }
  for (std::uint8_t channel = 0; channel < kChannels; ++channel) {
    if (!is_down.at(channel)) continue;
    part.push_back({to - from, static_cast<std::uint8_t>(kControlChange | channel), kSustainPedal});
  }
  return part;
}

}  // namespace

void TempoMap::Set(double at, double seconds_per_beat) {
  const Change change{at, BeatAt(at), seconds_per_beat};
  if (changes_.back().at >= at) changes_.pop_back();
  changes_.push_back(change);
}

const TempoMap::Change& TempoMap::InForce(double at) const {
  return *std::prev(
      std::ranges::upper_bound(changes_.begin() + 1, changes_.end(), at, {}, &Change::at));
}

double TempoMap::BeatAt(double seconds) const {
  const Change& change = InForce(seconds);
  return change.beat + (seconds - change.at) / change.seconds_per_beat;
}

double TempoMap::SecondsAt(double beat) const {
  const Change& change = *std::prev(
      std::ranges::upper_bound(changes_.begin() + 1, changes_.end(), beat, {}, &Change::beat));
  return change.at + (beat - change.beat) * change.seconds_per_beat;
}

void Performance::Add(const std::vector<Note>& more_notes,
                      const std::vector<Control>& more_controls) {
  Merge(notes, more_notes,
        [](const Note& note) { return std::tuple(note.start, note.channel, note.pitch); });
  if (!more_controls.empty()) {
    Merge(controls, more_controls, [](const Control& control) {
      return std::tuple(control.at, control.status, control.first, control.second);
    });
  }
  for (const Note& note : more_notes) duration = std::max(duration, note.end);
}

float AccentOf(const Note& note) {
  const float force = static_cast<float>(note.velocity) / 127;
  if (note.IsDrum()) {
    const bool is_kick = note.pitch == 35 || note.pitch == 36;
    return force * (is_kick ? 1.5F : note.pitch >= 37 && note.pitch <= 40 ? 1.2F : 0.3F);
  }
  const double depth = std::clamp((60 - note.pitch) / 12.0, 0.0, 1.0);
  return force *
         static_cast<float>((0.1 + std::min(note.end - note.start, 1.0)) * (1 + 1.5 * depth));
}

std::vector<Note> Sounding(const Performance& performance) {
  struct Held {
    double from;
    double until;
  };
  std::array<std::vector<Held>, kChannels> pedalled;
  std::array<bool, kChannels> is_down{};
  for (const Control& control : performance.controls) {
    if (!control.IsPedal() || control.IsDown() == is_down.at(control.channel())) continue;
    is_down.at(control.channel()) = control.IsDown();
    std::vector<Held>& spans = pedalled.at(control.channel());
    if (control.IsDown()) spans.push_back({control.at, performance.duration});
    if (!control.IsDown()) spans.back().until = control.at;
  }

  std::vector<Note> notes = performance.notes;
  std::array<std::array<Note*, 128>, kChannels> last{};
  for (Note& note : notes) {
    const std::vector<Held>& spans = pedalled.at(note.channel);
    const auto span = std::ranges::upper_bound(spans, note.end, {}, &Held::until);
    if (span != spans.end() && span->from <= note.end && !note.IsDrum()) note.end = span->until;
    Note*& before = last.at(note.channel).at(note.pitch);
    if (before != nullptr) before->end = std::min(before->end, note.start);
    before = &note;
  }
  return notes;
}

Performance Excerpt(const Performance& whole, double from, double to) {
  Performance part{.controls = ControlsBetween(whole.controls, from, to),
                   .has_grid = whole.has_grid,
                   .duration = to - from};
  for (Note note : whole.notes) {
    const bool is_over = note.start < from - kEarly && note.end <= from + kEarly;
    const bool is_next =
        note.start >= to || (note.start >= to - kEarly && note.end > to + kEarly / 2);
    if (is_over || is_next) continue;
    const double length = note.end - note.start;
    note.start = std::max(0.0, note.start - from);
    note.end =
        std::min(std::max(note.end - from, note.start + std::min(length, kEarly)), part.duration);
    part.notes.push_back(note);
  }
  part.tempo.Set(0, whole.tempo.InForce(from + 1e-6).seconds_per_beat);
  for (const TempoMap::Change& change : whole.tempo.changes()) {
    if (change.at > from + 1e-6 && change.at < to)
      part.tempo.Set(change.at - from, change.seconds_per_beat);
  }
  for (Meter meter : whole.meters) {
    if (meter.at >= to) break;
    meter.at = std::max(0.0, meter.at - from);
    if (meter.at == 0) part.meters.clear();
    part.meters.push_back(meter);
  }
  return part;
}

}  // namespace kept::jam
