#include "language/reader/reader.h"

#include <cmath>
#include <numeric>

#include "core/error.h"
#include "language/parser.h"
#include "language/reader/cuts.h"
#include "language/reader/frames.h"
#include "language/reader/model.h"
#include "language/words.h"

namespace kept::language {
namespace {

// Anything longer is no request, and cutting it short could lose a negation.
constexpr std::size_t kMaxTokens = 90;
constexpr std::size_t kMaxCuts = 9;
constexpr std::size_t kCandidates = 4;

constexpr float kSure = 0.85F;
// Of a reading that rests on wording alone, with no name, day, time or thing of the household's.
constexpr float kSureWhenBare = 0.9F;
// What is left of an intent's chance where none of its usual words is said.
constexpr float kUnanchored = 0.3F;
constexpr float kSureWhenSlight = 0.7F;
constexpr float kSureOfAQuestion = 0.4F;
// Below this it is not even worth a "did you mean".
constexpr float kWorthAsking = 0.4F;
constexpr float kWorthFilling = 0.02F;

// What each takes off the logarithm of a chance.
constexpr float kLeftOverCost = 1.6F;
constexpr float kLackCost = 0.7F;
constexpr float kAsideCost = 1;
constexpr float kBarePartCost = 1;
// A sentence that reads this well as a whole is cut only where it has a joiner or a pause.
constexpr float kClearAsOne = -0.3F;

// The best reading of a run of tokens, with all that comes before it.
struct Path {
  Readings readings;
  std::vector<std::pair<std::size_t, std::size_t>> parts;  // of the requests
  float score = 0;
  std::optional<Doubt> of_asides;
};

struct Meaning {
  Readings readings;  // none for talk that asks for nothing
  float chance = 0;
};

bool IsVetoed(const Intent& intent, std::span<const std::string> words) {
  // However sure the network is, "never back up" starts no chore. It may end a schedule.
  if (intent.name.starts_with("task.") && intent.name != "task.unschedule" &&
      TheLexicon().prohibitions.Match(words).length > 0)
    return true;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (intent.vetoes.Match(words.subspan(i)).length > 0) return true;
  }
  return intent.opening_vetoes.Match(words).length > 0;
}

bool IsBare(const Reading& reading, Tokens tokens) {
  return reading.task.empty() && reading.thing.empty() && reading.words.empty() && !reading.event &&
         reading.folders.empty() && !TheLexicon().IntentNamed(reading.intent).is_answer &&
         !TheLexicon().IntentNamed(reading.intent).is_order &&
         std::ranges::none_of(tokens, [](const Token& token) {
           return token.IsMark() || IsOneOf(token, "@sick|@school|@closed|@flight|@meeting");
         });
}

float SurenessFor(const Intent& intent, bool is_bare) {
  if (intent.is_question) return kSureOfAQuestion;
  if (intent.is_slight) return kSureWhenSlight;
  return is_bare ? kSureWhenBare : kSure;
}

bool IsOnlyADay(Tokens tokens) { return MatchAt(tokens, 0, "and? on #date") == tokens.size(); }

class Reader {
 public:
  Reader(std::string_view text, const Setting& setting, std::string_view expected = "")
      : text_(text), setting_(setting), expected_(expected) {
    RequireShort(text);
    for (const Event& event :
         diary_.Events(setting.Today(), setting.Today() + std::chrono::days(14)))
      titles_.insert(diary_.WordsOfTitle(event.title).begin(),
                     diary_.WordsOfTitle(event.title).end());
    tokens_ = parser_.Parse(text, titles_);
    if (tokens_.size() > kMaxTokens) tokens_.clear();
  }

  Readings Read(const std::vector<Answer>& answers) {
    DropFalseStart();
    const auto fix = std::ranges::find(tokens_.rbegin(), tokens_.rend(), "#fix", &Token::word);
    const auto restart = static_cast<std::size_t>(tokens_.rend() - fix);
    Path path = BestPath(restart, tokens_.size());
    const bool is_an_answer = restart > 0 && MeaningOf(0, restart - 1, {}).chance > 0 &&
                              MatchAt(tokens_, 0, "@yes|@no|do it") > 0;
    const bool carries = !path.readings.empty() &&
                         TheLexicon().IntentNamed(path.readings.back().intent).carries_words;
    const bool declines = !path.readings.empty() && path.readings.front().intent == "decline";
    if ((IsTakenBack(tokens_) && !declines && (!carries || tokens_.back().follows_pause)) ||
        (restart > 0 && !is_an_answer && (declines || IsForbidding(Part(restart, tokens_.size())))))
      return {Nothing(true)};
    // What follows the correction may be too little to stand alone.
    if (restart > 0 && (path.readings.empty() || path.readings.front().doubt)) {
      if (Path whole = BestPath(0, tokens_.size()); !whole.readings.empty())
        path = std::move(whole);
    }
    if (path.readings.empty()) return {Nothing(IsForbidding(tokens_))};
    return Answered(path, answers);
  }

