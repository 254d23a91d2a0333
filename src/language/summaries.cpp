#include "language/summaries.h"

#include "core/text.h"

namespace kept {

std::string InOneSentence(std::string_view summary) {
  constexpr std::size_t kSaid = 2;

  Texts clauses(1);
  bool is_quoted = false;
  Texts words = Split(summary, ' ');
  std::erase(words, "");
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    std::string& clause = clauses.back();
    clause += (clause.empty() ? "" : " ") + word;
    is_quoted ^= std::ranges::count(word, '"') % 2 == 1;
    const bool is_shortened = Contains({"Dr.", "Mr.", "Mrs.", "Ms.", "St."}, word) ||
                              (at + 1 < words.size() && std::islower(words[at + 1][0] & 0xFF) != 0);
    if (is_quoted || is_shortened) continue;
    const bool ends = word.ends_with('.') || word.ends_with('"');
    if (word.ends_with('.')) clause.pop_back();
    if (ends) clauses.emplace_back();
  }
  std::erase(clauses, "");
  const std::size_t unsaid = clauses.size() - std::min(clauses.size(), kSaid);
  clauses.resize(clauses.size() - unsaid);
  if (unsaid > 0) clauses.push_back(fmt::format("and {} more", unsaid));
  return fmt::format("{}", fmt::join(clauses, "; "));
}

}  // namespace kept
