// kept_train PHRASES MODEL: the networks' weights, and then their vocabulary as JSON.

#include <fstream>
#include <thread>

#include "core/json.h"
#include "samples.h"

namespace kept::language {
namespace {

constexpr std::size_t kEpochs = 10;
constexpr float kRate = 0.012F;
// A feature's row is met far more seldom than a filter is.
constexpr float kFeatureHaste = 4;
constexpr std::size_t kDroppedFilters = 5;  // one in this many
constexpr std::size_t kDroppedWords = 9;

template <std::size_t kSize>
void AddTimes(float* __restrict sum, float factor, const float* __restrict values) {
  for (std::size_t i = 0; i < kSize; ++i) sum[i] += factor * values[i];
}

// Stochastic gradient descent, a sentence at a time.
class Pupil {
 public:
  Pupil(Network& network, std::uint32_t seed) : network_(network), dice_(seed) {
    for (auto& row : network.features) Scatter(row, 0.25F);
    for (auto& row : network.filters.weights) Scatter(row, 0.15F);
    for (auto& row : network.hidden.weights) Scatter(row, 0.15F);
    for (auto& row : network.output.weights) Scatter(row, 0.15F);
  }

  void Study(const std::vector<Sample>& samples) {
    std::vector<const Sample*> order;
    order.reserve(samples.size());
    for (const Sample& sample : samples) order.push_back(&sample);
    const std::size_t steps = kEpochs * order.size();
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t at = step % order.size();
      std::swap(order[at], order[at + dice_.Below(order.size() - at)]);
      rate_ = kRate * (1 - static_cast<float>(step) / static_cast<float>(steps));
      Learn(Roughened(*order[at]), order[at]->intent);
    }
  }

 private:
  void Scatter(std::span<float> weights, float most) {
    for (float& weight : weights)
      weight = most * (static_cast<float>(dice_.Below(2001)) / 1000 - 1);
  }

  // Stands in for unseen wording: words that are known only by their class, or not at all, and
  // households with other tasks.
  std::vector<Term> Roughened(const Sample& sample) {
    std::vector<Term> terms = sample.terms;
    for (auto& [stem, group, ending, of_a_task, of_a_title] : terms) {
      if (dice_.Below(100) >= sample.task_percent) of_a_task = 0;
      if (dice_.Below(100) >= sample.title_percent) of_a_title = 0;
      const bool has_class = group != 0 || of_a_title != 0;
      if (dice_.Below(has_class ? kDroppedWords / 2 : kDroppedWords) == 0 &&
          (has_class || terms.size() > 3))
        stem = kUnknownWord;
    }
    return terms;
  }

  // Corrects a layer by the errors of its units, and adds to `blame` those of its input.
  template <std::size_t kIn, std::size_t kOut>
  void Correct(Layer<kIn, kOut>& layer, std::size_t unit, float error, const float* input,
               float* blame) {
    if (std::abs(error) < 1e-4F) return;
    AddTimes<kIn>(blame, error, layer.weights[unit].data());
    AddTimes<kIn>(layer.weights[unit].data(), -rate_ * error, input);
    layer.bias[unit] -= rate_ * error;
  }

  void Learn(const std::vector<Term>& terms, std::size_t intent) {
    constexpr float kMakeUp = static_cast<float>(kDroppedFilters) / (kDroppedFilters - 1);
    network_.Pool(terms, activity_);
    for (float& value : activity_.pooled) value *= dice_.Below(kDroppedFilters) == 0 ? 0 : kMakeUp;
    network_.Conclude(activity_);
    activity_.chances.at(intent) -= 1;

    std::array<float, kHidden> of_hidden{};
    for (std::size_t unit = 0; unit < classes_; ++unit) {
      Correct(network_.output, unit, activity_.chances[unit], activity_.hidden.data(),
              of_hidden.data());
    }
    std::array<float, kFilters> of_pooled{};
    for (std::size_t unit = 0; unit < kHidden; ++unit) {
      if (activity_.hidden[unit] > 0)
        Correct(network_.hidden, unit, of_hidden[unit], activity_.pooled.data(), of_pooled.data());
    }
    std::vector<float> of_input(activity_.input.size());
    for (std::size_t unit = 0; unit < kFilters; ++unit) {
      if (activity_.pooled[unit] <= 0) continue;
      const std::size_t at = activity_.strongest[unit] * kWidth;
      Correct(network_.filters, unit, kMakeUp * of_pooled[unit], &activity_.input[at],
              &of_input[at]);
    }
    for (std::size_t at = 0; at < terms.size(); ++at) {
      for (const std::uint16_t row : terms[at]) {
        AddTimes<kWidth>(network_.features[row].data(), -rate_ * kFeatureHaste,
                         &of_input[(at + 1) * kWidth]);
      }
    }
  }

  const std::size_t classes_ = CountOfClasses();
  Network& network_;
  Dice dice_;
  Activity activity_{};
  float rate_ = 0;
};

void Train(const std::filesystem::path& phrases, std::ostream& model) {
  const Lessons lessons = LessonsFrom(phrases);
  std::vector<Network> networks(kNetworks);
  {
    std::vector<std::jthread> pupils;
    for (std::uint32_t i = 0; i < kNetworks; ++i)
      pupils.emplace_back([&, i] { Pupil(networks[i], i + 2).Study(lessons.samples); });
  }
  model.write(reinterpret_cast<const char*>(networks.data()), kNetworks * sizeof(Network));
  const auto& [spellings, rows, idioms] = lessons.vocabulary;
  model << DumpJson({{"spellings", spellings}, {"rows", rows}, {"idioms", idioms}});
}

}  // namespace
}  // namespace kept::language

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ofstream model(argv[2], std::ios::binary);
  kept::language::Train(argv[1], model);
  return model.flush() ? 0 : 1;
}
