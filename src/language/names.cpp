#include "language/names.h"

#include "language/patterns.h"
#include "language/quantities.h"
#include "language/words.h"

namespace kept::language {
namespace {

// In the phrases this often, a name is also a word: Will, Mark, Hope.
constexpr int kCommonWord = 3;

struct Called {
  Texts words;
  const Someone* someone = nullptr;
};

struct Referent {
  std::size_t length = 0;
  std::string mark;
  Texts people;
  std::string ending;  // "s" or "will"
};

std::string MarkOf(Role role) {
  return role == Role::kChild ? "#child" : role == Role::kHelper ? "#helper" : "#adult";
}

// What `word` has after `name`; nothing if it is not that name.
std::optional<std::string> EndingAfter(const std::string& name, const std::string& word) {
  if (!word.starts_with(name)) return std::nullopt;
  const std::string ending = word.substr(name.size());
  if (ending == "ll") return "will";
  return ending.empty() || ending == "s" ? std::optional(ending) : std::nullopt;
}

class PeopleReader {
 public:
  PeopleReader(Tokens tokens, std::string_view text, const Setting& setting,
               const Spellings& spellings)
      : tokens_(tokens), text_(text), setting_(setting), spellings_(spellings) {
    for (const Someone& someone : setting.people) {
      for (const std::string& name : someone.names) {
        Texts words = WordsOf(name);
        if (words.size() > 1 && IsOneOf(words.front(), "the|our|my")) words.erase(words.begin());
        if (!words.empty()) names_.push_back({words, &someone});
      }
    }
    // "Jo" for Aunt Jo, and "Gran" for Gran Pat, once the whole names have had their turn.
    for (const Called& name : std::vector(names_)) {
      for (const std::string& word : name.words.size() > 1 ? name.words : Texts()) {
        if (word.size() > 1 && (!IsCommon(word) || IsKin(word)))
          parts_.push_back({{word}, name.someone});
      }
    }
  }

  std::vector<Token> Read() const {
    std::vector<Token> read;
    for (std::size_t at = 0; at < tokens_.size();) {
      const Referent found = ReferentAt(at);
      if (found.length == 0) {
        read.push_back(WithPronoun(tokens_[at++]));
        continue;
      }
      const Tokens said = tokens_.subspan(at, found.length);
      const bool drops_article = !read.empty() && IsOneOf(read.back().word, "the|our");
      Token& token = drops_article ? read.back() : read.emplace_back(said.front());
      token = Merged(std::vector{token, said.back()}, found.mark);
      token.people = found.people;
      token.refers = found.mark == "#kids"      ? Refers::kKids
                     : found.mark == "everyone" ? Refers::kEveryone
                                                : Refers::kNamed;
      if (!found.ending.empty())
        read.push_back({.word = found.ending, .from = said.back().from, .to = said.back().to});
      at += found.length;
    }
    return read;
  }

 private:
  static bool IsKin(const std::string& word) {
    return TheLexicon().kin.Match({&word, 1}).length > 0;
  }

  bool IsCommon(const std::string& word) const {
    const auto found = spellings_.find(word);
    return found != spellings_.end() && found->second >= kCommonWord &&
           TheLexicon().ClassOf(word) != "@stranger";
  }
  bool Is(std::size_t at, std::string_view pattern) const {
    return MatchAt(tokens_, at, pattern) > 0;
  }

  Token WithPronoun(Token token) const {
    if (IsOneOf(token.word, "i|me|my|myself|mine")) {
      token.refers = Refers::kSpeaker;
      if (!setting_.speaker.empty()) token.people = {setting_.speaker};
    }
    if (IsOneOf(token.word, "we|us|our")) token.refers = Refers::kUs;
    if (IsOneOf(token.word, "he|she|him|her|his")) token.refers = Refers::kOneBefore;
    if (IsOneOf(token.word, "they|them|their")) token.refers = Refers::kThoseBefore;
    return token;
  }

  bool HasApostrophe(std::size_t at) const {
    const Token& token = tokens_[at];
    return token.word.ends_with('s') && token.to - token.from > token.word.size();
  }

