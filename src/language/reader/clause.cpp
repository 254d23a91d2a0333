#include "language/reader/clause.h"

#include "language/names.h"
#include "language/words.h"

namespace kept::language {
namespace {

constexpr std::string_view kLookedPast =
    "about|around|like|maybe|nearly|almost|least|say|gone|probably|good|the|approx|exactly|sharp";

}  // namespace

const std::vector<Event>& Diary::Events(Date first, Date last) {
  const auto [found, is_new] = events_.try_emplace({first, last});
  if (is_new && setting_.events) found->second = setting_.events(first, last);
  return found->second;
}

const std::vector<Run>& Diary::Runs(Date first, Date last) {
  const auto [found, is_new] = runs_.try_emplace({first, last});
  if (is_new && setting_.runs) found->second = setting_.runs(first, last);
  return found->second;
}

const Texts& Diary::WordsOfTitle(const std::string& title) {
  const auto [found, is_new] = titles_.try_emplace(title);
  if (is_new) {
    std::string plain = Shorten(title, 200);
    std::erase(plain, '"');
    found->second = WordsOf(plain + NamesOfEmoji(plain));
  }
  return found->second;
}

Clause::Clause(const Setting& the_setting, Diary& the_diary, std::string_view text, Tokens before,
               Tokens tokens, const Readings& the_earlier)
    : setting(the_setting),
      diary(the_diary),
      earlier(the_earlier),
      text_(text),
      before_(before),
      tokens_(tokens.begin(), tokens.end()) {}

void Clause::Hear(Lack lack, std::string_view answer, std::vector<Token> tokens) {
  if (Doubt{lack}.TakesAYes()) {
    is_confirmed = true;
    return;
  }
  text_ += ' ';
  const bool is_a_length = std::ranges::count(tokens, "#minutes", &Token::word) > 0;
  for (Token& token : tokens) {
    token.from += text_.size();
    token.to += text_.size();
    const bool is_bare = token.value >= 0 && IsOneOf(token, "#num|one");
    if (is_bare && lack == Lack::kMinutes && !IsOneOf(tokens.front(), "until|at|by"))
      token.word = "#minutes";
  }
  answers_[lack] = size();
  const bool names_a_time = std::ranges::count(tokens, "#time", &Token::word) > 0;
  const char* cue = lack == Lack::kTime                                                ? "at"
                    : lack == Lack::kUntil || (lack == Lack::kMinutes && names_a_time) ? "until"
                                                                                       : "";
  if (*cue != 0 && !is_a_length && !tokens.empty() && !IsOneOf(tokens.front(), "at|until|for"))
    tokens_.push_back({.word = cue, .from = text_.size(), .to = text_.size()});
  if (!tokens.empty()) tokens.front().follows_pause = true;
  tokens_.insert(tokens_.end(), tokens.begin(), tokens.end());
  text_ += answer;
}

int Clause::AnswerTo(Lack lack) const { return answers_.contains(lack) ? answers_.at(lack) : -1; }

const Token& Clause::operator[](int at) const {
  static const Token kNothing;
  return at >= 0 && at < size() ? tokens_[static_cast<std::size_t>(at)] : kNothing;
}

int Clause::Is(int at, std::string_view pattern) const {
  return static_cast<int>(MatchAt(tokens_, static_cast<std::size_t>(at), pattern));
}

int Clause::Is(int at, std::initializer_list<std::string_view> patterns) const {
  return static_cast<int>(MatchAt(tokens_, static_cast<std::size_t>(at), patterns));
}

int Clause::Find(std::string_view pattern, int from) const {
  for (int at = std::max(from, 0); at < size(); ++at) {
    if (Is(at, pattern) > 0) return at;
  }
  return -1;
}

bool Clause::Follows(int at, std::string_view words) const {
  while (IsOneOf((*this)[at - 1].word, kLookedPast) && !IsOneOf((*this)[at - 1], words)) --at;
  // "Until at least six".
  if (Is(at - 2, "until at least") > 0) --at;
  return IsOneOf((*this)[at - 1], words);
}

std::string Clause::Typed(int begin, int end) const {
  std::string typed;
  std::size_t last = std::string::npos;
  for (const Token& token : tokens().subspan(begin, std::max(0, end - begin))) {
    if (token.to == last || token.from == token.to) continue;
    typed +=
        (typed.empty() ? "" : " ") +
        (token.word == "#quote" ? token.address : text_.substr(token.from, token.to - token.from));
    last = token.to;
  }
  return typed;
}

std::string Clause::TypedWithSigns(int begin, int end) const {
  std::string words = Typed(begin, end);
  if (begin >= end || (*this)[begin].from >= own_length_) return words;
  const std::size_t from = (*this)[begin].from;
  const std::size_t to = end == size() ? own_length_ : std::max(from, (*this)[end - 1].to);
  const std::string whole = text_.substr(from, to - from);
  // Otherwise it has a filler or a correction in it.
  const bool is_the_same = Words(whole).text() == Words(words).text() && !Has("#quote");
  return is_the_same ? whole.substr(0, whole.find_last_not_of(" ,;.?") + 1) : words;
}

bool Clause::EndsInApostropheS(int at) const {
  const std::string typed = at < size() ? Typed(at, at + 1) : "";
  return typed.ends_with("'s") || typed.ends_with("’s");
}

std::string Clause::TypedFrom(int begin) const {
  if (begin >= size()) return "";
  const std::size_t from = (*this)[begin].from;
  const std::size_t to = from > own_length_ ? text_.size() : own_length_;
  const bool is_quoted = begin == size() - 1 && (*this)[begin].word == "#quote";
  return is_quoted ? (*this)[begin].address : std::string(Trim(text_.substr(from, to - from)));
}

std::string Clause::TypedBefore(int end) const {
  const std::string typed = text_.substr(0, (*this)[end].from);
  return typed.substr(0, typed.find_last_not_of(" ,;.-") + 1);
}

void Clause::Take(int begin, int end) {
  for (int at = begin; at < end; ++at) Take(at);
}

void Clause::TakeAll(std::string_view words) {
  for (int at = 0; at < size(); ++at) {
    if (IsOneOf((*this)[at], words)) Take(at);
  }
}

Readings Doubting(Reading reading, Lack lack, Texts options, std::string words) {
  if (!reading.doubt) reading.doubt = Doubt{lack, std::move(words), std::move(options)};
  return {std::move(reading)};
}

void AddOnce(Texts& ids, const Texts& more) {
  for (const std::string& id : more) {
    if (!Contains(ids, id)) ids.push_back(id);
  }
}

Texts Common(Texts some, const Texts& others) {
  std::erase_if(some, [&](const std::string& one) { return !Contains(others, one); });
  return some;
}

}  // namespace kept::language