  Reading ReadAmong(const Texts& intents) {
    const std::vector<float> chances = ChancesOf(WithoutOpeners(tokens_));
    const Texts words = SpellingsOf(tokens_);
    std::pair<float, std::string> best{0.1F, ""};
    for (std::size_t i = 0; i < intents_.size(); ++i) {
      const auto covers = [&](const std::string& start) {
        return intents_[i].name.starts_with(start);
      };
      if (std::ranges::any_of(intents, covers) && !IsVetoed(intents_[i], words))
        best = std::max(best, {chances[i], intents_[i].name});
    }
    const Readings none;
    Clause clause =
        ClauseOf(best.second.empty() ? intents.front() : best.second, 0, tokens_.size(), none);
    Reading reading = Filled(clause).front();
    if (best.second.empty()) reading.doubt = Doubt{Lack::kSureness};
    return reading;
  }

 private:
  Tokens Part(std::size_t begin, std::size_t end) const {
    return Tokens(tokens_).subspan(begin, end - begin);
  }

  // In "the kids have eaten and Tom is, no wait, Tom fed the cat", only the last clause is begun
  // again.
  void DropFalseStart() {
    const auto fix = std::ranges::find(tokens_, "#fix", &Token::word);
    const auto link =
        std::ranges::find(std::make_reverse_iterator(fix), tokens_.rend(), "and", &Token::word);
    if (fix == tokens_.end() || link == tokens_.rend() || fix + 3 >= tokens_.end() ||
        IsForbidding({fix + 1, tokens_.end()}))
      return;
    const Meaning first = MeaningOf(0, static_cast<std::size_t>(tokens_.rend() - link) - 1, {});
    if (first.chance >= kSure && !first.readings.empty() && !first.readings.front().doubt)
      tokens_.erase(link.base(), fix + 1);
  }

  Reading Nothing(bool is_withdrawn) {
    const Readings none;
    Clause clause = ClauseOf(std::string(kNone), 0, tokens_.size(), none);
    clause.blank.is_withdrawn = is_withdrawn;
    return Filled(clause).front();
  }

  Clause ClauseOf(const std::string& intent, std::size_t begin, std::size_t end,
                  const Readings& earlier) {
    const Tokens tokens = WithoutOpeners(Part(begin, end));
    // A correction moves a word ahead of where it was said.
    std::size_t to = end == tokens_.size() ? text_.size() : tokens_[end].from;
    for (const Token& token : tokens) to = std::max(to, token.to);
    Clause clause(setting_, diary_, text_.substr(0, to), Part(0, begin), tokens, earlier);
    clause.blank.intent = intent;
    const std::size_t from = begin == 0 || tokens.empty() ? 0 : std::min(to, tokens.front().from);
    clause.blank.text = Trim(text_.substr(from, to - from));
    return clause;
  }

