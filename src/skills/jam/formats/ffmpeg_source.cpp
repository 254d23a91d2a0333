// M4A, WebM and the rarer kinds of Ogg, through an ffmpeg child: linking its libraries would slow
// every start of Kept.
#include <fcntl.h>
#include <sndfile.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <optional>
#include <thread>
#include <vector>

#include "jam/formats/audio_source.h"

namespace kept::jam {
namespace {

constexpr std::chrono::minutes kChildTime{15};

// One run of ffmpeg, whose only input is the file, as its standard input.
class Child {
 public:
  Child(const MusicFile& music, double from) : complaints_(memfd_create("ffmpeg", MFD_CLOEXEC)) {
    std::array<int, 2> ends{};
    CheckCall(pipe2(ends.data(), O_CLOEXEC), "start ffmpeg");
    output_ = Fd(ends[0]);
    const Fd childs_end(ends[1]);

    // With the demuxer named, a playlist in disguise cannot lead it to another file or an address.
    const std::string demuxer = music.container == Container::kM4a   ? "mov"
                                : music.container == Container::kOgg ? "ogg"
                                                                     : "matroska";
    std::vector<std::string> words = {
        "ffmpeg", "-nostdin",          "-v",    "error", "-protocol_whitelist",
        "file",   "-format_whitelist", demuxer, "-f",    demuxer};
    if (from > 0) words.insert(words.end(), {"-ss", fmt::format("{:.6f}", from)});
    words.insert(words.end(), {"-i", "file:/proc/self/fd/0", "-map", "0:a:0", "-map_metadata", "-1",
                               "-c:a", "pcm_f32be", "-f", "au", "pipe:1"});
    Spawn(words, {music.file.get(), childs_end.get(), complaints_.get()});
    watchdog_ = std::jthread([this](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, stop, kChildTime, [] { return false; });
      ran_out_ = !stop.stop_requested();
      kill(pid_, SIGKILL);
    });
  }

  ~Child() {
    watchdog_ = {};
    waitpid(pid_, nullptr, 0);
  }

  int output() const { return output_.get(); }

  bool Complained() const {
    if (ran_out_)
      throw Error(Fault::kInvalid, "Decoding it took over {} minutes.", kChildTime.count());
    return !ReadAt(complaints_.get(), 0, 1).empty();
  }

 private:
  void Spawn(std::vector<std::string>& words, const std::array<int, 3>& streams) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams.at(i), i);
    const int failure = posix_spawnp(&pid_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT)
      throw Error(Fault::kInvalid, "M4A and WebM files need ffmpeg, which is not installed.");
    if (failure != 0) throw SystemError("start ffmpeg", failure);
  }

  const Fd complaints_;
  Fd output_;
  pid_t pid_ = 0;
  std::atomic<bool> ran_out_ = false;
  std::jthread watchdog_;
};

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

  bool Seek(double seconds) override { return Start(seconds); }
  bool IsDamaged() override { return child_->Complained(); }

 private:
  bool Start(double from) {
    sound_.reset();
    child_.emplace(music_, from);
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
