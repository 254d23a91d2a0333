#include "jam/formats/wav_writer.h"

#include <algorithm>
#include <cmath>

namespace kept::jam {
namespace {

void AppendLittleEndian(std::string& bytes, std::int64_t value, int width) {
  for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
}

}  // namespace

std::string WavHeader(int rate, int channels, int bits, std::int64_t data_bytes) {
  const std::int64_t frame_bytes = channels * bits / 8;
  std::string header = "RIFF";
  AppendLittleEndian(header, kWavHeaderBytes - 8 + data_bytes + data_bytes % 2, 4);
  header += "WAVEfmt ";
  AppendLittleEndian(header, 16, 4);
  AppendLittleEndian(header, 1, 2);
  AppendLittleEndian(header, channels, 2);
  AppendLittleEndian(header, rate, 4);
  AppendLittleEndian(header, rate * frame_bytes, 4);
  AppendLittleEndian(header, frame_bytes, 2);
  AppendLittleEndian(header, bits, 2);
  header += "data";
  AppendLittleEndian(header, data_bytes, 4);
  return header;
}

std::string WriteWav(const Clip& clip) {
  const int bits = clip.bits;
  const int width = bits / 8;
  const double full = std::ldexp(1.0, bits - 1);
  std::string bytes = WavHeader(clip.rate, clip.channels, bits, std::ssize(clip.samples) * width);
  for (const float sample : clip.samples) {
    const double scaled = std::isfinite(sample) ? std::clamp(sample * full, -full, full - 1) : 0;
    AppendLittleEndian(bytes, std::llrint(scaled), width);
  }
  if (bytes.size() % 2 != 0) bytes += '\0';
  return bytes;
}

}  // namespace kept::jam
