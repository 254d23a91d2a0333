// Sittings, on a clock that a test can run for hours.

#include <rapidcheck.h>

#include "jam/formats/key_log.h"
#include "jam/listening/recorder.h"
#include "support.h"

namespace kept::testing {
namespace {

class Sittings : public KeptTest {
 protected:
  // A short note at each time. Gives each sitting's count of notes and length, oldest first.
  std::vector<std::pair<std::size_t, long>> Record(const std::vector<double>& times) {
    jam::Library& library = app_->studio().library;
    {
      jam::Recorder recorder(library, app_->households(), Owner(),
                             [](const std::string& trouble) { EXPECT_EQ(trouble, ""); });
      for (const double at : times) {
        recorder.Hear(at, {jam::kKeyDown, 60, 80});
        recorder.Hear(at + 0.1, {jam::kKeyUp, 60, 0});
      }
    }
    std::vector<std::pair<std::size_t, long>> sittings;
    for (const jam::Jam& one : library.List(Owner().household)) {
      const jam::Hearing tape = library.Hear(Owner().household, one);
      sittings.emplace(sittings.begin(), tape->performance()->notes.size(),
                       std::lround(tape->duration()));
    }
    return sittings;
  }
};

TEST_F(Sittings, TenSilentMinutesEndOne) {
  EXPECT_THAT(Record({1000, 1599, 2200, 2201}),
              ::testing::ElementsAre(std::pair(2, 599), std::pair(2, 1)));
}

TEST_F(Sittings, PlayingPastEightHoursGoesOnInAnother) {
  std::vector<double> times;
  for (int minute = 0; minute < 490; minute += 5) times.push_back(60.0 * minute);
  EXPECT_THAT(Record(times), ::testing::ElementsAre(std::pair(96, 475 * 60), std::pair(2, 300)));
}

TEST(KeyLog, CutShortAnywhereItHoldsEveryWholeRecordsNote) {
  EXPECT_TRUE(rc::check([](const std::vector<std::array<std::uint8_t, 3>>& messages) {
    std::string log;
    std::vector<std::size_t> struck_by = {0};
    for (const auto& [status, key, force] : messages) {
      const jam::MidiMessage message{static_cast<std::uint8_t>(0x80 + status % 0x40),
                                     static_cast<std::uint8_t>(120 + key % 8),
                                     static_cast<std::uint8_t>(force % 3)};
      log += jam::KeyRecord(static_cast<double>(struck_by.size()), message);
      struck_by.push_back(struck_by.back() + (message.Strikes() ? 1 : 0));
    }
    const auto kept = *rc::gen::inRange<std::size_t>(0, log.size() + 1);
    const std::size_t whole = kept / jam::kKeyRecordBytes;
    const std::string zeros(kept % jam::kKeyRecordBytes == 0 ? 50 : 0, '\0');
    const jam::Performance read = jam::ReadKeyLog(log.substr(0, kept) + zeros);
    RC_ASSERT(read.notes.size() == struck_by[whole]);
    RC_ASSERT(read.duration == static_cast<double>(whole));
    for (const jam::Note& note : read.notes)
      RC_ASSERT(note.start <= note.end && note.end <= read.duration);
  }));
}

}  // namespace
}  // namespace kept::testing
