#include "language/parser.h"

#include "language/dates.h"
#include "language/names.h"
#include "language/patterns.h"
#include "language/quantities.h"
#include "language/repairs.h"
#include "language/words.h"

namespace kept::language {
namespace {

Texts TypedWords(std::string_view text) { return SpellingsOf(PlainWords(WithoutAccents(text))); }

// As "Bills" does in "tidy Bills".
bool StandsAsAFolder(Tokens words, std::size_t at) {
  const std::size_t lead = at - MatchAt(words, at - 1, "my|our|the");
  return MatchAt(words, at + 1, "folder") > 0 || MatchAt(words, lead - 2, "back|tidy up") > 0 ||
         MatchAt(words, lead - 1, "tidy|organise|organize|backup|restore|snapshot") > 0;
}

// All of it may stand in quotes.
std::vector<Token> Unquoted(std::string_view text) {
  std::vector<Token> words = PlainWords(text);
  if (words.size() != 1 || words.front().word != "#quote") return words;
  const std::size_t offset = text.find(words.front().address);
  words = PlainWords(std::string(words.front().address));
  for (Token& word : words) {
    word.from += offset;
    word.to += offset;
  }
  return words;
}

}  // namespace

Parser::Parser(const Setting& setting, const Spellings& spellings)
    : setting_(setting), spellings_(spellings) {
  for (const auto& [said, means] : setting.wordings) {
    Texts phrase = TypedWords(said);
    Texts meaning = TypedWords(means);
    if (phrase.empty() || meaning.empty()) continue;
    wordings_.Set(phrase, meaning);
    // A nickname has its "'s" too.
    phrase.back() += 's';
    meaning.back() += 's';
    wordings_.Set(phrase, meaning);
  }
  for (const Someone& someone : setting.people) {
    for (const std::string& name : someone.names) Append(own_words_, TypedWords(name));
  }
  for (const Folder& folder : setting.folders) Append(own_words_, TypedWords(folder.name));
  for (const Routine& routine : setting.routines) {
    for (const std::string& thing : routine.things) Append(thing_words_, WordsOf(thing));
    for (const Task& task : routine.tasks) {
      for (const std::string& word : WordsOf(task.label)) {
        if (Contains(own_words_, word) || word.size() < 3 || TheLexicon().ClassOf(word) == "@small")
          continue;
        own_words_.push_back(word);
        task_concepts_.push_back(TheLexicon().ConceptOf(word));
      }
    }
  }
  Append(own_words_, thing_words_);
}

bool Parser::CouldNameAnEvent(const Token& token) const {
  constexpr int kRare = 25;
  if (token.IsMark() || token.word.size() < 3) return false;
  const auto known = spellings_.find(token.word);
  return IsOneOf(token, "@activity|@stranger|@meeting") ||
         (token.group.empty() && (known == spellings_.end() || known->second < kRare));
}

std::vector<Token> Parser::Parse(std::string_view text, const std::set<std::string>& titles) const {
  std::vector<Token> tokens = Unquoted(text);
  for (Token& token : tokens) {
    if (std::ranges::any_of(token.word, [](char byte) { return (byte & 0x80) != 0; }))
      token.word = WithoutAccents(token.word);
  }
  tokens = Rewritten(tokens, wordings_);
  Texts known = own_words_;
  known.insert(known.end(), titles.begin(), titles.end());
  MendSpelling(tokens, spellings_, known);
  tokens = WithoutNeither(Normalised(WithFolders(tokens, text)));
  tokens = ReadPeople(tokens, text, setting_, spellings_);
  tokens = ReadQuantities(ReadDates(tokens, setting_.Today(), setting_.writes_month_first));
  for (Token& token : tokens) Classify(token, titles);
  return Repaired(std::move(tokens));
}

// A folder's name may hold what would be read as something else: "Weekly Reports", "Tax 2026".
std::vector<Token> Parser::WithFolders(const std::vector<Token>& words,
                                       std::string_view text) const {
  const Texts spelt = SpellingsOf(words);
  std::vector<Token> read;
  for (std::size_t at = 0; at < words.size();) {
    const std::string_view typed = text.substr(words[at].from, words[at].to - words[at].from);
    Token token = words[at];
    std::size_t length = 1;
    for (const Folder& folder : setting_.folders) {
      const Texts name = TypedWords(folder.name);
      if (FoldCase(typed).starts_with(FoldCase(folder.name) + "/")) {
        length = static_cast<std::size_t>(std::ranges::count(words, token.from, &Token::from));
        token.word = "#path";
        token.address = typed;
        break;
      }
      const bool is_a_word =
          name.size() == 1 && spellings_.contains(name.front()) &&
          (TheLexicon().ClassOf(name.front()) == "@folder" || !StandsAsAFolder(words, at));
      if (is_a_word || name.size() < length || at + name.size() > words.size() ||
          !std::ranges::equal(name, std::span(spelt).subspan(at, name.size())))
        continue;
      length = name.size();
      token = Merged(Tokens(words).subspan(at, length), "#folder");
      token.address = folder.name;
    }
    read.push_back(std::move(token));
    at += length;
  }
  return read;
}

void Parser::Classify(Token& token, const std::set<std::string>& titles) const {
  if (token.IsMark()) {
    if (IsOneOf(token.word, "#folder|#path")) token.group = "@folder";
    if (token.refers != Refers::kNobody) token.group = "@member";
    return;
  }
  token.group = TheLexicon().ClassOf(token.word);
  const std::string meant = TheLexicon().ConceptOf(token.word);
  token.is_of_a_task = Contains(task_concepts_, meant);
  token.is_of_a_title =
      CouldNameAnEvent(token) && std::ranges::any_of(titles, [&](const std::string& word) {
        return word.front() == token.word.front() && TheLexicon().ConceptOf(word) == meant;
      });
  if (!token.group.empty() && token.group != "@stranger") return;
  if (Contains(thing_words_, token.word)) {
    token.group = "@resource";
  } else if (!spellings_.contains(token.word) && token.is_of_a_task) {
    token.group = "@chore";
  }
}

}  // namespace kept::language
