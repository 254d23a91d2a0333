#include "jam/formats/audio_source.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <optional>

#include "core/limits.h"

namespace kept::jam {
namespace {

constexpr int kMaxRate = 768'000;
constexpr int kMinRate = 1000;

std::int64_t AfterId3(int fd) {
  const std::string tag = ReadAt(fd, 0, 10);
  if (tag.size() < 10 || !tag.starts_with("ID3")) return 0;
  std::int64_t size = 0;
  for (const char byte : tag.substr(6)) size = size << 7 | (byte & 0x7F);
  return size + 10;
}

// 0 unless a layer III frame starts here.
std::size_t Mp3FrameBytes(std::string_view bytes) {
  constexpr std::array<int, 16> kFast = {0,   32,  40,  48,  56,  64,  80, 96,
                                         112, 128, 160, 192, 224, 256, 320};
  constexpr std::array<int, 16> kSlow = {0,  8,  16, 24,  32,  40,  48, 56,
                                         64, 80, 96, 112, 128, 144, 160};
  constexpr std::array<int, 3> kRates = {44'100, 48'000, 32'000};
  if (bytes.size() < 3 || bytes[0] != '\xFF' || (bytes[1] & 0xE6) != 0xE2) return 0;
  const int version = bytes[1] >> 3 & 3;
  const int rate = bytes[2] >> 2 & 3;
  const int kilobits = (version == 3 ? kFast : kSlow).at(bytes[2] >> 4 & 15);
  if (version == 1 || rate == 3 || kilobits == 0) return 0;
  return (version == 0 ? 288'000 : 144'000) * kilobits / kRates.at(rate) + (bytes[2] >> 1 & 1);
}

// A stream that was ripped or cut starts with padding, or in the middle of a frame.
bool HoldsMp3Frames(std::string_view bytes) {
  for (std::size_t start = 0; start < bytes.size(); ++start) {
    std::size_t at = start;
    for (int frames = 1; at < bytes.size() && Mp3FrameBytes(bytes.substr(at)) > 0; ++frames) {
      if (frames == 5) return true;
      at += Mp3FrameBytes(bytes.substr(at));
    }
  }
  return false;
}

std::optional<Container> ContainerOf(int fd) {
  const std::int64_t start = AfterId3(fd);
  std::string head = ReadAt(fd, start, 12);
  head.resize(12);
  const std::string_view magic = std::string_view(head).substr(0, 4);
  const std::string_view form = std::string_view(head).substr(8, 4);
  if (magic == "MThd" || (magic == "RIFF" && form == "RMID")) return Container::kMidi;
  if (form == "WAVE" || magic == "riff") return Container::kWav;
  if (magic == "FORM" && form.starts_with("AIF")) return Container::kAiff;
  if (magic == "caff") return Container::kCaf;
  if (magic == "fLaC") return Container::kFlac;
  if (magic == "OggS") return Container::kOgg;
  if (magic == "\x1A\x45\xDF\xA3") return Container::kWebm;
  if (head.substr(4, 4) == "ftyp") return Container::kM4a;
  if (head.starts_with("#!AMR")) return Container::kAmr;
  // Layer III or II. The byte-order mark of UTF-16 text would pass for layer I.
  const int second = static_cast<unsigned char>(head[1]);
  if (head[0] == '\xFF' && (second & 0xF6) == 0xF0) return Container::kAac;
  const bool is_frame = head[0] == '\xFF' && ((second & 0xE6) == 0xE2 || (second & 0xE6) == 0xE4);
  if (is_frame || HoldsMp3Frames(ReadAt(fd, start, 128 * kKiB))) return Container::kMp3;
  return std::nullopt;
}

// Whether a stream begins after another's first page: files that were joined, or a radio's tracks.
bool HasSeveralOggStreams(int fd) {
  constexpr std::size_t kHeadBytes = 27;
  for (std::int64_t at = 0;;) {
    const std::string page = ReadAt(fd, at, kHeadBytes + 255);
    if (page.size() < kHeadBytes || !page.starts_with("OggS")) return false;
    if (at > 0 && (page[5] & 2) != 0) return true;
    const auto segments = static_cast<unsigned char>(page[kHeadBytes - 1]);
    at += std::int64_t{kHeadBytes} + segments;
    for (const char size : page.substr(kHeadBytes, segments))
      at += static_cast<unsigned char>(size);
  }
}

// What libsndfile does not read, or not whole.
bool NeedsFfmpeg(const MusicFile& music) {
  const std::string head = ReadAt(music.file.get(), 0, 64);
  const auto says = [&](std::string_view word) { return head.find(word) != std::string::npos; };
  if (music.container == Container::kOgg)
    return says("FLAC") || says("Speex") || HasSeveralOggStreams(music.file.get());
  if (music.container == Container::kCaf) return !says("lpcm");
  return music.container >= Container::kM4a;
}

std::unique_ptr<AudioSource> OpenDecoder(MusicFile music) {
  if (music.container == Container::kMp3) return OpenWithMpg123(std::move(music));
  return NeedsFfmpeg(music) ? OpenWithFfmpeg(std::move(music)) : OpenWithSndfile(std::move(music));
}

}  // namespace

std::string ReadAt(int fd, std::int64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(CheckCall(pread(fd, bytes.data(), count, offset), "read it"));
  return bytes;
}

MusicFile MusicFile::Open(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw Error(Fault::kInvalid, "{}.", error ? error.message() : "It is not a file");
  }
  Fd file(CheckCall(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open it"));
  if (ReadAt(file.get(), 0, 1).empty()) throw Error(Fault::kInvalid, "It is empty.");
  const auto container = ContainerOf(file.get());
  if (!container) {
    throw Error(Fault::kInvalid,
                "It is not music data. Kept reads WAV, AIFF, CAF, FLAC, MP3, Ogg, M4A, AAC, AMR, "
                "WebM and MIDI files.");
  }
  return {std::move(file), *container};
}

std::unique_ptr<AudioSource> OpenAudio(const std::filesystem::path& path) {
  auto source = OpenDecoder(MusicFile::Open(path));
  if (source->rate < kMinRate || source->rate > kMaxRate) {
    throw Error(Fault::kInvalid, "Its sample rate, {} Hz, is outside {} to {} Hz.", source->rate,
                kMinRate, kMaxRate);
  }
  return source;
}

}  // namespace kept::jam
