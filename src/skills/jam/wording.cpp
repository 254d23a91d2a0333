#include "jam/wording.h"

#include <cmath>
#include <ranges>

#include "language/tokeniser.h"

namespace kept::jam {
namespace {

constexpr auto kNoteNames =
    Names("C", "C sharp", "D", "E flat", "E", "F", "F sharp", "G", "A flat", "A", "B flat", "B");
constexpr std::size_t kMaxRewordedBytes = 300;

Texts ChordNames(const std::vector<Chord>& chords, std::size_t most) {
  Texts names;
  for (const auto& [root, is_minor] : chords | std::views::take(most))
    names.push_back(fmt::format("{} {}", root == 1 && !is_minor ? "D flat" : kNoteNames[root],
                                is_minor ? "minor" : "major"));
  return names;
}

std::string PitchName(double pitch) {
  const auto key = std::lround(pitch);
  return fmt::format("around {} {}", kNoteNames[key % 12], key / 12 - 1);
}

std::string Leap(double semitones) {
  const double size = std::abs(semitones);
  return fmt::format("went {} {}", semitones > 0 ? "up" : "down",
                     size > 15    ? "more than an octave"
                     : size > 9.5 ? "about an octave"
                                  : fmt::format("about {:.0f} semitones", size));
}

Texts NumbersIn(const std::string& text) {
  Texts numbers;
  for (const std::string_view part : language::PartsOf(text)) {
    if (part.find_first_of("0123456789") != part.npos) numbers.emplace_back(part);
  }
  return numbers;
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

Description Describe(const Contrast& contrast, const NearMiss& miss) {
  Description description;
  Texts deeds;
  const auto note = [&](const char* aspect, std::string was, std::string became, std::string deed) {
    description.changes.push_back({aspect, std::move(was), std::move(became)});
    deeds.push_back(std::move(deed));
  };
  const std::string harmony = contrast.loop_chords.empty()
                                  ? "no clear chord"
                                  : JoinWords(ChordNames(contrast.loop_chords, 24), 4);
  Texts notes;
  for (const int index : contrast.new_notes) notes.emplace_back(kNoteNames[index]);
  if (const Texts chords = ChordNames(contrast.new_chords, 3); !chords.empty()) {
    note("harmony", harmony, JoinWords(chords, 3), "moved to " + JoinWords(chords, 3));
  } else if (!notes.empty()) {
    note("harmony", harmony, "with " + JoinWords(notes, 4), "brought in " + JoinWords(notes, 4));
  }
  if (contrast.pitch) {
    const auto [loop, idea] = *contrast.pitch;
    note("register", PitchName(loop), PitchName(idea), Leap(idea - loop));
  }
  if (contrast.pace) {
    const auto [loop, idea] = *contrast.pace;
    note("rhythm", fmt::format("{:.1f} attacks a second", loop),
         fmt::format("{:.1f} attacks a second", idea),
         idea > loop ? "made the rhythm busier" : "thinned the rhythm out");
  }
  if (deeds.empty())
    note("line", "the loop's pattern", "an order of notes heard nowhere else",
         "played the same notes in a new pattern");
  description.went_back_to =
      contrast.loop_chords.empty()
          ? "the loop"
          : "the loop with " + JoinWords(ChordNames(contrast.loop_chords, 2), 2);
  description.speech = fmt::format("for about {} you {}. Then you went back to {}.",
                                   SpokenSeconds(miss.abandon - miss.approach),
                                   fmt::join(deeds, ", and "), description.went_back_to);
  description.text = fmt::format("{} The idea starts at {}, and is played only once.",
                                 Capitalized(description.speech), Stamp(miss.approach));
  return description;
}

std::optional<std::string> Reworded(connectors::Models& models, const mcp::Call& call,
                                    const std::string& text) {
  const auto answer = models.Ask(call.caller.household,
                                 {"Reword this for the musician, in at most two short sentences. "
                                  "Keep every fact and add none.",
                                  text, connectors::PatienceOf(call.caller)},
                                 call.cancelled);
  if (!answer) return std::nullopt;
  std::string reworded(Trim(answer->text));
  const Texts measured = NumbersIn(text);
  const bool is_fit = !reworded.empty() && reworded.size() <= kMaxRewordedBytes &&
                      reworded.find_first_of("\n{<_/") == reworded.npos &&
                      std::ranges::all_of(NumbersIn(reworded), [&](const std::string& number) {
                        return Contains(measured, number);
                      });
  return is_fit ? std::optional(reworded) : std::nullopt;
}

mcp::Speech Said(const Jam& jam, const std::string& words) {
  auto speech =
      mcp::Speech::Of(jam.is_simulated ? "in this synthesised demo jam, " + words : words);
  speech.is_labelled = jam.is_simulated;
  return speech;
}

}  // namespace kept::jam
