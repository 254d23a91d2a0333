#include "language/lexicon.h"

#include <fmt/format.h>

#include "core/text.h"

namespace kept::language {
namespace {

std::vector<std::pair<Texts, Texts>> PairsOf(const std::string& text) {
  std::vector<std::pair<Texts, Texts>> pairs;
  for (const std::string& line : LinesOf(text)) {
    const std::size_t equals = line.find('=');
    pairs.emplace_back(Split(line.substr(0, equals), ' '),
                       equals == line.npos ? Texts() : Split(line.substr(equals + 1), ' '));
  }
  return pairs;
}

void AddVetoes(Intent& intent, const Texts& words) {
  for (const std::string& phrase : Split(fmt::format("{}", fmt::join(words, " ")), '|')) {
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
  for (const auto& [name, table] : {std::pair{"fillers", &rewrites},
                                    {"wake", &rewrites},
                                    {"rewrites", &rewrites},
                                    {"openers", &openers},
                                    {"prohibitions", &prohibitions},
                                    {"retractions", &retractions},
                                    {"details", &details}}) {
    for (const auto& [phrase, meaning] : PairsOf(files.at(name))) table->Set(phrase, meaning);
  }
  for (const std::string& line : LinesOf(files.at("corrections")))
    rewrites.Set(Split(line, ' '), {"#fix"});
  for (const auto& [name, set] :
       {std::pair{"negations", &negations}, {"joiners", &joiners}, {"slot-cues", &slot_cues}}) {
    for (const std::string& line : LinesOf(files.at(name))) set->insert(line);
  }
  for (const auto& [word, value] : PairsOf(files.at("numbers")))
    numbers[word.front()] = std::stoi(value.at(0));
  const auto groups = PairsOf(files.at("classes"));
  for (const auto& [name, words] : groups) {
    for (const std::string& word : words) classes[word] = "@" + name.front();
  }
  for (const auto& [name, words] : groups) {
    for (const std::string& word : words) classes.try_emplace(Stem(word), ClassOf(word));
  }
  for (const auto& [head, cues] : PairsOf(files.at("intents")))
    intents.push_back({head.front(), {head.begin() + 1, head.end()}, cues});
  for (const auto& [starts, phrases] : PairsOf(files.at("vetoes"))) {
    for (Intent& intent : intents) {
      const auto covers = [&](const std::string& start) { return intent.name.starts_with(start); };
      if (std::ranges::any_of(starts, covers)) AddVetoes(intent, phrases);
    }
  }
}

std::string Lexicon::ClassOf(const std::string& word) const {
  const auto found = classes.find(word);
  return found == classes.end() ? "" : found->second;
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
