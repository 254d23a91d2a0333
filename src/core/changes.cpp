#include "core/changes.h"

#include <mutex>

namespace kept {

Changes::Listener::Listener(Changes& changes, OnChange hear) : changes_(changes) {
  const std::scoped_lock lock(changes.mutex_);
  place_ = changes.listeners_.insert(changes.listeners_.end(), std::move(hear));
}

Changes::Listener::~Listener() {
  const std::scoped_lock lock(changes_.mutex_);
  changes_.listeners_.erase(place_);
}

void Changes::Announce(const std::string& household, Topic topic) const {
  const std::shared_lock lock(mutex_);
  for (const OnChange& hear : listeners_) hear(household, topic);
}

}  // namespace kept
