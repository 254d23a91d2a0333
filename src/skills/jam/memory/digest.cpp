#include "jam/memory/digest.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "jam/formats/raw_bytes.h"

namespace kept::jam {
namespace {

// Raise it when takes or melodies are found differently.
constexpr std::int64_t kDigestLayout = 1;

struct DigestHead {
  std::int64_t layout = kDigestLayout;
  double duration = 0;
  std::size_t takes = 0;
  std::size_t tones = 0;
};

struct StoredTake {
  Span span;
  double tempo = 0;  // 0 for none
  int tonic = -1;
  int is_minor = 0;
};

}  // namespace

Digest WriteDigest(const std::filesystem::path& file, Tape& tape) {
  Digest digest{tape.takes()};
  if (tape.performance()) digest.melody = MelodyOf(*tape.performance());
  const DigestHead head{
      .duration = tape.duration(), .takes = digest.takes.size(), .tones = digest.melody.size()};
  std::vector<StoredTake> takes;
  takes.reserve(digest.takes.size());
  for (const auto& [span, key, tempo] : digest.takes)
    takes.push_back({span, tempo.value_or(0), key ? key->tonic : -1, key && key->is_minor ? 1 : 0});
  SaveCache(file, {BytesOf<DigestHead>({&head, 1}), BytesOf<StoredTake>(takes),
                   BytesOf<Tone>(digest.melody)});
  return digest;
}

std::optional<Digest> ReadDigest(const std::filesystem::path& file, const Jam& jam, Depth depth) {
  const Fd stored(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  DigestHead head;
  if (!stored || fstat(stored.get(), &status) != 0 || !ReadInto<DigestHead>(stored, {&head, 1}) ||
      head.layout != kDigestLayout || head.duration != jam.duration ||
      std::max(head.takes, head.tones) > kMaxNotes ||
      std::cmp_not_equal(status.st_size,
                         sizeof head + head.takes * sizeof(StoredTake) + head.tones * sizeof(Tone)))
    return std::nullopt;
  std::vector<StoredTake> takes(head.takes);
  Digest digest{.melody = std::vector<Tone>(depth == Depth::kMelody ? head.tones : 0)};
  if (!ReadInto<StoredTake>(stored, takes) || !ReadInto<Tone>(stored, digest.melody))
    return std::nullopt;
  for (const StoredTake& take : takes) {
    digest.takes.push_back({take.span});
    if (take.tonic >= 0) digest.takes.back().key = Key{take.tonic % 12, take.is_minor != 0};
    if (take.tempo > 0) digest.takes.back().tempo = take.tempo;
  }
  return digest;
}

}  // namespace kept::jam
