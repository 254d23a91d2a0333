#include "jam/formats/recording.h"

#include <future>

#include "jam/engine/audio_frames.h"
#include "jam/engine/note_frames.h"
#include "jam/formats/audio_source.h"
#include "jam/formats/midi_file.h"
#include "jam/formats/mixer.h"
#include "jam/wording.h"

namespace kept::jam {
namespace {

constexpr std::size_t kBlockSamples = 1 << 18;
// Past this much sound, it is worth a look at whether there is any beyond the limit.
constexpr double kLookAheadAfterSeconds = 900;

Error TooLong() { return {Fault::kInvalid, "It lasts over 8 hours, which is the limit."}; }

bool RunsPastTheLimit(const std::filesystem::path& path) {
  const auto source = OpenAudio(path);
  std::vector<float> block(source->channels);
  return source->Seek(kMaxSeconds + 1) && source->Read(block) > 0;
}

Recording ReadSound(const std::filesystem::path& path, const std::stop_token& stop,
                    bool& is_damaged) {
  const auto source = OpenAudio(path);
  Recording recording;
  AudioAnalyser analyser(source->rate);
  std::vector<float> block(kBlockSamples / source->channels * source->channels);
  Mixer mixer(source->channels);
  std::int64_t heard = 0;
  bool looked_ahead = false;
  // One core decodes the next block while the other analyses this one.
  const auto decode = [&] { return mixer.Mix(std::span(block).first(source->Read(block))); };
  for (std::vector<float> mono = decode(); !mono.empty();) {
    std::future<std::vector<float>> next = std::async(std::launch::async, decode);
    if (stop.stop_requested()) throw Error(Fault::kBusy, "Kept was stopped while reading it.");
    analyser.Add(mono, recording.frames);
    heard += std::ssize(mono);
    recording.duration = static_cast<double>(heard) / source->rate;
    if (recording.duration > kMaxSeconds) throw TooLong();
    if (recording.duration > kLookAheadAfterSeconds && !std::exchange(looked_ahead, true) &&
        RunsPastTheLimit(path))
      throw TooLong();
    mono = next.get();
  }
  analyser.Finish(recording.frames);
  is_damaged = source->IsDamaged();
  return recording;
}

}  // namespace

Recording ReadRecording(const std::filesystem::path& path, std::string_view name,
                        const std::stop_token& stop) {
  Recording recording;
  bool is_damaged = false;
  try {
    if (const MusicFile music = MusicFile::Open(path); music.container == Container::kMidi) {
      MidiFile midi = ReadMidi(ReadAll(music.file.get(), kMaxMidiBytes));
      is_damaged = midi.is_damaged;
      recording.frames = FramesOf(midi.performance);
      recording.duration = midi.performance.duration;
      recording.performance = std::move(midi.performance);
    } else {
      recording = ReadSound(path, stop, is_damaged);
    }
  } catch (const Error& error) {
    throw Error(error.fault() == Fault::kBusy ? Fault::kBusy : Fault::kInvalid,
                "{} cannot be scanned. {}", name, error.what());
  }
  if (is_damaged) {
    recording.warning = fmt::format("{} is truncated or damaged. {} of it could be read.", name,
                                    Stamp(recording.duration));
  }
  return recording;
}

}  // namespace kept::jam
