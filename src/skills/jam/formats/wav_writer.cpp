#include "jam/formats/wav_writer.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace kept::jam {
namespace {

void AppendLittleEndian(std::string& bytes, std::int64_t value, int width) {
  for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::string Words32(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) AppendLittleEndian(bytes, value, 4);
  return bytes;
}

std::string Chunk(const std::string& name, const std::string& body) {
  return name + Words32({std::ssize(body)}) + body + std::string(body.size() % 2, '\0');
}

std::string LoopChunks(const Clip& clip, const Loop& loop) {
  constexpr int kMiddleC = 60;
  constexpr int kStretches = 4;
  const auto tempo = static_cast<float>(loop.beats * 60 / clip.seconds());
  // The meter's lower number comes first. Bars that are no whole quarter notes are told in eighths.
  const std::int64_t eighths = std::lround(2 * loop.beats / loop.bars);
  const std::int64_t meter = eighths % 2 == 0 ? eighths / 2 << 16 | 4 : eighths << 16 | 8;
  const std::int64_t last_frame = std::ssize(clip.samples) / clip.channels - 1;
  return Chunk("acid", Words32({kStretches, kMiddleC, 0, std::lround(loop.beats), meter,
                                std::bit_cast<std::uint32_t>(tempo)})) +
         Chunk("smpl", Words32({0, 0, 1'000'000'000 / clip.rate, kMiddleC, 0, 0, 0, 1, 0}) +
                           Words32({0, 0, 0, last_frame, 0, 0}));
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

std::string WriteWav(const Clip& clip, std::string_view title, const std::optional<Loop>& loop) {
  const int bits = clip.bits;
  const int width = bits / 8;
  const double full = std::ldexp(1.0, bits - 1);
  std::string bytes = WavHeader(clip.rate, clip.channels, bits, std::ssize(clip.samples) * width);
  for (const float sample : clip.samples) {
    const double scaled = std::isfinite(sample) ? std::clamp(sample * full, -full, full - 1) : 0;
    AppendLittleEndian(bytes, std::llrint(scaled), width);
  }
  if (bytes.size() % 2 != 0) bytes += '\0';
  if (loop) bytes += LoopChunks(clip, *loop);
  if (!title.empty()) bytes += Chunk("LIST", "INFO" + Chunk("INAM", std::string(title) + '\0'));
  return bytes.replace(4, 4, Words32({std::ssize(bytes) - 8}));
}

}  // namespace kept::jam
