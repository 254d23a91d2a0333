#pragma once

#include <mutex>

#include "jam/engine/audio_frames.h"
#include "jam/engine/scorer.h"
#include "jam/engine/takes.h"
#include "jam/formats/clip.h"
#include "jam/formats/recording.h"
#include "jam/records.h"
#include "jam/selection.h"
#include "jam/timeline.h"

namespace kept::jam {

struct TapeFiles {
  std::filesystem::path folder;
  // These two can be made again.
  std::filesystem::path cache;   // a sound file's frames
  std::filesystem::path digest;  // what a search reads
};

// What was played in one jam: its files, and their contents in memory. Whoever uses it holds its
// mutex.
class Tape {
 public:
  // Reads what there is so far. Throws Error.
  Tape(TapeFiles files, const Jam& jam, const std::stop_token& stop);

  // Both are durable on return, and throw Error(kInvalid) for what does not fit this jam.
  void Add(const Timeline& timeline);
  // 16-bit mono. Returns how many samples there now are; nothing is stored after a gap.
  std::int64_t AddSound(std::string_view pcm, std::int64_t offset, int rate);

  // Reads what the keyboard has added since. False if that is nothing.
  bool CatchUp();

  Material material() const;
  double duration() const { return played_.duration; }
  // The end of the last note, frame or sound that was added while it was in memory.
  double last_sound() const { return last_sound_; }
  const std::string& warning() const { return played_.warning; }
  const std::optional<Performance>& performance() const { return played_.performance; }

  // These go through it again if it has grown.
  const Frames& frames();
  const Scores& scores();
  const std::vector<Take>& takes();
  Offers OffersIn(const Jam& jam) { return {frames(), scores(), takes(), jam.MarkerTimes()}; }

  // MIDI is synthesised. Throws Error(kConflict) for a jam that has only features.
  Clip Sound(double from, double to) const;

  std::mutex mutex;

 private:
  void ReadFinished(const Jam& jam, const std::stop_token& stop);
  void ReadLiveSound();
  void Analyse(std::string_view pcm);
  void Absorb(const Timeline& timeline);
  void NoteGrowth();

  const TapeFiles files_;
  const bool is_live_;
  const bool is_from_keyboard_;
  std::uintmax_t key_log_bytes_ = 0;
  std::filesystem::path sound_;  // empty when there is none
  Recording played_;
  std::map<std::size_t, Frame> given_frames_;
  std::optional<AudioAnalyser> analyser_;
  int live_rate_ = 0;
  std::int64_t live_samples_ = 0;
  double last_sound_ = 0;
  bool are_frames_stale_ = false;
  Scorer scorer_;
  std::optional<Scores> scores_;
  std::vector<Take> takes_;
  bool are_takes_stale_ = true;
};

}  // namespace kept::jam
