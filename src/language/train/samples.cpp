#include "samples.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/posix.h"
#include "language/parser.h"
#include "language/patterns.h"

namespace kept::language {
namespace {

constexpr std::size_t kShort = 8;  // tokens: one clause, with no aside
constexpr std::size_t kJoined = 5000;
constexpr std::size_t kWithAsides = 2500;
constexpr std::size_t kWithRefusals = 300;
constexpr std::size_t kScraps = 800;

struct Said {
  std::vector<Token> tokens;
  std::size_t intent = 0;
  bool is_of_a_task = false;
  bool is_of_an_event = false;
};

std::map<std::string, Texts> LinesByFile(const std::filesystem::path& folder) {
  std::map<std::string, Texts> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".txt")
      files[entry.path().stem()] = LinesOf(ReadFile(entry.path(), kMiB));
  }
  return files;
}

// The invented one that the phrases speak of.
Setting HouseholdOf(const std::map<std::string, Texts>& lists) {
  using namespace std::chrono_literals;
  Setting setting{.now = TimeZone().At(Date(2027y / 1 / 12), 7 * 60), .speaker = "Ana"};
  for (const auto& [list, role] :
       {std::pair{"adult", Role::kAdult}, {"child", Role::kChild}, {"helper", Role::kHelper}}) {
    for (const std::string& name : lists.at(list)) setting.people.push_back({name, {name}, role});
  }
  Routine& routine = setting.routines.emplace_back();
  for (const std::string& label : lists.at("task")) routine.tasks.push_back({label, label});
  return setting;
}

std::size_t IndexOf(std::string_view intent) {
  return &TheLexicon().IntentNamed(intent) - TheLexicon().intents.data();
}

class Teacher {
 public:
  explicit Teacher(const std::filesystem::path& phrases) : lists_(LinesByFile(phrases / "lists")) {
    const auto files = LinesByFile(phrases);
    std::vector<std::pair<std::string, std::size_t>> sentences;
    for (const Intent& intent : intents_) {
      for (const std::string& line : files.at(intent.name)) {
        for (std::string& sentence : SentencesOf(line))
          sentences.emplace_back(std::move(sentence), IndexOf(intent.name));
      }
    }
    Spellings& spellings = lessons_.vocabulary.spellings;
    for (const auto& [sentence, intent] : sentences) {
      for (const Token& token : PlainWords(sentence)) ++spellings[token.word];
    }
    const Setting household = HouseholdOf(lists_);
    const Parser parser(household, spellings);
    for (const auto& [sentence, intent] : sentences) {
      std::vector<Token> tokens = parser.Parse(sentence);
      for (Token& token : tokens) token.is_of_a_title = parser.CouldNameAnEvent(token);
      Add(tokens, intent);
    }
  }

  Lessons Teach() {
    const std::size_t written = said_.size();
    for (const Said& one : said_) NoteIdioms(one);
    NumberFeatures();
    for (std::size_t i = 0; i < written; ++i) Negate(Said(said_[i]));
    for (std::size_t left = kJoined; left > 0;)
      left -= static_cast<std::size_t>(
          Join(Said(said_[dice_.Below(written)]), Said(said_[dice_.Below(written)])));
    for (std::size_t left = kWithAsides; left > 0;)
      left -= static_cast<std::size_t>(
          AddAside(Said(said_[dice_.Below(written)]), Said(said_[dice_.Below(written)])));
    for (std::size_t left = kWithRefusals; left > 0;)
      left -= static_cast<std::size_t>(
          AddRefusal(Said(said_[dice_.Below(written)]), Said(said_[dice_.Below(written)])));
    for (std::size_t i = 0; i < kScraps; ++i) Scrap(Said(said_[dice_.Below(written)]));
    for (const Said& one : said_) {
      Sample& sample = lessons_.samples.emplace_back(
          Sample{{}, one.intent, one.is_of_a_task ? 90U : 40U, one.is_of_an_event ? 70U : 12U});
      for (const Token& token : one.tokens)
        sample.terms.push_back(lessons_.vocabulary.TermOf(token));
    }
    return std::move(lessons_);
  }

 private:
  Texts SentencesOf(const std::string& line) {
    const auto choices = std::ranges::count_if(
        line, [](char sign) { return sign == '|' || sign == '[' || sign == '{'; });
    Texts sentences;
    for (auto left = std::min<std::ptrdiff_t>(16, 1 + choices); left > 0; --left)
      sentences.push_back(Expand(line, lists_, dice_));
    return sentences;
  }

  void Add(Tokens tokens, std::size_t intent) {
    tokens = WithoutOpeners(tokens);
    const std::string& name = intents_[intent].name;
    if (tokens.empty()) return;
    said_.push_back(
        {{tokens.begin(), tokens.end()},
         intent,
         IsOneOf(name,
                 "departure.done|departure.started|departure.not_done|departure.drop|departure."
                 "hand_over"),
         name.starts_with("run.") || IsOneOf(name, "event.move|event.cancel|event.when")});
  }

  void NoteIdioms(const Said& one) {
    for (std::size_t at = 0; at < one.tokens.size() && one.intent > 0; ++at) {
      if (IsNegation(one.tokens[at]))
        lessons_.vocabulary.idioms.insert(IdiomAt(intents_[one.intent].name, one.tokens, at));
    }
  }

