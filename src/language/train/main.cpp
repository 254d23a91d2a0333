// kept_train PHRASES MODEL: a line of JSON with the vocabulary, and then the weights.

#include <bit>
#include <cmath>
#include <fstream>

#include "core/json.h"
#include "core/limits.h"
#include "core/posix.h"
#include "language/classifier.h"
#include "language/sentence.h"
#include "templates.h"

namespace kept::language {
namespace {

// Which sentences a template happens to give sways the weights, so several trainings are averaged.
constexpr int kTrainings = 4;
constexpr std::size_t kEpochs = 8;
constexpr float kRate = 0.12F;
constexpr std::size_t kDropoutPercent = 35;
constexpr std::size_t kMaskedPercent = 10;
// A word that no more intents than this use tells them from the rest.
constexpr int kTellingBreadth = 3;

std::map<std::string, std::string> ReadFolder(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".txt")
      files[entry.path().stem()] = ReadFile(entry.path(), kMiB);
  }
  return files;
}

class Trainer {
 public:
  explicit Trainer(const std::filesystem::path& phrases) {
    for (const auto& [name, text] : ReadFolder(phrases / "lists")) lists_[name] = LinesOf(text);
    const auto templates = ReadFolder(phrases);
    for (std::vector<Sample>& samples : sample_sets_) {
      for (std::size_t intent = 0; intent < count_; ++intent) {
        for (const std::string& line :
             LinesOf(templates.at(classifier_.lexicon.intents[intent].name)))
          AddSamples(line, intent, samples);
      }
    }
    for (std::vector<Sample>& samples : sample_sets_) {
      for (Sample& sample : samples) {
        sample.terms = classifier_.TermsOf(sample.words);
        for (const Term& term : sample.terms)
          classifier_.used_by[term.group] |= std::uint64_t{1} << sample.intent;
      }
    }
  }

  void Train() {
    std::vector<float> mean(weights_.size());
    for (const std::vector<Sample>& samples : sample_sets_) {
      std::ranges::fill(weights_, 0);
      const std::size_t steps = kEpochs * samples.size();
      for (std::size_t step = 0; step < steps; ++step) {
        const Sample& sample = samples[dice_.Below(samples.size())];
        Learn(sample.terms, sample.intent,
              kRate * (1 - static_cast<float>(step) / static_cast<float>(steps)));
      }
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += weights_[i] / kTrainings;
    }
    weights_ = std::move(mean);
  }

  void Write(std::ostream& model) const {
    model << DumpJson({{"vocabulary", classifier_.vocabulary}, {"used_by", classifier_.used_by}})
          << '\n';
    for (const float weight : weights_)
      model.put(static_cast<char>(std::clamp(std::lround(weight * kWeightScale), -127L, 127L)));
  }

 private:
  struct Sample {
    Texts words;
    std::size_t intent = 0;
    std::vector<Term> terms;
  };

  void AddSamples(const std::string& line, std::size_t intent, std::vector<Sample>& samples) {
    const auto choices = std::ranges::count_if(
        line, [](char sign) { return sign == '|' || sign == '[' || sign == '{'; });
    for (auto left = std::min<std::ptrdiff_t>(120, 16 + 6 * choices); left > 0; --left) {
      std::string pattern = (dice_.Below(10) == 0 ? "{before} " : "") + line;
      if (dice_.Below(10) == 0) pattern += " {after}";
      samples.push_back({CoreWords(ReadSentence(Expand(pattern, lists_, dice_))), intent});
      for (const std::string& word : samples.back().words) {
        if (word != "_") classifier_.vocabulary.insert(Stem(word));
      }
    }
  }

  // Stands in for unseen wording: words that are unknown, or known only by their class.
  void Roughen(std::vector<Term>& terms, std::size_t& intent) {
    const auto is_telling = [this](const Term& term) {
      return std::popcount(classifier_.used_by.at(term.group)) <= kTellingBreadth ||
             (term.group.front() == '@' && term.group != "@small");
    };
    // With its telling words blanked out, a command is only a sentence frame, and means nothing.
    if (dice_.Below(100) < kMaskedPercent && std::ranges::any_of(terms, is_telling)) {
      std::ranges::replace_if(terms, is_telling, Term());
      intent = 0;
    }
    for (Term& term : terms) {
      if (term.group.front() == '@' && dice_.Below(8) == 0) term.word = term.stem = term.group;
    }
    if (terms.size() >= 4 && dice_.Below(5) == 0)
      terms.emplace(terms.begin() + static_cast<std::ptrdiff_t>(dice_.Below(terms.size() + 1)));
  }

  void Learn(std::vector<Term> terms, std::size_t intent, float rate) {
    Roughen(terms, intent);
    std::vector<float*> rows;
    for (const std::uint32_t bucket : BucketsOf(terms)) {
      if (dice_.Below(100) >= kDropoutPercent) rows.push_back(&weights_[bucket * count_]);
    }
    std::vector<float> errors(count_);
    for (const float* row : rows)
      std::transform(errors.begin(), errors.end(), row, errors.begin(), std::plus());
    Softmax(errors);
    errors[intent] -= 1;
    for (std::size_t other = 0; other < count_; ++other) {
      if (std::abs(errors[other]) <= 0.001F) continue;
      for (float* row : rows) row[other] -= rate * errors[other];
    }
  }

  Classifier classifier_;
  const std::size_t count_ = classifier_.lexicon.intents.size();
  std::map<std::string, Texts> lists_;
  std::array<std::vector<Sample>, kTrainings> sample_sets_;
  std::vector<float> weights_ = std::vector<float>(kBuckets * count_);
  Dice dice_;
};

}  // namespace
}  // namespace kept::language

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  kept::language::Trainer trainer(argv[1]);
  trainer.Train();
  std::ofstream model(argv[2], std::ios::binary);
  trainer.Write(model);
  return model.flush() ? 0 : 1;
}
