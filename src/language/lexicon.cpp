#include "language/lexicon.h"

#include <fmt/format.h>

#include "core/text.h"

namespace kept::language {
namespace {

using Pairs = std::vector<std::pair<Texts, Texts>>;

Pairs PairsOf(const std::string& text) {
  Pairs pairs;
  for (const std::string& line : LinesOf(text)) {
    const std::size_t equals = line.find('=');
    pairs.emplace_back(Split(line.substr(0, equals), ' '),
                       equals == line.npos ? Texts() : Split(line.substr(equals + 1), ' '));
  }
  return pairs;
}

Texts PhrasesIn(const Texts& words) { return Split(fmt::format("{}", fmt::join(words, " ")), '|'); }

// Each word, and then each stem that is no word itself, with the name of its line.
std::unordered_map<std::string, std::string> Grouped(const Pairs& lines, const std::string& sign) {
  std::unordered_map<std::string, std::string> groups;
  for (const auto& [name, words] : lines) {
    for (const std::string& word : words) groups[word] = sign + name.front();
  }
  for (const auto& [name, words] : lines) {
    for (const std::string& word : words) groups.try_emplace(Stem(word), groups.at(word));
  }
  return groups;
}

void AddVetoes(Intent& intent, const Texts& words) {
  for (const std::string& phrase : PhrasesIn(words)) {
    const std::size_t start = phrase.find('^');
    (start == phrase.npos ? intent.vetoes : intent.opening_vetoes)
        .Set(Split(phrase.substr(start + 1), ' '));
  }
}

}  // namespace

void PhraseTable::Set(const Texts& phrase, Texts meaning) {
  meanings_[fmt::format("{}", fmt::join(phrase, " "))] = std::move(meaning);
  longest_[phrase.front()] = std::max(longest_[phrase.front()], phrase.size());
}

PhraseTable::Found PhraseTable::Match(std::span<const std::string> words) const {
  const auto longest = words.empty() ? longest_.end() : longest_.find(words.front());
  if (longest == longest_.end()) return {};
  Found found;
  std::string phrase;
  for (std::size_t i = 0; i < std::min(longest->second, words.size()); ++i) {
    phrase.append(i == 0 ? "" : " ").append(words[i]);
    if (const auto known = meanings_.find(phrase); known != meanings_.end())
      found = {i + 1, &known->second};
  }
  return found;
}

Lexicon::Lexicon(const std::map<std::string, std::string>& files) {
  const auto pairs_of = [&](const char* name) {
    Pairs pairs = PairsOf(files.at(name));
    for (const auto& [phrase, meaning] : pairs) {
      words.insert(phrase.begin(), phrase.end());
      words.insert(meaning.begin(), meaning.end());
    }
    return pairs;
  };
  for (const auto& [name, table] : {std::pair{"fillers", &rewrites},
                                    {"wake", &rewrites},
                                    {"rewrites", &rewrites},
                                    {"corrections", &rewrites},
                                    {"openers", &openers},
                                    {"prohibitions", &prohibitions},
                                    {"retractions", &retractions}}) {
    for (const auto& [phrase, meaning] : pairs_of(name)) table->Set(phrase, meaning);
  }
  for (const auto& [name, table] : {std::pair{"cues", &cues}, {"kin", &kin}}) {
    for (const auto& [meaning, phrases] : pairs_of(name)) {
      for (const std::string& phrase : PhrasesIn(phrases)) table->Set(Split(phrase, ' '), meaning);
    }
  }
  for (const auto& [name, table] : {std::pair{"numbers", &numbers}, {"ordinals", &ordinals}}) {
    for (const auto& [word, value] : pairs_of(name))
      (*table)[word.front()] = std::stoi(value.at(0));
  }
  for (const std::string& line : LinesOf(files.at("endings"))) endings.insert(line);
  classes = Grouped(pairs_of("classes"), "@");
  concepts = Grouped(pairs_of("alike"), "");
  for (const auto& [head, traits] : PairsOf(files.at("intents"))) {
    intents.push_back({head.front(), Contains(traits, "question"), Contains(traits, "order"),
                       Contains(traits, "answer"), Contains(traits, "carries"),
                       Contains(traits, "slight")});
  }
  for (const auto& [name, needs] : PairsOf(files.at("needs")))
    std::ranges::find(intents, name.front(), &Intent::name)->needs =
        fmt::format("{}", fmt::join(needs, "|"));
  for (const auto& [starts, phrases] : PairsOf(files.at("vetoes"))) {
    for (Intent& intent : intents) {
      const auto covers = [&](const std::string& start) { return intent.name.starts_with(start); };
      if (std::ranges::any_of(starts, covers)) AddVetoes(intent, phrases);
    }
  }
}

std::string Lexicon::ClassOf(const std::string& word) const {
  auto found = classes.find(word);
  if (found == classes.end()) found = classes.find(Stem(word));
  return found == classes.end() ? "" : found->second;
}

std::string Lexicon::ConceptOf(const std::string& word) const {
  auto found = concepts.find(word);
  if (found == concepts.end()) found = concepts.find(Stem(word));
  return found == concepts.end() ? Stem(word) : found->second;
}

const Intent& Lexicon::IntentNamed(std::string_view name) const {
  return intents.at(std::ranges::find(intents, name, &Intent::name) - intents.begin());
}

const Lexicon& TheLexicon() {
  static const Lexicon kLexicon({
#include "word_lists.inc"
  });
  return kLexicon;
}

Texts LinesOf(std::string_view text) {
  Texts lines;
  for (const std::string& line : Split(text, '\n')) {
    if (!Trim(line).empty() && !Trim(line).starts_with('#')) lines.emplace_back(Trim(line));
  }
  return lines;
}

std::string Stem(std::string word) {
  const auto drop = [&word](std::string_view ending, std::size_t longer_than) {
    const bool applies = word.size() > longer_than && word.ends_with(ending);
    if (applies) word.resize(word.size() - ending.size());
    return applies;
  };
  if (!word.ends_with("ss")) drop("s", 3);
  if (!drop("ing", 5) && !drop("ed", 4)) drop("e", 5);
  if (word.size() > 3 && word.back() == word[word.size() - 2]) word.pop_back();
  if (drop("y", 3)) word += 'i';
  return word;
}

}  // namespace kept::language
