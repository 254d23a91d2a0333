#include "jam/tape.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>

#include "core/limits.h"
#include "jam/engine/gestures.h"
#include "jam/engine/note_frames.h"
#include "jam/formats/audio_source.h"
#include "jam/formats/key_log.h"
#include "jam/formats/raw_bytes.h"
#include "jam/formats/synth.h"
#include "jam/formats/wav_writer.h"

namespace kept::jam {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLiveSound = "live.wav";
constexpr const char* kTimelineFile = "timeline.jsonl";
constexpr std::size_t kFramesAMinute = std::size_t{60} * kFrameRate;
constexpr float kQuietestSound = 0.01F;
constexpr std::int64_t kMaxLiveSamples = 2'000'000'000;  // a WAV file holds 4 GiB

// What the cache holds ahead of the frames.
struct CacheHead {
  std::int64_t layout = kFrameLayout;
  double duration = 0;
};

bool ReadCache(const fs::path& cache, Recording& played) {
  const Fd file(open(cache.c_str(), O_RDONLY | O_CLOEXEC));
  CacheHead head;
  if (!file || !ReadInto<CacheHead>(file, {&head, 1}) || head.layout != kFrameLayout) return false;
  played.duration = head.duration;
  played.frames.resize((fs::file_size(cache) - sizeof head) / sizeof(Frame));
  return ReadInto<Frame>(file, played.frames);
}

void WriteCache(const fs::path& cache, const Recording& played) {
  const CacheHead head{.duration = played.duration};
  SaveCache(cache, {BytesOf<CacheHead>({&head, 1}), BytesOf<Frame>(played.frames)});
}

Fd OpenToWrite(const fs::path& file, int flags) {
  return Fd(CheckCall(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0600),
                      "store the recording"));
}

void WriteAt(const Fd& file, std::int64_t offset, std::string_view bytes) {
  CheckCall(lseek(file.get(), offset, SEEK_SET), "store the recording");
  WriteAll(file.get(), bytes);
}

}  // namespace

Tape::Tape(TapeFiles files, const Jam& jam, const std::stop_token& stop)
    : files_(std::move(files)),
      is_live_(jam.file.empty()),
      is_from_keyboard_(*jam.is_from_keyboard),
      last_sound_(jam.last_sound) {
  if (!is_live_) {
    ReadFinished(jam, stop);
  } else if (is_from_keyboard_) {
    played_.performance.emplace();
    CatchUp();
  } else if (fs::exists(files_.folder / kLiveSound) && jam.material == Material::kAudio) {
    ReadLiveSound();
  }
  std::ifstream lines(files_.folder / kTimelineFile);
  for (std::string line; std::getline(lines, line);) {
    // A line that a crash cut short was never acknowledged.
    if (Json::accept(line)) Absorb(FromJson<Timeline>(ParseJson(line)));
  }
  if (is_live_ && played_.performance) MarkGestures(*played_.performance);
}

bool Tape::CatchUp() {
  std::error_code absent;
  const fs::path log = files_.folder / kKeyLogFile;
  if (!is_from_keyboard_ || fs::file_size(log, absent) == key_log_bytes_ || absent) return false;
  const std::string bytes = ReadFile(log, kMaxNotes * kKeyRecordBytes);
  key_log_bytes_ = bytes.size();
  Performance& performance = played_.performance.emplace(ReadKeyLog(bytes));
  for (const Note& note : performance.notes) last_sound_ = std::max(last_sound_, note.end);
  MarkGestures(performance);
  played_.duration = performance.duration;
  NoteGrowth();
  return true;
}

void Tape::ReadFinished(const Jam& jam, const std::stop_token& stop) {
  const fs::path file = files_.folder / jam.file;
  if (jam.material == Material::kAudio) sound_ = file;
  if (ReadCache(files_.cache, played_)) return;
  played_ = ReadRecording(file, jam.name, stop);
  if (!played_.performance) WriteCache(files_.cache, played_);
}

void Tape::ReadLiveSound() {
  sound_ = files_.folder / kLiveSound;
  live_rate_ = OpenAudio(sound_)->rate;
  analyser_.emplace(live_rate_);
  const MusicFile music = MusicFile::Open(sound_);
  for (std::string pcm = "  "; pcm.size() > 1; Analyse(pcm))
    pcm = ReadAt(music.file.get(), kWavHeaderBytes + 2 * live_samples_, 64 * kKiB);
}

void Tape::Analyse(std::string_view pcm) {
  std::vector<float> mono(pcm.size() / 2);
  float peak = 0;
  for (std::size_t i = 0; i < mono.size(); ++i) {
    const auto sample = static_cast<std::int16_t>(static_cast<std::uint8_t>(pcm[2 * i]) |
                                                  static_cast<std::uint8_t>(pcm[2 * i + 1]) << 8);
    mono[i] = static_cast<float>(sample) / 32768;
    peak = std::max(peak, std::abs(mono[i]));
  }
  analyser_->Add(mono, played_.frames);
  live_samples_ += std::ssize(mono);
  played_.duration = static_cast<double>(live_samples_) / live_rate_;
  if (peak > kQuietestSound) last_sound_ = played_.duration;
  NoteGrowth();
}

