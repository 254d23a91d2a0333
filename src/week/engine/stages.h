#pragma once

#include "week/engine/picture.h"

namespace kept::week {

// The stages of drawing a picture, in order.

// What takes each person's time, by start.
class Diaries {
 public:
  explicit Diaries(const Picture& picture);

  std::span<const Entry* const> Of(const std::string& person) const;
  // What keeps them from being at a run from `from` to `to`. With `travels`, they must also get
  // there from what comes before, and on to what follows.
  Chance ChanceAt(const std::string& who, const Run& run, Minute from, Minute to,
                  bool travels) const;

 private:
  const Picture& picture_;
  std::map<std::string, std::vector<const Entry*>> entries_;
};

// Two entries that are one thing written twice, or of which one holds the other.
bool AreOneThing(const Entry& a, const Entry& b);

void AddDays(const Materials& materials, Picture& picture);
void MarkIdle(Picture& picture);
void AddRuns(const Diaries& diaries, Picture& picture);
void PassOnIds(const Materials& materials, Picture& picture);
void Staff(const Materials& materials, const Diaries& diaries, Picture& picture);
void AddProblems(const Materials& materials, const Diaries& diaries, Picture& picture);

// Whether one person cannot do both.
bool Collide(const Roads& roads, const Run& a, const Run& b);

}  // namespace kept::week
