#include "language/classifier.h"

#include <algorithm>
#include <cmath>

#include "core/json.h"

namespace kept::language {
namespace {

// What a word costs an intent whose phrases never use it, and what any unknown word does.
constexpr float kForeignCost = 1.5F;
constexpr float kUnknownCost = 0.5F;

// FNV-1a of the parts with spaces between, folded so that the low bits are mixed.
std::uint32_t BucketOf(std::initializer_list<std::string_view> parts) {
  constexpr std::uint32_t kPrime = 16'777'619;
  std::uint32_t hash = 2'166'136'261;
  for (const std::string_view& part : parts) {
    if (&part != parts.begin()) hash = (hash ^ ' ') * kPrime;
    for (const unsigned char byte : part) hash = (hash ^ byte) * kPrime;
  }
  return (hash ^ (hash >> 15)) % kBuckets;
}

}  // namespace

Classifier Classifier::Load(std::string_view model) {
  const std::size_t head_end = model.find('\n');
  const Json head = ParseJson(model.substr(0, head_end));
  Classifier classifier;
  head.at("vocabulary").get_to(classifier.vocabulary);
  head.at("used_by").get_to(classifier.used_by);
  classifier.weights = model.substr(head_end + 1);
  return classifier;
}

std::vector<Term> Classifier::TermsOf(const Texts& words, const NameClasses& names) const {
  std::vector<Term> terms;
  for (const std::string& word : words) {
    const std::string stem = Stem(word);
    std::string group = lexicon.ClassOf(word);
    if (group.empty()) group = lexicon.ClassOf(stem);
    if (vocabulary.contains(stem)) {
      terms.push_back({word, stem, group.empty() ? stem : group});
      continue;
    }
    if (group.empty()) group = names.contains(stem) ? names.at(stem) : "_";
    terms.push_back({group, group, group});
  }
  return terms;
}

std::vector<float> Classifier::Classify(const std::vector<Term>& terms) const {
  const std::size_t count = lexicon.intents.size();
  std::vector<float> scores(count);
  for (const Term& term : terms) {
    const auto found = used_by.find(term.group);
    const std::uint64_t users = found == used_by.end() ? 0 : found->second;
    const float usual = term.group == "_" ? kUnknownCost : 0;
    for (std::size_t intent = 1; intent < count; ++intent)
      scores[intent] -= (users >> intent & 1) == 0 ? kForeignCost : usual;
  }
  for (const std::uint32_t bucket : BucketsOf(terms)) {
    for (std::size_t intent = 0; intent < count; ++intent)
      scores[intent] +=
          static_cast<float>(static_cast<std::int8_t>(weights[bucket * count + intent])) /
          kWeightScale;
  }
  Softmax(scores);
  return scores;
}

std::vector<std::uint32_t> BucketsOf(const std::vector<Term>& terms) {
  static const Term kEdge{"^", "^", "^"};
  const auto digit = [](std::size_t value, std::size_t most) {
    return std::to_string(std::min(value, most));
  };
  std::vector<std::uint32_t> buckets;
  buckets.reserve(12 * terms.size() + 5);
  const auto add = [&](std::initializer_list<std::string_view> parts) {
    const std::uint32_t bucket = BucketOf(parts);
    if (std::ranges::find(buckets, bucket) == buckets.end()) buckets.push_back(bucket);
  };
  add({"bias"});
  add({"n", digit(terms.size(), 8)});
  add({"u", digit(std::ranges::count(terms, "_", &Term::group), 3), digit(terms.size() / 2, 4)});
  for (std::size_t i = 0; i <= terms.size(); ++i) {
    const Term& before = i == 0 ? kEdge : terms[i - 1];
    const Term& term = i == terms.size() ? kEdge : terms[i];
    add({"b", before.stem, term.stem});
    add({"b", before.group, term.group});
    if (i == terms.size()) break;
    for (const std::string* form : {&term.word, &term.stem, &term.group}) add({"w", *form});
    if (!term.HasClass()) continue;
    if (i > 0) add({"f", terms.front().group, term.group});
    for (const Term& earlier : std::span(terms).first(i)) {
      if (earlier.HasClass())
        add({"p", std::min(earlier.group, term.group), std::max(earlier.group, term.group)});
    }
  }
  return buckets;
}

void Softmax(std::vector<float>& scores) {
  const float top = std::ranges::max(scores);
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(score - top);
  for (float& score : scores) score /= sum;
}

}  // namespace kept::language
