#include "departure/engine/solver/memo.h"

#include <algorithm>

namespace kept::departure {
namespace {

// About 35 MB. Beyond it the memo starts afresh, which costs time and never a wrong answer.
constexpr std::size_t kMaxEntries = 400'000;
constexpr std::size_t kMaxBuckets = 1U << 18U;

bool NoLater(const Times& a, const Times& b) {
  std::uint8_t excess = 0;
  for (std::size_t i = 0; i < a.size(); ++i) excess |= std::max(a[i], b[i]) ^ b[i];
  return excess == 0;
}

}  // namespace

Memo::Entry*& Memo::BucketOf(TaskSet left) {
  return buckets_[(left * 0x9E3779B97F4A7C15U) >> (64 - std::countr_zero(buckets_.size()))];
}

int Memo::Bound(TaskSet left, const Times& heads, int deadline, int enough) {
  int best = 0;
  for (const Entry* entry = BucketOf(left); entry != nullptr && best < enough;
       entry = entry->next) {
    ++work_;
    if (entry->left == left && entry->bound > best && entry->deadline >= deadline &&
        NoLater(entry->heads, heads)) {
      best = entry->bound;
    }
  }
  return best;
}

void Memo::Remember(TaskSet left, const Times& heads, int deadline, int bound) {
  Entry& added = NewEntry();
  Entry*& bucket = BucketOf(left);
  for (Entry** link = &bucket; *link != nullptr; ++work_) {
    Entry& old = **link;
    const bool outdone = old.left == left && old.bound <= bound && old.deadline <= deadline &&
                         NoLater(heads, old.heads);
    if (outdone) {
      *link = old.next;
    } else {
      link = &old.next;
    }
  }
  added = {left, bucket, deadline, bound, heads};
  bucket = &added;
}

Memo::Entry& Memo::NewEntry() {
  if (size_ == kMaxEntries) {
    size_ = 0;
    std::ranges::fill(buckets_, nullptr);
  }
  if (size_ == buckets_.size() && size_ < kMaxBuckets) {
    for (Entry* entry : std::exchange(buckets_, std::vector<Entry*>(size_ * 16))) {
      while (entry != nullptr) {
        Entry*& bucket = BucketOf(entry->left);
        entry = std::exchange(entry->next, std::exchange(bucket, entry));
      }
    }
  }
  if (size_ == chunks_.size() * kChunkEntries) {
    chunks_.push_back(std::make_unique_for_overwrite<Chunk>());
  }
  const std::size_t index = size_++;
  return (*chunks_[index / kChunkEntries])[index % kChunkEntries];
}

}  // namespace kept::departure