  // Each likely intent is filled, and weighed by how well the household bears it out.
  Meaning MeaningOf(std::size_t begin, std::size_t end, const Readings& earlier) {
    const Tokens tokens = WithoutOpeners(Part(begin, end));
    if (tokens.empty()) return {{}, 1};
    const std::vector<float> chances =
        ChancesInContext(tokens, earlier, expected_, setting_.event_in_mind.has_value(),
                         begin == 0 && end == tokens_.size());
    std::vector<std::size_t> order(intents_.size() - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::partial_sort(order, order.begin() + kCandidates, std::greater(),
                              [&](std::size_t i) { return chances[i]; });
    const Texts words = SpellingsOf(tokens);
    std::map<std::string, Meaning> meanings = {{std::string(kNone), {{}, chances.front()}}};
    float total = 1;
    for (const std::size_t i : std::span(order).first(kCandidates)) {
      if (chances[i] < kWorthFilling) break;
      Clause clause = ClauseOf(intents_[i].name, begin, end, earlier);
      const bool is_vetoed = IsVetoed(intents_[i], words);
      Readings readings = is_vetoed ? Readings() : Filled(clause);
      const bool is_nothing =
          readings.empty() || readings.front().intent == kNone || clause.fit == 0;
      // The household can make one request likelier than another, but not make one of mere talk.
      const float fit =
          std::min(clause.fit, 1 + (kGoodFit - 1) * (1 - chances.front() - chances.back()));
      const bool is_anchored = intents_[i].needs.empty() || clause.Has(intents_[i].needs);
      const float weight = chances[i] * (is_nothing ? 1 : is_anchored ? fit : kUnanchored);
      if (!is_nothing && !readings.front().doubt && !is_anchored)
        readings.front().doubt = Doubt{Lack::kSureness};
      total += weight - chances[i];
      Meaning& meaning = meanings[is_nothing ? std::string(kNone) : readings.front().intent];
      if (!is_nothing && meaning.readings.empty()) meaning.readings = std::move(readings);
      meaning.chance += weight;
    }
    Meaning best = std::move(std::ranges::max_element(meanings, {}, [](const auto& entry) {
                               return entry.second.chance;
                             })->second);
    best.chance /= total;
    return best;
  }

  // Nothing where that part cannot follow.
  std::optional<Path> Extended(Path path, std::size_t begin, std::size_t end, bool is_whole) {
    // "And on Friday" adds a day to what came before, and asks for nothing of its own.
    const bool is_a_tail = !path.readings.empty() && IsOnlyADay(Part(begin, end));
    Meaning meaning = is_a_tail ? Meaning{{}, 1} : MeaningOf(begin, end, path.readings);
    path.score += std::log(std::max(meaning.chance, 1e-6F));
    if (meaning.readings.empty() || meaning.chance < kWorthAsking) {
      const bool follows_words =
          !path.readings.empty() &&
          TheLexicon().IntentNamed(path.readings.back().intent).carries_words;
      if (follows_words) return std::nullopt;
      if (!is_whole) NoteAside(path, begin, end);
      return path;
    }
    Reading& first = meaning.readings.front();
    if (!path.readings.empty() && path.parts.back().second == begin &&
        GoesOn(path.readings.back(), first, tokens_[begin]))
      return std::nullopt;
    const Intent& intent = TheLexicon().IntentNamed(first.intent);
    if (intent.is_answer && !is_whole &&
        (begin > 0 || tokens_[end].word != "and" ||
         MatchAt(tokens_, 0, "okay|go|right|alright") > 0))
      return std::nullopt;
    // A lack hints at a wrong cut, unless no cut could have supplied it.
    const bool is_nowhere = first.doubt && first.doubt->lack == Lack::kAddress &&
                            std::ranges::count(tokens_, "#url", &Token::word) == 0;
    if (first.doubt && !is_nowhere)
      path.score -= first.doubt->lack == Lack::kLeftOver ? kLeftOverCost : kLackCost;
    const bool is_bare = !intent.is_question && IsBare(first, Part(begin, end));
    if (is_bare && !is_whole && !first.doubt) path.score -= kBarePartCost;
    const float sure = SurenessFor(intent, is_bare);
    if (!first.doubt && !path.readings.empty() && MayReplace(path.readings.back(), first, begin))
      first.doubt = Doubt{Lack::kSureness};
    if (meaning.chance < sure && (!first.doubt || first.doubt->TakesAYes()))
      first.doubt = Doubt{Lack::kSureness};
    for (Reading& reading : meaning.readings) {
      reading.part = path.parts.size();
      path.readings.push_back(std::move(reading));
    }
    path.parts.emplace_back(begin, end);
    return path;
  }

  // "Mia has eaten, no sorry, it's Leo who has": the words between them were dropped as fillers.
  bool MayReplace(const Reading& last, const Reading& next, std::size_t at) const {
    const std::size_t from = tokens_[at - 1].to;
    const Words between(text_.substr(from, std::max(from, tokens_[at].from) - from));
    return last.intent == next.intent &&
           (between.HasAny({"sorry", "mean", "meant", "actually", "oops"}) ||
            tokens_[at].word == "no" || tokens_[at - 1].word == "no") &&
           next.task == last.task && next.who != last.who;
  }

  void NoteAside(Path& path, std::size_t begin, std::size_t end) {
    const Clause aside(setting_, diary_, text_, {}, Part(begin, end), path.readings);
    int at = LeftOverInAside(aside);
    const bool is_another_order =
        !path.readings.empty() && path.readings.back().intent.starts_with("task.") &&
        aside.Is(0, "and|then|but") > 0 && !IsForbidding(aside.tokens()) &&
        !aside.Has("make sure") && !aside.Has("@check|prove");
    if (is_another_order ||
        (begin == 0 && IsForbidding(aside.tokens()) && tokens_[end].word == "and"))
      at = 0;
    path.score -= kAsideCost + (at >= 0 ? kLeftOverCost : 0);
    if (at >= 0 && !path.of_asides)
      path.of_asides = Doubt{Lack::kLeftOver, aside.Typed(0, aside.size())};
  }

  Path BestPath(std::size_t begin, std::size_t end) {
    Path whole = Extended({}, begin, end, true).value_or(Path{.score = -20});

    std::vector<std::pair<float, std::size_t>> cuts;
    for (std::size_t at = begin + 1; at < end; ++at) {
      if (const auto cost = CostOfCut(tokens_, at)) cuts.emplace_back(*cost, at);
    }
    if (whole.score > kClearAsOne)
      std::erase_if(cuts, [](const auto& cut) { return cut.first > kJoinerCost; });
    std::ranges::stable_sort(cuts);
    cuts.resize(std::min(cuts.size(), kMaxCuts));
    cuts.emplace_back(0, end);
    std::ranges::sort(cuts, {}, &std::pair<float, std::size_t>::second);
    std::map<std::size_t, Path> best = {{begin, {}}};
    for (const auto& [cost, to] : cuts) {
      std::optional<Path> found = to == end ? std::optional(whole) : std::nullopt;
      for (const auto& [from, before] : best) {
        if ((from == begin && to == end) ||
            before.score + 1 < std::max(whole.score, found ? found->score : -99))
          continue;
        auto path = Extended(before, from, to, false);
        if (path) path->score -= cost;
        if (path && (!found || path->score > found->score)) found = std::move(path);
      }
      if (found) best[to] = std::move(*found);
    }
    return best.at(end);
  }

  // Each part that was asked about is read again, with what was answered.
  Readings Answered(const Path& path, const std::vector<Answer>& answers) {
    Readings readings;
    for (std::size_t part = 0; part < path.parts.size(); ++part) {
      Readings own = path.readings;
      std::erase_if(own, [&](const Reading& reading) { return reading.part != part; });
      if (std::ranges::count(answers, part, &Answer::part) > 0) {
        Clause clause =
            ClauseOf(own.front().intent, path.parts[part].first, path.parts[part].second, readings);
        clause.blank.part = part;
        for (const Answer& answer : answers) {
          if (answer.part == part)
            clause.Hear(answer.lack, answer.text, parser_.Parse(answer.text, titles_));
        }
        own = Filled(clause);
      }
      readings.insert(readings.end(), own.begin(), own.end());
    }
    const bool is_confirmed = std::ranges::any_of(
        answers, [](const Answer& answer) { return Doubt{answer.lack}.TakesAYes(); });
    const auto act = std::ranges::find_if(readings, [](const Reading& one) {
      return !TheLexicon().IntentNamed(one.intent).is_question;
    });
    if (act != readings.end() && !act->doubt && !is_confirmed) act->doubt = path.of_asides;
    return readings;
  }

  const std::vector<Intent>& intents_ = TheLexicon().intents;
  const std::string_view text_;
  const Setting& setting_;
  const std::string_view expected_;
  const Parser parser_{setting_, TheVocabulary().spellings};
  Diary diary_{setting_};
  std::set<std::string> titles_;
  std::vector<Token> tokens_;
};

}  // namespace

void RequireShort(std::string_view text) {
  if (CountCharacters(text) > kMaxCharacters)
    throw Error(Fault::kInvalid, "That is over 2,000 characters, so nothing was done.")
        .Coded("too_long")
        .Plain();
}

std::vector<Reading> Read(std::string_view text, const Setting& setting,
                          const std::vector<Answer>& answers) {
  return Reader(text, setting).Read(answers);
}

std::vector<Reading> ReadChores(std::string_view text, const Setting& setting) {
  return Reader(text, setting, "task.").Read({});
}

Reading ReadAmong(const Texts& intents, std::string_view text, const Setting& setting) {
  return Reader(text, setting).ReadAmong(intents);
}

}  // namespace kept::language