  // "Oli's", of an Oli who does not live here.
  bool IsAStrangersOwn(std::size_t at) const {
    if (at >= words_.size() || !words_[at].ends_with('s') || NamedAt(at, names_).length > 0)
      return false;
    const std::string name = words_[at].substr(0, words_[at].size() - 1);
    return IsOneOf(TheLexicon().ClassOf(name), "@stranger|@outsider") ||
           (HasApostrophe(at) && !spellings_.contains(name));
  }

  Referent ReferentAt(std::size_t at) const {
    // "At his dad's" is a place, and an adult's own mum is not the children's.
    const bool is_anothers = Is(at - 1, "his|her|their|your|s") || IsAStrangersOwn(at - 1) ||
                             (Is(at - 1, "my") && !setting_.Is(setting_.speaker, Role::kChild));
    if (is_anothers && TheLexicon().ClassOf(words_[at]) == "@parent") return {};
    Referent found = NamedAt(at, names_);
    if (found.length == 0) found = NamedAt(at, parts_);
    Referent kin = KinAt(at);
    if (kin.length > found.length) return kin;
    return found.length > 0 ? found : SoundedAt(at);
  }

  bool IsOfATask(const std::string& word) const {
    return std::ranges::any_of(setting_.routines, [&](const Routine& routine) {
      return std::ranges::any_of(routine.tasks, [&](const Task& task) {
        return Words(task.label).Has(word.substr(0, word.size() - 1));
      });
    });
  }

  // Of a name that is also a word.
  bool StandsAsAName(std::size_t at) const {
    const Token& token = tokens_[at];
    if (IsOneOf(token.word, "april|may|june|august") &&
        ((at + 1 < words_.size() && Whole(words_[at + 1]) >= 0) || Is(at - 1, "of|in|st|nd|rd|th")))
      return false;
    if (!IsCommon(words_[at]) || IsKin(words_[at])) return true;
    const bool is_capitalised = std::isupper(text_[token.from] & 0xFF) != 0;
    const bool is_a_subject = at + 1 < words_.size() && (at == 0 || token.follows_pause) &&
                              (words_[at + 1].ends_with("ed") || Is(at + 1, "still|just|woke|ate"));
    return (is_capitalised && at > 0 && !token.follows_pause) || is_a_subject ||
           (HasApostrophe(at) && !IsOfATask(words_[at])) ||
           Is(at + 1, "is|has|and|can|will|had|was|did|needs|got|gets|left|says|said|does") ||
           Is(at - 1, "for|let|tell|ask|text|get|take|drive|with|collect|pickup|message|can");
  }

  Referent NamedAt(std::size_t at, const std::vector<Called>& names) const {
    Referent best;
    for (const auto& [words, someone] : names) {
      const std::size_t length = words.size();
      if (at + length > words_.size() || length < best.length ||
          !std::equal(words.begin(), words.end() - 1, std::span(words_).subspan(at).begin()))
        continue;
      const auto ending = EndingAfter(words.back(), words_[at + length - 1]);
      if (!ending || (length == 1 && !StandsAsAName(at))) continue;
      if (length > best.length || ending->size() < best.ending.size()) {
        best = {length, MarkOf(someone->role), {someone->id}, *ending};
      } else if (*ending == best.ending && best.people != Texts{someone->id}) {
        best.people.clear();  // two are called that
      }
    }
    return best;
  }

  Referent SoundedAt(std::size_t at) const {
    const std::string& word = words_[at];
    const std::string group = TheLexicon().ClassOf(word);
    if (word.size() < 3 || tokens_[at].IsMark() ||
        (group != "@stranger" && (!group.empty() || spellings_.contains(word))))
      return {};
    for (const auto& [words, someone] : names_) {
      if (words.size() > 1) continue;
      const auto ending = EndingAfter(SoundOf(words[0]), SoundOf(word));
      if (ending ||
          (word.ends_with('s') && SoundOf(word.substr(0, word.size() - 1)) == SoundOf(words[0])))
        return {1, MarkOf(someone->role), {someone->id}, ending.value_or("s")};
    }
    return {};
  }

