// M4A, AAC, AMR, WebM, compressed CAF and the rarer kinds of Ogg, through an ffmpeg child: linking
// its libraries would slow every start of Kept.
#include <fcntl.h>
#include <sndfile.h>

#include <optional>

#include "core/child.h"
#include "jam/formats/audio_source.h"

namespace kept::jam {
namespace {

constexpr std::chrono::minutes kChildTime{15};

// Its only input is the file, as its standard input.
Command Decoding(const MusicFile& music, double from) {
  // With the demuxer named, a playlist in disguise cannot lead it to another file or an address.
  const std::string demuxer(music.container == Container::kM4a    ? "mov"
                            : music.container == Container::kWebm ? "matroska"
                                                                  : NameOf(music.container));
  Texts words = {"ffmpeg", "-nostdin",          "-v",    "error", "-protocol_whitelist",
                 "file",   "-format_whitelist", demuxer, "-f",    demuxer};
  // Looking at the end of a chained Ogg for its length, ffmpeg would complain of another stream.
  if (music.container == Container::kOgg) words.insert(words.end(), {"-seekable", "0"});
  if (from > 0) words.insert(words.end(), {"-ss", fmt::format("{:.6f}", from)});
  // The packets are numbered afresh, as each of those streams begins at time 0.
  words.insert(words.end(), {"-i", "file:/proc/self/fd/0", "-map", "0:a:0", "-map_metadata", "-1",
                             "-bsf:a", "setts=ts=N", "-c:a", "pcm_f32be", "-f", "au", "pipe:1"});
  return {.words = words, .input = music.file.get(), .time_limit = kChildTime};
}

class FfmpegSource final : public AudioSource {
 public:
  explicit FfmpegSource(MusicFile music) : music_(std::move(music)) {
    if (!Start(0)) {
      throw Error(Fault::kInvalid,
                  "It holds no sound that can be decoded. It may be cut short, or not music data.");
    }
  }

  std::size_t Read(std::span<float> samples) override {
    return static_cast<std::size_t>(
        sf_readf_float(sound_.get(), samples.data(), std::ssize(samples) / channels) * channels);
  }

  // The others have no index of their times, or begin them afresh with each stream.
  bool Seek(double seconds) override {
    return (music_.container == Container::kM4a || music_.container == Container::kWebm) &&
           Start(seconds);
  }

  bool IsDamaged() override {
    if (child_->RanOutOfTime())
      throw Error(Fault::kInvalid, "Decoding it took over {} minutes.", kChildTime.count());
    return !child_->Complaints().empty();
  }

 private:
  bool Start(double from) {
    sound_.reset();
    try {
      child_.emplace(Decoding(music_, from));
    } catch (const SystemError& error) {
      if (error.code() != ENOENT) throw;
      throw Error(Fault::kInvalid, "This kind of file needs ffmpeg, which is not installed.");
    }
    SF_INFO info{};
    // libsndfile closes a descriptor that it cannot read, whatever it is told, so it gets its own.
    sound_.reset(sf_open_fd(fcntl(child_->output(), F_DUPFD_CLOEXEC, 0), SFM_READ, &info, SF_TRUE));
    rate = info.samplerate;
    channels = info.channels;
    return sound_ != nullptr;
  }

  const MusicFile music_;
  std::optional<Child> child_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<AudioSource> OpenWithFfmpeg(MusicFile music) {
  return std::make_unique<FfmpegSource>(std::move(music));
}

}  // namespace kept::jam