  // What stands only once stays unknown, which teaches the network about unknown words.
  void NumberFeatures() {
    std::map<std::string, int> counts;
    for (const Said& one : said_) {
      for (const Token& token : one.tokens) {
        for (const std::string& feature : FeaturesOf(token)) ++counts[feature];
      }
    }
    std::size_t row = kEdge;
    for (const auto& [feature, count] : counts) {
      if (count < 2 || feature.empty() || feature == "_") continue;
      if (++row == kMaxFeatures) throw Error(Fault::kInvalid, "kMaxFeatures is too small.");
      lessons_.vocabulary.rows[feature] = static_cast<std::uint16_t>(row);
    }
  }

  void Negate(Said one) {
    const Intent& intent = intents_[one.intent];
    if (one.intent == 0 || intent.is_question || intent.is_answer || intent.carries_words ||
        one.tokens.size() > kShort || std::ranges::any_of(one.tokens, IsNegation) ||
        dice_.Below(3) > 0)
      return;
    auto verb = std::ranges::find_if(
        one.tokens, [](const Token& token) { return IsOneOf(token, "is|are|am|has|have|will"); });
    if (verb == one.tokens.end()) {
      if (!intent.is_order || one.tokens.front().refers != Refers::kNobody) return;
      verb = one.tokens.insert(one.tokens.begin(), {.word = "do"});
    }
    one.tokens.insert(verb + 1, {.word = "not"});
    one.intent = IsOneOf(intent.name, "departure.done|departure.started|departure.not_done")
                     ? IndexOf("departure.not_done")
                 : intent.name == "run.assign" ? IndexOf("run.cannot")
                                               : 0;
    NoteIdioms(one);
    said_.push_back(std::move(one));
  }

  bool Join(Said first, const Said& second) {
    const Intent& a = intents_[first.intent];
    const Intent& b = intents_[second.intent];
    // "My flight is late, so I'll be late" is one thing.
    const bool goes_on = a.name == b.name || (a.is_question && b.is_question) ||
                         (a.name.starts_with("disruption.") && b.name == "disruption.commute");
    if (first.intent == 0 || second.intent == 0 || goes_on || b.is_answer ||
        (a.is_answer && dice_.Below(4) > 0) || (a.carries_words && !b.is_order) ||
        std::max(first.tokens.size(), second.tokens.size()) > kShort + 1)
      return false;
    const Texts joiners =
        a.carries_words || a.is_answer ? Texts{"and"} : Texts{"and", "and", "", "", "so", "but"};
    if (const std::string& joiner = joiners[dice_.Below(joiners.size())]; !joiner.empty())
      first.tokens.push_back({.word = joiner, .group = TheLexicon().ClassOf(joiner)});
    first.tokens.insert(first.tokens.end(), second.tokens.begin(), second.tokens.end());
    said_.push_back({std::move(first.tokens), intents_.size(),
                     first.is_of_a_task || second.is_of_a_task,
                     first.is_of_an_event || second.is_of_an_event});
    return true;
  }

  // Idle words after a request leave it as it was.
  bool AddAside(Said request, const Said& aside) {
    const auto matters = [](const Token& token) { return token.IsMark() || IsNegation(token); };
    if (request.intent == 0 || aside.intent != 0 || intents_[request.intent].is_answer ||
        request.tokens.size() < 3 ||
        std::max(request.tokens.size(), aside.tokens.size()) > kShort ||
        MatchAt(aside.tokens, 0, "i|it|the|we|he|she|they|that|there") == 0 ||
        std::ranges::any_of(aside.tokens, matters))
      return false;
    request.tokens.insert(request.tokens.end(), aside.tokens.begin(), aside.tokens.end());
    said_.push_back(std::move(request));
    return true;
  }

  // A chore and then "and don't" another are two things, of which only the first is asked for.
  bool AddRefusal(Said chore, const Said& other) {
    const auto is_plain_chore = [this](const Said& one) {
      return intents_[one.intent].name.starts_with("task.") && one.tokens.size() < kShort &&
             one.tokens.front().refers == Refers::kNobody && one.tokens.back().group == "@folder" &&
             std::ranges::none_of(one.tokens, IsNegation);
    };
    if (chore.intent == other.intent || !is_plain_chore(chore) || !is_plain_chore(other))
      return false;
    for (const char* word : {"and", "do", "not"})
      chore.tokens.push_back({.word = word, .group = TheLexicon().ClassOf(word)});
    const bool leaves_alone = dice_.Below(3) == 0;
    if (leaves_alone)
      chore.tokens.push_back({.word = "touch", .group = TheLexicon().ClassOf("touch")});
    chore.tokens.insert(chore.tokens.end(),
                        leaves_alone ? other.tokens.end() - 1 : other.tokens.begin(),
                        other.tokens.end());
    said_.push_back({std::move(chore.tokens), intents_.size()});
    return true;
  }

  // A wrong cut of a sentence leaves scraps, which must mean nothing.
  void Scrap(const Said& one) {
    std::vector<Token> scrap;
    for (const Token& token : Tokens(one.tokens).subspan(dice_.Below(one.tokens.size()))) {
      const bool is_bare = token.IsMark() || token.refers != Refers::kNobody ||
                           IsOneOf(token, "@small|is|are|has|have|s|to|at|in|of|it|a|until|from");
      if (!is_bare) break;
      scrap.push_back(token);
    }
    if (scrap.size() < one.tokens.size() && scrap.size() <= 3) Add(scrap, 0);
  }

  const std::vector<Intent>& intents_ = TheLexicon().intents;
  const std::map<std::string, Texts> lists_;
  std::vector<Said> said_;
  Lessons lessons_;
  Dice dice_;
};

}  // namespace

Lessons LessonsFrom(const std::filesystem::path& phrases) { return Teacher(phrases).Teach(); }

}  // namespace kept::language
