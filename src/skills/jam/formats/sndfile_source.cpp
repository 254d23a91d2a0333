// WAV, AIFF, CAF, FLAC and Ogg. libsndfile stops at the length that a header gives, so it is shown
// a header that gives none.
#include <sndfile.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "jam/formats/audio_source.h"

namespace kept::jam {
namespace {

// From here up, a WAV size is a streaming recorder's "unknown".
constexpr std::int64_t kUnknownSize = 0x7FFF0000;
constexpr std::int64_t kLongestPage = 65'307;

std::int64_t LittleEndian(std::string_view bytes) {
  std::int64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;)
    value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

class SndfileSource final : public AudioSource {
 public:
  explicit SndfileSource(MusicFile music)
      : file_(std::move(music.file)),
        size_(lseek(file_.get(), 0, SEEK_END)),
        container_(music.container) {
    if (container_ == Container::kWav) UnboundWav();
    if (container_ == Container::kFlac) UnboundFlac();
    SF_INFO info{};
    sound_.reset(sf_open_virtual(&io_, SFM_READ, &info, this));
    if (!sound_)
      throw Error(Fault::kInvalid, "Its header is damaged, or its encoding is unknown. {}",
                  sf_strerror(nullptr));
    rate = info.samplerate;
    channels = info.channels;
    const int encoding = info.format & SF_FORMAT_SUBMASK;
    if (encoding >= SF_FORMAT_PCM_24 && encoding <= SF_FORMAT_DOUBLE &&
        encoding != SF_FORMAT_PCM_U8)
      bits = 24;
  }

  std::size_t Read(std::span<float> samples) override {
    const sf_count_t frames =
        sf_readf_float(sound_.get(), samples.data(), std::ssize(samples) / channels);
    frames_read_ += frames;
    is_damaged_ |= sf_error(sound_.get()) != SF_ERR_NO_ERROR && declared_frames_ != frames_read_;
    return static_cast<std::size_t>(std::max<sf_count_t>(frames, 0) * channels);
  }

  bool Seek(double seconds) override {
    return sf_seek(sound_.get(), std::llround(seconds * rate), SEEK_SET) >= 0;
  }

  bool IsDamaged() override {
    return is_damaged_ || frames_read_ < declared_frames_ ||
           (container_ == Container::kOgg && !EndsWithLastPage());
  }

 private:
  bool IsChunkOrEnd(std::int64_t offset) const {
    const std::string head = ReadAt(file_.get(), offset, 8);
    if (head.size() < 8 || head.starts_with("TAG") || head.starts_with("ID3")) return true;
    const bool is_named =
        std::all_of(head.begin(), head.begin() + 4, [](char c) { return c >= ' ' && c <= 'z'; });
    return is_named && offset + 8 + LittleEndian(head.substr(4)) <= size_;
  }

  void UnboundWav() {
    std::string magic = ReadAt(file_.get(), 0, 4);
    // BW64 is RF64 under a later name, which libsndfile does not know.
    if (magic == "BW64") patches_.push_back({0, magic = "RF64"});
    if (magic != "RIFF" && magic != "RF64") return;
    for (std::int64_t offset = 12, chunks = 0; offset + 8 <= size_ && chunks < 1000; ++chunks) {
      const std::string head = ReadAt(file_.get(), offset, 8);
      const std::int64_t declared = LittleEndian(head.substr(4));
      const std::int64_t end = offset + 8 + declared;
      if (head.starts_with("data") && magic == "RF64") return UnboundRf64(size_ - offset - 8);
      if (head.starts_with("data")) {
        is_damaged_ = end > size_ && declared < kUnknownSize;
        if (!IsChunkOrEnd(end) && !IsChunkOrEnd(end + declared % 2))
          patches_.push_back({offset + 4, "\xFF\xFF\xFF\xFF"});
        return;
      }
      offset = end + declared % 2;
    }
  }

  void UnboundRf64(std::int64_t held) {
    constexpr std::int64_t kSizeAt = 28;
    const std::int64_t declared = LittleEndian(ReadAt(file_.get(), kSizeAt, 7));
    is_damaged_ = declared > held && declared < std::int64_t{1} << 48;
    if (declared > 0 && declared <= held) return;
    Patch& patch = patches_.emplace_back(Patch{kSizeAt});
    for (int byte = 0; byte < 8; ++byte) patch.bytes += static_cast<char>(held >> (8 * byte));
  }

  void UnboundFlac() {
    constexpr std::int64_t kCountAt = 21;  // its 36 bits start in the low half of this byte
    std::string count = ReadAt(file_.get(), kCountAt, 5);
    if (ReadAt(file_.get(), 0, 4) != "fLaC" || count.size() < 5) return;
    patches_.push_back({kCountAt, std::string(5, '\0')});
    patches_.back().bytes[0] = static_cast<char>(count[0] & 0xF0);
    std::ranges::reverse(count);
    declared_frames_ = LittleEndian(count) & 0xF'FFFF'FFFF;
  }

  bool EndsWithLastPage() const {
    const std::string tail =
        ReadAt(file_.get(), std::max<std::int64_t>(0, size_ - kLongestPage), kLongestPage);
    const std::size_t page = tail.rfind("OggS");
    return page != std::string::npos && page + 5 < tail.size() && (tail[page + 5] & 4) != 0;
  }

  sf_count_t ReadPatched(void* out, sf_count_t count) {
    const sf_count_t got = std::max<sf_count_t>(0, pread(file_.get(), out, count, position_));
    for (const auto& [offset, bytes] : patches_) {
      const std::int64_t from = std::max(position_, offset);
      const std::int64_t to = std::min(position_ + got, offset + std::ssize(bytes));
      if (from < to)
        std::memcpy(static_cast<char*>(out) + (from - position_), &bytes[from - offset], to - from);
    }
    position_ += got;
    return got;
  }

  sf_count_t MoveTo(sf_count_t offset, int whence) {
    return position_ =
               offset + (whence == SEEK_CUR ? position_ : 0) + (whence == SEEK_END ? size_ : 0);
  }

  static SndfileSource& Self(void* self) { return *static_cast<SndfileSource*>(self); }

  struct Patch {
    std::int64_t offset = 0;
    std::string bytes;
  };

  const Fd file_;
  const std::int64_t size_;
  const Container container_;
  std::vector<Patch> patches_;
  std::int64_t position_ = 0;
  std::int64_t declared_frames_ = 0;
  std::int64_t frames_read_ = 0;
  bool is_damaged_ = false;
  SF_VIRTUAL_IO io_{.get_filelen = [](void* self) -> sf_count_t { return Self(self).size_; },
                    .seek = [](sf_count_t offset, int whence,
                               void* self) { return Self(self).MoveTo(offset, whence); },
                    .read = [](void* out, sf_count_t count,
                               void* self) { return Self(self).ReadPatched(out, count); },
                    .tell = [](void* self) -> sf_count_t { return Self(self).position_; }};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
};

}  // namespace

std::unique_ptr<AudioSource> OpenWithSndfile(MusicFile music) {
  return std::make_unique<SndfileSource>(std::move(music));
}

}  // namespace kept::jam
