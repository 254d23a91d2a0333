// The jam engine and its MIDI files.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

#include "core/error.h"
#include "jam/demo.h"
#include "jam/engine/note_frames.h"
#include "jam/formats/midi_file.h"
#include "jam/formats/synth.h"

namespace kept::jam {
namespace {

std::vector<double> PeaksOf(const Frames& frames, Source source = Source::kNotes) {
  std::vector<double> peaks;
  for (const Idea& miss : Scorer().Score(frames, source).excursions) peaks.push_back(miss.peak);
  std::ranges::sort(peaks);
  return peaks;
}

double CosineOf(const std::vector<float>& rows, int width, int a, int b) {
  const auto at = [&](int frame, int i) {
    const int place = frame * width + i;
    return place < 0 || place >= std::ssize(rows) ? 0.0 : rows[place];
  };
  double both = 0;
  double first = 0;
  double second = 0;
  for (int i = -kHalfWindow * width; i < (kHalfWindow + 1) * width; ++i) {
    both += at(a, i) * at(b, i);
    first += at(a, i) * at(a, i);
    second += at(b, i) * at(b, i);
  }
  return both / std::sqrt(first * second);
}

TEST(Profile, AgreesWithComparingEveryPair) {
  constexpr int kWidth = 3;
  constexpr int kCount = kReach + 777;
  std::minstd_rand dice;
  std::vector<float> rows(std::size_t{kWidth} * kCount);
  for (float& value : rows) value = static_cast<float>(dice() % 100) - 30;
  const Matches matches = Profiler(kWidth).Match(rows);
  for (const int frame : {0, 79, 80, 599, 600, 612, 2999, 3000, 3081, 3600, kCount - 1}) {
    double best = 0;
    double earlier = 0;
    for (int other = std::max(0, frame - kReach); other <= std::min(kCount - 1, frame + kReach);
         ++other) {
      if (std::abs(other - frame) >= kApart)
        best = std::max(best, CosineOf(rows, kWidth, frame, other));
      if (other < frame) earlier = best;
    }
    EXPECT_NEAR(matches.best[frame], best, 1e-4) << frame;
    EXPECT_NEAR(matches.earlier[frame], earlier, 1e-4) << frame;
    EXPECT_NEAR(CosineOf(rows, kWidth, frame, matches.best_at[frame]), best, 1e-4) << frame;
  }
}

TEST(Scorer, AJamThatGrewScoresAsIfHeardWhole) {
  const Performance whole = Perform(Fixture::kNightBus);
  Performance longer = whole;
  for (Note note : whole.notes) {
    note.start += whole.duration;
    note.end += whole.duration;
    longer.notes.push_back(note);
  }
  Scorer live;
  live.Score(FramesOf(whole), Source::kNotes);
  const Frames frames = FramesOf(longer);
  EXPECT_EQ(live.Score(frames, Source::kNotes).novelty,
            Scorer().Score(frames, Source::kNotes).novelty);
}

TEST(Scorer, FindsTheSameTwoIdeasInNotesAndInSound) {
  const Performance played = Perform(Fixture::kNeonCorridor);
  const Clip sound = Synthesise(played);
  Frames heard;
  AudioAnalyser analyser(sound.rate);
  analyser.Add(sound.samples, heard);
  analyser.Finish(heard);
  for (const auto& peaks : {PeaksOf(FramesOf(played)), PeaksOf(heard, Source::kSound)}) {
    ASSERT_EQ(peaks.size(), 2U);
    EXPECT_NEAR(peaks[0], 30, 1);
    EXPECT_NEAR(peaks[1], 62, 1);
  }
}

TEST(Scorer, ASectionThatStaysAndSilenceAreNoNearMisses) {
  EXPECT_TRUE(PeaksOf(FramesOf(Perform(Fixture::kNightBus))).empty());
  for (const std::size_t count : {0, 1, 30, 700}) EXPECT_TRUE(PeaksOf(Frames(count)).empty());
}

TEST(MidiFile, AnyExcerptIsReadBackWithNoNoteHanging) {
  const Performance whole = Perform(Fixture::kNeonCorridor);
  EXPECT_TRUE(rc::check([&] {
    const double from = *rc::gen::resize(100, rc::gen::inRange(0, 8000)) / 100.0;
    const Performance part = Excerpt(whole, from, from + *rc::gen::inRange(1, 10));
    const MidiFile file = ReadMidi(WriteMidi(part));
    RC_ASSERT(!file.is_damaged);
    RC_ASSERT(file.performance.notes.size() == part.notes.size());
    RC_ASSERT(std::abs(file.performance.duration - part.duration) < 0.01);
    RC_ASSERT(file.performance.controls.size() == whole.controls.size());
  }));
}

TEST(MidiFile, DamageGivesAnErrorOrNotesThatMakeSense) {
  const std::string clean = WriteMidi(Excerpt(Perform(Fixture::kNeonCorridor), 0, 6));
  EXPECT_TRUE(rc::check([&] {
    std::string bytes = clean;
    const auto any_place = rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, clean.size()));
    for (int i = 0; i < 4; ++i) bytes[*any_place] = *rc::gen::arbitrary<char>();
    bytes.resize(*any_place);
    try {
      const Performance read = ReadMidi(bytes).performance;
      for (const Note& note : read.notes)
        RC_ASSERT(note.start <= note.end && note.end <= read.duration);
    } catch (const Error& error) {
      RC_ASSERT(error.fault() == Fault::kInvalid);
    }
  }));
}

}  // namespace
}  // namespace kept::jam
