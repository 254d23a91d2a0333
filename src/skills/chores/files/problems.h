#pragma once

#include "core/text.h"
#include "ledger/manifests.h"

namespace kept::chores {

// Files that need a person's attention. A receipt names the first few, and stays small.
class Problems {
 public:
  // Returns the entry, for a manifest that holds them all.
  Json Add(std::string_view path, std::string_view reason) {
    Json entry = {{"reason", reason}};
    PutFileName(entry, "path", path);
    if (++count_ <= kNamed) named_.push_back(entry);
    return entry;
  }

  std::int64_t count() const { return count_; }

  std::string First() const { return named_.empty() ? "" : TextMember(named_.front(), "path"); }

  Texts Named() const {
    Texts paths;
    for (const Json& entry : named_) paths.push_back(TextMember(entry, "path"));
    return paths;
  }

  void AddTo(Json& evidence) const {
    if (count_ > 0) evidence["problems"] = named_;
  }

  // "a.jpg (its bytes differ), b.jpg (it is missing) and 3 more".
  std::string Sentence() const {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < std::min(named_.size(), kInSentence); ++i) {
      std::string reason = TextMember(named_[i], "reason");
      if (reason.ends_with('.')) reason.pop_back();
      parts.push_back(fmt::format("{} ({})", TextMember(named_[i], "path"), reason));
    }
    const std::int64_t more = count_ - std::ssize(parts);
    return fmt::format("{}{}", fmt::join(parts, ", "),
                       more > 0 ? fmt::format(" and {} more", more) : "");
  }

 private:
  static constexpr std::int64_t kNamed = 20;
  static constexpr std::size_t kInSentence = 3;

  std::vector<Json> named_;
  std::int64_t count_ = 0;
};

}  // namespace kept::chores
