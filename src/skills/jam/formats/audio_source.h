#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "core/posix.h"

namespace kept::jam {

enum class Container { kWav, kAiff, kCaf, kFlac, kOgg, kMp3, kM4a, kWebm, kAac, kAmr, kMidi };
// Also the ending of a file's name.
constexpr auto NamesOf(Container) {
  return Names("wav", "aiff", "caf", "flac", "ogg", "mp3", "m4a", "webm", "aac", "amr", "mid");
}

struct MusicFile {
  Fd file;
  Container container;

  // Goes by the first bytes, never the name. Throws Error(kInvalid) for anything else.
  static MusicFile Open(const std::filesystem::path& path);
};

// Decoded sound, read from start to end. For one thread at a time.
class AudioSource {
 public:
  virtual ~AudioSource() = default;

  // Fills `samples` with interleaved channels, and returns how many it gave: 0 at the end.
  virtual std::size_t Read(std::span<float> samples) = 0;

  // False when the decoder cannot jump there; the source is then of no further use.
  virtual bool Seek(double seconds) = 0;

  // At the end: whether the file was cut short, or had parts that could not be decoded.
  virtual bool IsDamaged() = 0;

  int rate = 0;
  int channels = 0;
  int bits = 16;  // 24 for anything finer
};

// Each throws Error(kInvalid) when the file holds no sound that it can decode.
std::unique_ptr<AudioSource> OpenAudio(const std::filesystem::path& path);
std::unique_ptr<AudioSource> OpenWithSndfile(MusicFile music);
std::unique_ptr<AudioSource> OpenWithMpg123(MusicFile music);
std::unique_ptr<AudioSource> OpenWithFfmpeg(MusicFile music);

// Up to `count` bytes; fewer at the end of the file.
std::string ReadAt(int fd, std::int64_t offset, std::size_t count);

}  // namespace kept::jam
