#include "jam/engine/describe.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"

namespace kept::jam {
namespace {

constexpr std::array<std::string_view, 12> kNoteNames = {
    "C", "C sharp", "D", "E flat", "E", "F", "F sharp", "G", "A flat", "A", "B flat", "B"};
constexpr double kLoopSeconds = 10;
// A triad is named only when it holds this much of what sounds; by chance it holds a quarter.
constexpr double kLeastTriadShare = 0.45;
constexpr double kLeastRegisterShift = 3;
constexpr double kLeastPaceRatio = 1.25;

struct Passage {
  Chroma chroma{};  // sums to 1, unless nothing has a pitch
  double pitch = 0;
  double pace = 0;  // attacks a second
};

Passage Measure(const Frames& frames, double from, double to) {
  Passage passage;
  double pitched = 0;
  const auto part = Between(frames, from, to);
  for (const Frame& frame : part) {
    std::ranges::transform(passage.chroma, frame.chroma, passage.chroma.begin(), std::plus());
    passage.pitch += frame.pitch;
    pitched += frame.pitch > 0 ? 1 : 0;
    passage.pace += frame.onsets * kFrameRate / static_cast<double>(part.size());
  }
  const float total = std::reduce(passage.chroma.begin(), passage.chroma.end(), 1e-9F);
  for (float& share : passage.chroma) share /= total;
  passage.pitch /= std::max(1.0, pitched);
  return passage;
}

std::string ChordOf(const Chroma& chroma) {
  std::string name;
  double best = kLeastTriadShare;
  for (int root = 0; root < 12; ++root) {
    for (const int third : {4, 3}) {
      const double share =
          1.05 * chroma[root] + chroma[(root + third) % 12] + chroma[(root + 7) % 12];
      if (share <= best) continue;
      best = share;
      name = root == 1 && third == 4
                 ? "D flat major"
                 : fmt::format("{} {}", kNoteNames[root], third == 4 ? "major" : "minor");
    }
  }
  return name;
}

// In the order played. One that lasts a single half-second step is a passing sound.
std::vector<std::string> ChordsOf(const Frames& frames, double from, double to) {
  std::vector<std::string> chords;
  std::string last;
  for (int step = 0; from + step * 0.5 + 1 <= to; ++step) {
    std::string chord = ChordOf(Measure(frames, from + step * 0.5, from + step * 0.5 + 1).chroma);
    if (!chord.empty() && chord == last && !Contains(chords, chord)) chords.push_back(chord);
    last = std::move(chord);
  }
  return chords;
}

std::vector<std::string> NewNotes(const Passage& loop, const Passage& idea) {
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < kNoteNames.size(); ++i) {
    if (idea.chroma[i] > 0.06 && idea.chroma[i] > 2.5 * loop.chroma[i])
      notes.emplace_back(kNoteNames[i]);
  }
  return notes;
}

std::string PitchName(double pitch) {
  const auto key = std::lround(pitch);
  return fmt::format("around {} {}", kNoteNames[key % 12], key / 12 - 1);
}

std::string Shift(double semitones) {
  const double size = std::abs(semitones);
  return fmt::format("went {} {}", semitones > 0 ? "up" : "down",
                     size > 15    ? "more than an octave"
                     : size > 9.5 ? "about an octave"
                                  : fmt::format("about {:.0f} semitones", size));
}

}  // namespace

std::string Stamp(double seconds) {
  const auto whole = std::lround(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string SpokenSeconds(double seconds) {
  const auto whole = std::lround(seconds);
  if (whole < 60) return Count(whole, "second");
  return Count(whole / 60, "minute") + (whole % 60 == 0 ? "" : " " + Count(whole % 60, "second"));
}

Description Describe(const Frames& frames, const NearMiss& miss) {
  const double loop_end = miss.abandon + kLoopSeconds;
  const Passage loop = Measure(frames, miss.abandon + 0.5, loop_end);
  const Passage idea = Measure(frames, miss.approach, miss.abandon);
  const std::vector<std::string> loop_chords = ChordsOf(frames, miss.abandon + 0.5, loop_end);
  std::vector<std::string> chords = ChordsOf(frames, miss.approach, miss.abandon);
  std::erase_if(chords, [&](const std::string& chord) { return Contains(loop_chords, chord); });

  Description description;
  std::vector<std::string> deeds;
  const auto note = [&](const char* aspect, std::string was, std::string became, std::string deed) {
    description.changes.push_back({aspect, std::move(was), std::move(became)});
    deeds.push_back(std::move(deed));
  };
  const std::string harmony = loop_chords.empty() ? "no clear chord" : JoinWords(loop_chords, 4);
  chords.resize(std::min<std::size_t>(chords.size(), 3));
  if (!chords.empty()) {
    note("harmony", harmony, JoinWords(chords, 3), "moved to " + JoinWords(chords, 3));
  } else if (const auto notes = NewNotes(loop, idea); !notes.empty()) {
    note("harmony", harmony, "with " + JoinWords(notes, 4), "brought in " + JoinWords(notes, 4));
  }
  if (loop.pitch > 0 && idea.pitch > 0 && std::abs(idea.pitch - loop.pitch) > kLeastRegisterShift)
    note("register", PitchName(loop.pitch), PitchName(idea.pitch), Shift(idea.pitch - loop.pitch));
  if (std::max(idea.pace, loop.pace) > kLeastPaceRatio * std::min(idea.pace, loop.pace) + 0.2) {
    note("rhythm", fmt::format("{:.1f} attacks a second", loop.pace),
         fmt::format("{:.1f} attacks a second", idea.pace),
         idea.pace > loop.pace ? "made the rhythm busier" : "thinned the rhythm out");
  }
  if (deeds.empty()) {
    note("line", "the loop's pattern", "an order of notes heard nowhere else",
         "played the same notes in a new pattern");
  }
  const auto named = loop_chords.begin() + std::min<std::ptrdiff_t>(2, std::ssize(loop_chords));
  description.went_back_to = loop_chords.empty()
                                 ? "the loop"
                                 : "the loop with " + JoinWords({loop_chords.begin(), named}, 2);
  description.speech = fmt::format("For about {} you {}. Then you went back to {}.",
                                   SpokenSeconds(miss.abandon - miss.approach),
                                   fmt::join(deeds, ", and "), description.went_back_to);
  description.text = fmt::format("{} The idea starts at {}, and is played only once.",
                                 description.speech, Stamp(miss.approach));
  return description;
}

}  // namespace kept::jam