  Referent KinAt(std::size_t at) const {
    Texts words(words_.begin() + static_cast<std::ptrdiff_t>(at), words_.end());
    auto found = TheLexicon().kin.Match(words);
    std::string ending;
    for (std::size_t last = 0; found.length == 0 && last < std::min<std::size_t>(2, words.size());
         ++last) {
      if (!words[last].ends_with('s')) continue;
      words[last].pop_back();
      found = TheLexicon().kin.Match(std::span(words).first(last + 1));
      words[last] += ending = "s";
    }
    if (found.length == 0) return {};
    // "The kid's ill" is of one.
    if (const std::size_t last = at + found.length - 1; IsOneOf(words_[last], "kids|kiddos") &&
                                                        HasApostrophe(last) &&
                                                        text_[tokens_[last].to - 1] == 's')
      return {found.length, "#child", KinMeant("child"), "s"};
    return {found.length, found.meaning->at(1), KinMeant(found.meaning->front()), ending};
  }

  // Nobody, where it could be one or another.
  Texts KinMeant(const std::string& kind) const {
    const auto exactly = [](std::size_t count, const Texts& ids) {
      return ids.size() == count ? ids : Texts();
    };
    Texts children = setting_.Members(Role::kChild);
    Texts adults = setting_.Members(Role::kAdult);
    const bool is_child = Contains(children, setting_.speaker);
    if (kind == "kids") return children;
    if (kind == "pair") return exactly(2, children);
    if (kind == "child") return exactly(1, children);
    if (kind == "couple") return is_child ? Texts() : exactly(2, adults);
    if (kind == "parents") return exactly(2, adults);
    if (kind == "everyone")
      return adults.insert(adults.end(), children.begin(), children.end()), adults;
    if (IsOneOf(kind, "youngest|oldest|twins|younger|older")) return ByAge(kind, children);
    std::erase(adults, setting_.speaker);
    std::erase(children, setting_.speaker);
    if (kind == "partner") return is_child ? Texts() : exactly(1, adults);
    if (kind == "sibling") return is_child ? exactly(1, children) : Texts();
    // "Gran" is the one who is down as Grandma.
    Texts called;
    for (const auto& [words, someone] : names_) {
      const auto found = TheLexicon().kin.Match(words);
      if (found.length > 0 && found.meaning->front() == kind && !Contains(called, someone->id))
        called.push_back(someone->id);
    }
    return exactly(1, called);
  }

  Texts ByAge(const std::string& kind, const Texts& children) const {
    std::map<std::optional<int>, Texts> by_age;
    for (const std::string& id : children) by_age[setting_.Find(id)->age].push_back(id);
    if (by_age.empty() || (by_age.contains(std::nullopt) && by_age.size() > 1)) return {};
    for (const auto& [age, ids] : by_age) {
      if (kind == "twins" && ids.size() == 2) return ids;
    }
    if (IsOneOf(kind, "younger|older")) {
      Texts two;
      for (const auto& [age, ids] : by_age)
        two.insert(kind == "older" ? two.begin() : two.end(), ids.begin(), ids.end());
      two.resize(std::min<std::size_t>(two.size(), 2));
      return two;
    }
    const Texts& ids = kind == "youngest" ? by_age.begin()->second : by_age.rbegin()->second;
    return kind != "twins" && ids.size() == 1 ? ids : Texts();
  }

  const Tokens tokens_;
  const std::string_view text_;
  const Setting& setting_;
  const Spellings& spellings_;
  const Texts words_ = SpellingsOf(tokens_);
  std::vector<Called> names_;
  std::vector<Called> parts_;
};

}  // namespace

Texts WordsOf(std::string_view name) {
  return SpellingsOf(Normalised(PlainWords(WithoutAccents(name))));
}

std::vector<Token> ReadPeople(Tokens words, std::string_view text, const Setting& setting,
                              const Spellings& spellings) {
  return PeopleReader(words, text, setting, spellings).Read();
}

}  // namespace kept::language
