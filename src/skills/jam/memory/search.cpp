#include "jam/memory/search.h"

#include <ranges>

#include "core/log.h"
#include "jam/engine/recurrence.h"

namespace kept::jam {
namespace {

constexpr std::size_t kMostRecurring = 50;

bool HasPlaying(const Jam& jam) {
  return !jam.is_expired && (jam.duration > 0 || !jam.file.empty());
}

// A jam that is deleted meanwhile, or cannot be read, is simply not remembered.
std::optional<Digest> NewDigest(Library& library, const std::string& household, const Jam& jam) {
  const std::filesystem::path file = library.FilesOf(household, jam.id).digest;
  try {
    Digest digest = WriteDigest(file, *library.Hear(household, jam));
    const auto now = library.Find(household, jam.id);
    if (now && !now->is_expired) return digest;
    std::filesystem::remove(file);
  } catch (const Error& error) {
    Log(Severity::kInfo, "A jam is left out of searches. {}", error.what());
  }
  return std::nullopt;
}

}  // namespace

Date Remembered::DayOf(double at, const TimeZone& zone) const {
  return zone.DateOf(MinuteOf(FromMillis(jam.created_ms + std::llround(at * 1000))));
}

Recollection Recollect(Library& library, const std::string& household, std::vector<Jam> jams,
                       Depth depth, std::chrono::steady_clock::time_point deadline) {
  std::ranges::stable_sort(jams, std::greater(), &Jam::created_ms);
  Recollection memory;
  for (Jam& jam : jams) {
    if (!HasPlaying(jam)) continue;
    auto digest = ReadDigest(library.FilesOf(household, jam.id).digest, jam, depth);
    if (!digest) {
      const auto left = std::chrono::duration_cast<std::chrono::milliseconds>(
          deadline - std::chrono::steady_clock::now());
      if (left.count() <= 0 || !library.IsReadWithin(household, jam, left)) {
        ++memory.pending;
        continue;
      }
      digest = NewDigest(library, household, jam);
    }
    if (digest) memory.jams.push_back({std::move(jam), std::move(*digest)});
  }
  return memory;
}

void DigestFinishedJams(Library& library, const std::string& household,
                        const std::stop_token& stop) {
  for (const Jam& jam : library.List(household)) {
    if (HasPlaying(jam) && !library.IsRecording(jam) && !stop.stop_requested())
      DigestJam(library, household, jam);
  }
}

void DigestJam(Library& library, const std::string& household, const Jam& jam) {
  if (!ReadDigest(library.FilesOf(household, jam.id).digest, jam, Depth::kTakes))
    NewDigest(library, household, jam);
}

bool Filter::Admits(const Remembered& jam, double at) const {
  if (from || to) {
    const Date day = jam.DayOf(at, zone);
    if (day < from.value_or(day) || day > to.value_or(day)) return false;
  }
  const Take* take = TakeAt(jam.digest.takes, at);
  if (take == nullptr) return !tonic && !slowest && !fastest;
  if (tonic && (!take->key || take->key->tonic != tonic ||
                take->key->is_minor != is_minor.value_or(take->key->is_minor)))
    return false;
  const double tempo = std::round(take->tempo.value_or(0));
  return tempo == 0 ? !slowest && !fastest
                    : tempo >= slowest.value_or(0) && tempo <= fastest.value_or(tempo);
}

std::vector<Hit> SearchTakes(const Recollection& memory, const Filter& filter) {
  std::vector<Hit> hits;
  for (const Remembered& one : memory.jams) {
    for (const Take& take : one.digest.takes | std::views::reverse) {
      if (filter.Admits(one, take.span.from)) hits.push_back({&one, take.span});
    }
  }
  return hits;
}

std::vector<Hit> SearchAlike(const Recollection& memory, const Filter& filter, Melody phrase,
                             const std::string& own_jam_id, const Span& own) {
  const PhraseFinder finder(phrase);
  std::vector<Hit> hits(memory.jams.size());
  Workers(2).ForEach(hits.size(), [&](std::size_t i) {
    const Remembered& one = memory.jams[i];
    const auto alike = finder.BestIn(one.digest.melody,
                                     one.jam.id == own_jam_id ? std::optional(own) : std::nullopt);
    if (alike && filter.Admits(one, alike->span.from)) hits[i] = {&one, alike->span, alike};
  });
  std::erase_if(hits, [](const Hit& hit) { return hit.in == nullptr; });
  std::ranges::stable_sort(hits, std::greater(), [](const Hit& hit) { return hit.alike->bits; });
  return hits;
}

std::vector<Hit> SearchRecurring(const Recollection& memory, const Filter& filter) {
  // Take by take, so that only what the filter admits is counted.
  std::vector<DatedMelody> melodies;
  std::vector<const Remembered*> jams;
  for (const Remembered& one : memory.jams) {
    const std::size_t others = melodies.size();
    for (const Take& take : one.digest.takes) {
      const Melody melody = Between(one.digest.melody, take.span);
      if (melody.empty() || !filter.Admits(one, take.span.from)) continue;
      if (melodies.size() > others && melodies.back().melody.end() == melody.begin()) {
        melodies.back().melody = {melodies.back().melody.begin(), melody.end()};
        continue;
      }
      // A sitting that runs past midnight is still one day's playing.
      melodies.push_back(
          {melody, static_cast<int>(one.DayOf(0, filter.zone).time_since_epoch().count())});
      jams.push_back(&one);
    }
  }
  std::vector<Hit> hits;
  for (const std::vector<Playing>& idea : FindRecurring(melodies, kMostRecurring)) {
    Hit& hit = hits.emplace_back(Hit{jams[idea.front().melody], idea.front().span});
    for (const Playing& playing : idea)
      hit.playings.push_back({jams[playing.melody], playing.span});
  }
  return hits;
}

}  // namespace kept::jam
