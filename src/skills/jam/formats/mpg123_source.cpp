// MP3. libsndfile uses the same decoder, but stops at a length that it guessed from the first
// frame.
#include <mpg123.h>

#include <cmath>

#include "jam/formats/audio_source.h"

namespace kept::jam {
namespace {

class Mpg123Source final : public AudioSource {
 public:
  explicit Mpg123Source(MusicFile music) : file_(std::move(music.file)) {
    mpg123_handle* decoder = decoder_.get();
    mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2,
                 0);
    mpg123_param(decoder, MPG123_RESYNC_LIMIT, 1 << 20, 0);
    long hertz = 0;
    int encoding = 0;
    if (mpg123_open_fd(decoder, file_.get()) != MPG123_OK ||
        mpg123_getformat(decoder, &hertz, &channels, &encoding) != MPG123_OK) {
      throw Error(Fault::kInvalid,
                  "It is not music data: it starts like an MP3, but holds no sound.");
    }
    rate = static_cast<int>(hertz);
    // Later frames are converted to the format of the first.
    mpg123_format_none(decoder);
    mpg123_format(decoder, hertz, channels, encoding);
    long delay = -1;
    mpg123_getstate(decoder, MPG123_ENC_DELAY, &delay, nullptr);
    if (delay >= 0) declared_frames_ = mpg123_length(decoder);
  }

  std::size_t Read(std::span<float> samples) override {
    std::size_t bytes = 0;
    int status = MPG123_NEW_FORMAT;
    while (bytes == 0 && status == MPG123_NEW_FORMAT) {
      status = mpg123_read(decoder_.get(), samples.data(), samples.size_bytes(), &bytes);
    }
    is_damaged_ |= status == MPG123_ERR;
    return bytes / sizeof(float);
  }

  bool Seek(double seconds) override {
    return mpg123_seek(decoder_.get(), std::llround(seconds * rate), SEEK_SET) >= 0;
  }

  bool IsDamaged() override {
    return is_damaged_ || mpg123_tell(decoder_.get()) + rate / 10 < declared_frames_;
  }

 private:
  const Fd file_;
  const std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> decoder_{
      mpg123_new(nullptr, nullptr), mpg123_delete};
  std::int64_t declared_frames_ = 0;
  bool is_damaged_ = false;
};

}  // namespace

std::unique_ptr<AudioSource> OpenWithMpg123(MusicFile music) {
  return std::make_unique<Mpg123Source>(std::move(music));
}

}  // namespace kept::jam
