#include "jam/wording.h"

#include <cmath>
#include <ranges>

#include "jam/names.h"
#include "language/tokeniser.h"

namespace kept::jam {
namespace {

constexpr std::size_t kMaxRewordedBytes = 300;

Texts ChordNames(const std::vector<Chord>& chords, std::size_t most) {
  Texts names;
  for (const Chord& chord : chords | std::views::take(most)) names.push_back(ChordName(chord));
  return names;
}

std::string PitchName(double pitch) {
  const auto key = std::lround(pitch);
  return fmt::format("around {} {}", NoteName(static_cast<int>(key)), key / 12 - 1);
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

// Adds the changes, and gives each as something that was done.
Texts NoteChanges(const Contrast& contrast, Description& description) {
  Texts deeds;
  const auto note = [&](const char* aspect, std::string was, std::string became, std::string deed) {
    description.changes.push_back({aspect, std::move(was), std::move(became)});
    deeds.push_back(std::move(deed));
  };
  const std::string harmony = contrast.loop_chords.empty()
                                  ? "no clear chord"
                                  : JoinWords(ChordNames(contrast.loop_chords, 24), 4);
  Texts notes;
  for (const int index : contrast.new_notes) notes.push_back(NoteName(index));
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
  return deeds;
}

std::string WhatFollowed(const Idea& idea, const std::string& went_back_to) {
  if (idea.sequel == Sequel::kReturned)
    return fmt::format(" Then you went back to {}.", went_back_to);
  if (idea.sequel == Sequel::kStopped) return " Then you stopped.";
  return idea.sequel == Sequel::kMovedOn ? " Then you moved on to something new." : "";
}

}  // namespace

std::string SpokenName(const std::string& name) {
  const std::size_t dot = name.rfind('.');
  const bool has_ending = dot != std::string::npos && dot > 0 && name.size() - dot <= 5 &&
                          name.find(' ', dot) == std::string::npos;
  return name.substr(0, has_ending ? dot : name.size());
}

std::string Stamp(double seconds) {
  const auto whole = std::lround(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string SpokenSeconds(double seconds) {
  const auto whole = std::max(std::lround(seconds), seconds > 0 ? 1L : 0L);
  if (whole < 60) return Count(whole, "second");
  return Count(whole / 60, "minute") + (whole % 60 == 0 ? "" : " " + Count(whole % 60, "second"));
}

std::string_view KindInWords(IdeaKind kind) {
  constexpr auto kWords = Names(
      "an idea that you walked past", "my best guess", "a guess, at an idea that ended in a stop",
      "a guess, at an idea that led somewhere new", "a guess, at a longer idea",
      "the last thing you played", "a passage");
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string KeyAndTempo(const Take* take) {
  Texts facts;
  if (take != nullptr && take->key) facts.push_back(" in " + KeyName(*take->key));
  if (take != nullptr && take->tempo)
    facts.push_back(fmt::format(" at about {:.0f} beats a minute", *take->tempo));
  return fmt::format("{}", fmt::join(facts, ","));
}

Description Describe(const Contrast& contrast, const Idea& idea, const Take* take) {
  Description description{.chords = ChordNames(contrast.chords, 24)};
  const Texts deeds = NoteChanges(contrast, description);
  std::string deed = fmt::format("{}", fmt::join(deeds, ", and "));
  if (deeds.empty() && idea.kind == IdeaKind::kNearMiss) {
    description.changes.push_back({"line", "the loop's pattern", "a pattern unlike the rest"});
    deed = "played a pattern unlike the rest";
  } else if (deeds.empty()) {
    const std::string chords = JoinWords(description.chords, 4);
    deed = "played" + (chords.empty() ? "" : " " + chords + ",") + KeyAndTempo(take);
    if (deed.ends_with(',')) deed.pop_back();
  }
  if (idea.sequel == Sequel::kReturned) {
    description.went_back_to =
        idea.kind == IdeaKind::kNearMiss ? "the loop" : "something you'd played before";
    if (!contrast.loop_chords.empty())
      description.went_back_to += " with " + JoinWords(ChordNames(contrast.loop_chords, 2), 2);
  }
  const bool is_a_guess = idea.kind > IdeaKind::kNearMiss && idea.kind < IdeaKind::kLastPlayed;
  description.speech = fmt::format(
      "{}for about {} you {}.{}", is_a_guess ? "it's only a guess: " : "",
      SpokenSeconds(idea.span().length()), deed, WhatFollowed(idea, description.went_back_to));
  description.text =
      fmt::format("{} It starts at {}.", Capitalized(description.speech), Stamp(idea.approach));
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
