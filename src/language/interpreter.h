#pragma once

// From an utterance to what it asks for. Pure.

#include "core/binding.h"
#include "language/classifier.h"
#include "language/sentence.h"
#include "language/times.h"

namespace kept::language {

inline constexpr std::string_view kNone = "none";

// One of the household's own. `kind` is person, chore, resource or folder.
struct Name {
  std::string kind;
  std::string name;
  std::string id;
};
BOOST_DESCRIBE_STRUCT(Name, (), (kind, name, id))

struct Mention : Name {
  Texts stems;  // those of its words that were said
  bool follows_negation = false;
};

struct Slots {
  std::optional<int> minutes;
  std::optional<ClockTime> time;
  std::optional<ClockTime> until;

  Json ToJson() const;
};

struct Reading {
  std::string intent{kNone};  // none when it is unsure, or negated
  Slots slots;
  std::string guess;  // the likeliest request, however unlikely
  float confidence = 0;
  bool is_negated = false;
  bool has_unknown_words = false;
  std::map<std::string, std::string> details;
  std::vector<Token> tokens;
  std::string text;  // the speaker's own words for it

  std::vector<Mention> mentions;  // those with the most words said first

  std::string Detail(const std::string& name) const;
  bool Says(std::initializer_list<std::string_view> words) const;
  std::vector<Mention> Mentioned(std::string_view kind) const;
};

class Interpreter {
 public:
  // The classifier must outlive it.
  Interpreter(const Classifier& classifier, const std::vector<Name>& names);

  // One reading for each request, in order; never none at all.
  std::vector<Reading> Read(std::string_view text) const;
  // When the request is known: after a "did you mean", or with the answer to a question.
  Reading ReadAs(const std::string& intent, std::string_view text,
                 std::string_view answer = "") const;

 private:
  Reading ReadOne(Tokens tokens) const;
  Reading ReadCorrected(Tokens tokens) const;
  std::vector<Reading> ReadParts(Tokens tokens) const;
  std::vector<Mention> MentionsIn(Tokens tokens) const;

  const Classifier& classifier_;
  const Lexicon& lexicon_ = classifier_.lexicon;
  std::vector<Mention> names_;
  NameClasses name_classes_;
};

// `wanted` are among minutes, time and until. With `is_answer`, a bare number needs no cue.
void FillSlots(const Texts& wanted, Tokens tokens, bool is_answer, Slots& slots);

}  // namespace kept::language
