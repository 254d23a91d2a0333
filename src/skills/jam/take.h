#pragma once

#include <mutex>

#include "jam/engine/audio_frames.h"
#include "jam/engine/scorer.h"
#include "jam/formats/clip.h"
#include "jam/formats/recording.h"
#include "jam/records.h"
#include "jam/timeline.h"

namespace kept::jam {

struct TakeFiles {
  std::filesystem::path folder;
  std::filesystem::path cache;  // a sound file's frames, which can be made again
};

// What was played in one jam: its files, and their contents in memory. Whoever uses it holds its
// mutex.
class Take {
 public:
  // Reads what there is so far. Throws Error.
  Take(TakeFiles files, const Jam& jam, const std::stop_token& stop);

  // Both are durable on return, and throw Error(kInvalid) for what does not fit this jam.
  void Add(const Timeline& timeline);
  // 16-bit mono. Returns how many samples there now are; nothing is stored after a gap.
  std::int64_t AddSound(std::string_view pcm, std::int64_t offset, int rate);

  Material material() const;
  double duration() const { return played_.duration; }
  // The end of the last note, frame or sound that was added while it was in memory.
  double last_sound() const { return last_sound_; }
  const std::string& warning() const { return played_.warning; }
  const std::optional<Performance>& performance() const { return played_.performance; }

  // These score it again if it has grown.
  const Frames& frames() { return Scored().played_.frames; }
  const Scores& scores() { return *Scored().scores_; }

  // MIDI is synthesised. Throws Error(kConflict) for a jam that has only features.
  Clip Sound(double from, double to) const;

  std::mutex mutex;

 private:
  void ReadFinished(const Jam& jam, const std::stop_token& stop);
  void ReadLiveSound();
  void Analyse(std::string_view pcm);
  void Absorb(const Timeline& timeline);
  Take& Scored();

  const TakeFiles files_;
  std::filesystem::path sound_;  // empty when there is none
  Recording played_;
  std::map<std::size_t, Frame> given_frames_;
  std::optional<AudioAnalyser> analyser_;
  int live_rate_ = 0;
  std::int64_t live_samples_ = 0;
  double last_sound_ = 0;
  Scorer scorer_;
  std::optional<Scores> scores_;
};

}  // namespace kept::jam
