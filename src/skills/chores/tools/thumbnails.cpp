#include "chores/tools/thumbnails.h"

#include "chores/catalogue/copies.h"
#include "chores/standing.h"
#include "core/child.h"
#include "core/limits.h"

namespace kept::chores {
namespace {

std::string Shrunk(int file) {
  // None of these formats can lead ffmpeg on to another file or an address.
  Child ffmpeg({.words = {"ffmpeg",
                          "-nostdin",
                          "-v",
                          "error",
                          "-protocol_whitelist",
                          "file",
                          "-format_whitelist",
                          "jpeg_pipe,png_pipe,webp_pipe,tiff_pipe,bmp_pipe,gif,mov,matroska,avi",
                          "-max_pixels",
                          "250000000",
                          "-threads",
                          "1",
                          "-i",
                          "file:/proc/self/fd/0",
                          "-frames:v",
                          "1",
                          "-vf",
                          "scale=240:240:force_original_aspect_ratio=decrease",
                          "-map_metadata",
                          "-1",
                          "-q:v",
                          "5",
                          "-f",
                          "mjpeg",
                          "pipe:1"},
                .input = file,
                .time_limit = std::chrono::seconds(10)});
  return ReadAll(ffmpeg.output(), kMiB);
}

}  // namespace

std::string ThumbnailOf(const Workshop& shop, const std::string& household, std::int64_t backup_id,
                        const std::string& sha256) {
  const std::vector<Folder> granted = shop.folders.List(household);
  std::vector<BackupSet> sets = BackupsOf(shop, household);
  // Another disk may have the same picture, where this one is away or off-site.
  std::ranges::stable_partition(sets, [&](const BackupSet& set) { return set.id == backup_id; });
  for (const BackupSet& set : sets) {
    const bool is_granted = IsGranted(granted, set.source) || IsGranted(granted, set.destination);
    if (!is_granted || set.IsOffSite() || !IsDiskThere(shop, household, set)) continue;
    const Texts places = PlacesOf(Catalogue::Remembered(shop, set).index(), sha256);
    if (places.empty()) continue;
    try {
      const auto disk = Destination::Open(shop, household, set.destination, set.reach, set.marker);
      FileStatus status{};
      std::string picture = Shrunk(OpenFileBelow(disk.root(), places.front(), status).get());
      if (!picture.empty()) return picture;
    } catch (const SystemError&) {
      continue;
    }
  }
  throw Error(Fault::kNotFound, "There is no picture of that.");
}

}  // namespace kept::chores
