#pragma once

// Where each seed occurs in many melodies.

#include "jam/engine/seeds.h"

namespace kept::jam {

struct DatedMelody {
  Melody melody;
  int day = 0;
};

class SeedIndex {
 public:
  struct Entry {
    std::uint32_t hash : 28 = 0;
    std::uint32_t steps : 4 = 0;  // from its first tone to its last
    std::uint32_t position = 0;   // among all the tones
  };
  struct Place {
    std::size_t melody = 0;
    Extent seed;
  };

  // Seeds are longer, and fewer are listed, the more there is. `melodies` must outlive it.
  explicit SeedIndex(std::span<const DatedMelody> melodies);

  const SeedSize& seed_size() const { return size_; }
  std::size_t tones() const { return firsts_.back(); }

  // The uses of each seed that more than one day has; those of the most days first.
  std::vector<std::span<const Entry>> SharedBetweenDays() const;
  std::span<const Entry> UsesOf(std::uint32_t hash) const;

  Place PlaceOf(const Entry& entry) const;
  std::uint32_t PositionOf(std::size_t melody, int tone) const { return firsts_[melody] + tone; }

 private:
  // Of the melodies from `first` up to `end`, in order.
  std::vector<Entry> Listed(std::size_t first, std::size_t end, std::uint32_t highest) const;

  const std::span<const DatedMelody> melodies_;
  std::vector<std::uint32_t> firsts_{0};  // each melody's first position, and then the end
  SeedSize size_;
  std::vector<Entry> entries_;  // by hash, and then by position
};

}  // namespace kept::jam
