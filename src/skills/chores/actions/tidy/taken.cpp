#include "chores/actions/tidy/taken.h"

#include <libexif/exif-data.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>

#include "core/limits.h"

namespace kept::chores {
namespace {

using namespace std::string_view_literals;

std::string BytesAt(int file, std::int64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  bytes.resize(
      static_cast<std::size_t>(std::max<ssize_t>(pread(file, bytes.data(), count, offset), 0)));
  return bytes;
}

const unsigned char* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// JPEG and HEIC hold it after this mark, and most raw files are the same thing without one.
std::optional<Date> DayInExif(std::string head) {
  constexpr std::string_view kMark = "Exif\0\0"sv;
  if (head.starts_with("II") || head.starts_with("MM")) head.insert(0, kMark);
  const std::size_t at = std::min(head.find("Exif\0\0II"sv), head.find("Exif\0\0MM"sv));
  if (at == std::string::npos) return std::nullopt;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(Unsigned(head) + at, static_cast<unsigned>(head.size() - at)),
      exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_EXIF], EXIF_TAG_DATE_TIME_ORIGINAL)
           : nullptr;
  if (entry == nullptr || entry->size < 10) return std::nullopt;
  std::string day(entry->data, entry->data + 10);
  std::ranges::replace(day, ':', '-');
  try {
    return ParseDate(day, "");
  } catch (const Error&) {
    return std::nullopt;  // the camera's clock was never set
  }
}

// From the header of an MP4 or MOV. Starting ffprobe for each would hold a preview up for minutes.
std::optional<Instant> TimeInFilm(int file) {
  constexpr std::int64_t kSecondsFrom1904 = 2'082'844'800;
  constexpr std::size_t kHeadBytes = 20;
  std::int64_t at = 0;
  for (int boxes = 0; boxes < 32; ++boxes) {
    const std::string box = BytesAt(file, at, kHeadBytes);
    if (box.size() < kHeadBytes) break;
    const auto number = [&](std::size_t offset, bool is_long) {
      return is_long ? boost::endian::load_big_s64(Unsigned(box) + offset)
                     : std::int64_t{boost::endian::load_big_u32(Unsigned(box) + offset)};
    };
    if (box.substr(4, 4) == "mvhd") {
      const std::int64_t since_1904 = number(12, box[8] == 1);
      if (since_1904 <= kSecondsFrom1904 || since_1904 > 3 * kSecondsFrom1904) break;
      return Instant(std::chrono::seconds(since_1904 - kSecondsFrom1904));
    }
    const std::int64_t size = number(0, false) == 1 ? number(8, true) : number(0, false);
    if (size < 8 || size > std::int64_t{1} << 50U) break;
    at += box.substr(4, 4) == "moov" ? 8 : size;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Date> DayTaken(int folder, const std::string& name, const TimeZone& zone) {
  try {
    FileStatus status{};
    const Fd file = OpenRegularFile(folder, name, status);
    if (const auto time = TimeInFilm(file.get())) return zone.DateOf(MinuteOf(*time));
    return DayInExif(BytesAt(file.get(), 0, 96 * kKiB));
  } catch (const SystemError&) {
    return std::nullopt;
  }
}

}  // namespace kept::chores
