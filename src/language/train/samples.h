#pragma once

#include <filesystem>

#include "language/network.h"
#include "templates.h"

namespace kept::language {

struct Sample {
  std::vector<Term> terms;
  std::size_t intent = 0;
  // How often a household in which it is said has such a task, or such an event.
  std::size_t task_percent = 0;
  std::size_t title_percent = 0;
};

struct Lessons {
  Vocabulary vocabulary;
  std::vector<Sample> samples;
};

// From the phrases: each as it stands, some negated, and some joined to another.
Lessons LessonsFrom(const std::filesystem::path& phrases);

}  // namespace kept::language
