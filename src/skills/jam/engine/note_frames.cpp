#include "jam/engine/note_frames.h"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace kept::jam {
namespace {

constexpr float kHeldShare = 0.2F;
constexpr float kNoteBlur = 0.2F;
constexpr double kChordSeconds = 0.06;
constexpr int kFirstDrumBand = 4;

// The ways of striking one drum count as that drum, in General MIDI and on Roland's kits.
int DrumOf(int key) {
  constexpr auto kAlike = std::to_array<std::pair<int, int>>({{35, 36},
                                                              {40, 38},
                                                              {22, 42},
                                                              {26, 42},
                                                              {46, 42},
                                                              {41, 43},
                                                              {58, 43},
                                                              {47, 45},
                                                              {50, 48},
                                                              {52, 49},
                                                              {55, 49},
                                                              {57, 49},
                                                              {53, 51},
                                                              {59, 51}});
  const auto* found = std::ranges::find(kAlike, key, &std::pair<int, int>::first);
  return found == kAlike.end() ? key : found->second;
}

// Kick, snare, hi-hat, and the rest.
int DrumBandOf(int drum) {
  if (drum >= 36 && drum <= 39) return kFirstDrumBand + (drum == 36 ? 0 : 1);
  return kFirstDrumBand + (drum == 42 || drum == 44 ? 2 : 3);
}

int RowOf(int key) {
  int row = key - kLowestKey;
  while (row < 0) row += 12;
  while (row >= kKeys) row -= 12;
  return row;
}

void Strike(Frames& frames, const Note& note, float weight, bool as_a_key) {
  const auto at = static_cast<std::size_t>(note.start * kFrameRate);
  const auto late = static_cast<float>(note.start * kFrameRate - static_cast<double>(at));
  const int key = note.IsDrum() ? DrumOf(note.pitch) : note.pitch;
  const int band =
      note.IsDrum() ? DrumBandOf(key) : std::clamp(note.pitch / 12 - 3, 0, kFirstDrumBand - 1);
  for (const auto& [frame, share] : {std::pair(&frames[at], 1 - late), {&frames[at + 1], late}}) {
    frame->hits[band] += weight * share;
    if (as_a_key) frame->keys[RowOf(key)] += weight * share;
  }
}

void Finish(Frame& frame, const Frame& before, const Frame& after, const std::bitset<kKeys>& held) {
  const auto count = static_cast<float>(held.count());
  float drums = 0;
  for (int band = kFirstDrumBand; band < kHitBands; ++band) drums += frame.hits[band];
  frame.level = std::sqrt(count + drums);
  frame.keys = Blur(before.keys, frame.keys, after.keys, kNoteBlur);
  frame.hits = Blur(before.hits, frame.hits, after.hits, kNoteBlur);
  for (float& hit : frame.hits) hit = std::sqrt(hit);
  for (int row = 0; row < kKeys; ++row) {
    if (!held[row]) continue;
    frame.keys[row] += kHeldShare;
    frame.chroma[(row + kLowestKey) % 12] += 1;
    frame.pitch += static_cast<float>(row + kLowestKey) / count;
  }
}

}  // namespace

Frames FramesOf(const Performance& performance) {
  const std::vector<Note> notes = Sounding(performance);
  double end = performance.duration;
  std::array<std::vector<double>, kChannels> starts;
  for (const Note& note : notes) {
    end = std::max(end, note.end);
    starts.at(note.channel).push_back(note.start);
  }
  Frames frames(static_cast<std::size_t>(end * kFrameRate) + 3);
  std::vector<std::bitset<kKeys>> held(frames.size());
  // Notes come in order, so a key that many long notes hold is filled in once.
  std::array<std::size_t, kKeys> held_until{};
  double last_attack = -1;
  // With no other notes, which drums are hit is all the tune there is.
  const bool is_a_kit = std::ranges::all_of(notes, &Note::IsDrum);
  for (const Note& note : notes) {
    const std::vector<double>& others = starts.at(note.channel);
    const auto together = std::ranges::lower_bound(others, note.start + kChordSeconds) -
                          std::ranges::lower_bound(others, note.start - kChordSeconds);
    // A full chord must not drown the tune.
    Strike(frames, note, note.IsDrum() ? 1 : 1 / std::sqrt(static_cast<float>(together)),
           is_a_kit || !note.IsDrum());
    const auto instant = static_cast<std::size_t>(std::lround(note.start * kAttackRate));
    frames[instant / kAttacksAFrame].attacks.at(instant % kAttacksAFrame) += AccentOf(note);
    const auto first = static_cast<std::size_t>(note.start * kFrameRate);
    if (note.start - last_attack > kChordSeconds) {
      frames[first].onsets += 1;
      last_attack = note.start;
    }
    if (note.IsDrum()) continue;
    std::size_t& at = held_until[RowOf(note.pitch)];
    for (at = std::max(at, first); at <= static_cast<std::size_t>(note.end * kFrameRate); ++at)
      held[at][RowOf(note.pitch)] = true;
  }
  Frame before;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Frame struck = frames[i];
    Finish(frames[i], before, i + 1 < frames.size() ? frames[i + 1] : Frame(), held[i]);
    before = struck;
  }
  return frames;
}

}  // namespace kept::jam