std::int64_t Tape::AddSound(std::string_view pcm, std::int64_t offset, int rate) {
  if (live_rate_ == 0 && material() != Material::kEmpty)
    throw Error(Fault::kInvalid, "This jam is not being recorded from a microphone.");
  if (live_rate_ != 0 && rate != live_rate_)
    throw Error(Fault::kInvalid, "This jam is being recorded at {} Hz.", live_rate_);
  if (pcm.size() % 2 != 0) throw Error(Fault::kInvalid, "Send whole 16-bit samples.");
  const std::int64_t total = offset + std::ssize(pcm) / 2;
  if (offset > live_samples_ || total <= live_samples_) return live_samples_;
  if (total > kMaxLiveSamples || static_cast<double>(total) / rate > kMaxSeconds)
    throw Error(Fault::kInvalid, "The jam has reached its limit of 8 hours, or 4 GB.");
  pcm.remove_prefix(2 * (live_samples_ - offset));
  const Fd file = OpenToWrite(files_.folder / kLiveSound, 0);
  WriteAt(file, kWavHeaderBytes + 2 * live_samples_, pcm);
  WriteAt(file, 0, WavHeader(rate, 1, 16, 2 * total));
  CheckCall(fdatasync(file.get()), "store the recording");
  if (!analyser_) analyser_.emplace(rate);
  live_rate_ = rate;
  sound_ = files_.folder / kLiveSound;
  const std::size_t minutes = played_.frames.size() / kFramesAMinute;
  Analyse(pcm);
  // The scorer keeps its work, so that a question after an hour has only a minute to catch up on.
  if (played_.frames.size() / kFramesAMinute > minutes) scores();
  return live_samples_;
}

void Tape::Add(const Timeline& timeline) {
  if (timeline.IsEmpty()) return;
  if (is_from_keyboard_)
    throw Error(Fault::kInvalid, "This jam is the keyboard's own, so it takes only markers.");
  if (!sound_.empty())
    throw Error(Fault::kInvalid, "This jam is a sound recording, so it takes only markers.");
  const std::size_t held =
      played_.performance ? played_.performance->notes.size() + played_.performance->controls.size()
                          : 0;
  if (held + timeline.notes->size() + timeline.controls->size() > kMaxNotes)
    throw Error(Fault::kInvalid, "A jam holds at most {} notes and messages.", kMaxNotes);
  const Fd file = OpenToWrite(files_.folder / kTimelineFile, O_APPEND);
  // The break comes first, so that a line cut short spoils no other.
  WriteAll(file.get(), "\n" + DumpJson(ToJson(timeline)));
  CheckCall(fdatasync(file.get()), "store the recording");
  Absorb(timeline);
  if (is_live_ && played_.performance) MarkGestures(*played_.performance);
}

void Tape::Absorb(const Timeline& timeline) {
  std::vector<Note> notes;
  std::vector<Control> controls;
  std::ranges::transform(*timeline.notes, std::back_inserter(notes), &TimelineNote::ToNote);
  std::ranges::transform(*timeline.controls, std::back_inserter(controls),
                         &TimelineControl::ToControl);
  if (!notes.empty() || !controls.empty()) {
    if (!played_.performance) played_.performance.emplace();
    played_.performance->Add(notes, controls);
  }
  for (const Note& note : notes) last_sound_ = std::max(last_sound_, note.end);
  for (const TimelineFrame& given : *timeline.frames) {
    Chroma chroma;
    std::ranges::transform(*given.chroma, chroma.begin(), [](double energy) {
      return static_cast<float>(std::clamp(energy, 0.0, 1e9));
    });
    Frame frame = FrameOf(chroma);
    frame.level = static_cast<float>(given.level->value_or(frame.level));
    frame.flux = static_cast<float>(*given.flux);
    frame.onsets = static_cast<float>(*given.onsets);
    given_frames_[std::lround(*given.t * kFrameRate)] = frame;
    last_sound_ = std::max(last_sound_, *given.t);
  }
  played_.duration = std::max({played_.duration, last_sound_, *timeline.until});
  if (played_.performance) played_.performance->duration = played_.duration;
  NoteGrowth();
}

Material Tape::material() const {
  if (!sound_.empty()) return Material::kAudio;
  if (played_.performance) return Material::kMidi;
  return given_frames_.empty() ? Material::kEmpty : Material::kFrames;
}

void Tape::NoteGrowth() {
  are_frames_stale_ = sound_.empty();
  are_takes_stale_ = true;
  scores_.reset();
}

const Frames& Tape::frames() {
  if (std::exchange(are_frames_stale_, false)) {
    played_.frames = played_.performance ? FramesOf(*played_.performance) : Frames();
    Frames& all = played_.frames;
    all.resize(std::max<std::size_t>(all.size(), std::lround(played_.duration * kFrameRate)));
    // A frame stands until the next, for a second at most.
    for (const auto& [index, frame] : given_frames_) {
      for (std::size_t i = index; i < std::min(index + kFrameRate, all.size()); ++i) {
        all[i] = frame;
        if (i > index) all[i].onsets = 0;
      }
    }
  }
  return played_.frames;
}

const Scores& Tape::scores() {
  if (!scores_) scores_ = scorer_.Score(frames(), SourceOf(played_.performance));
  return *scores_;
}

const std::vector<Take>& Tape::takes() {
  if (are_takes_stale_) takes_ = TakesOf(frames(), played_.performance, duration(), takes_);
  are_takes_stale_ = false;
  return takes_;
}

Clip Tape::Sound(double from, double to) const {
  if (!sound_.empty()) return ReadClip(sound_, from, to);
  if (played_.performance) return Synthesise(Excerpt(*played_.performance, from, to));
  throw Error(Fault::kConflict, "This jam has no sound or notes, so there is nothing to play.");
}

}  // namespace kept::jam
