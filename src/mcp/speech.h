#pragma once

#include <string>

#include "core/field.h"
#include "core/text.h"

namespace kept::mcp {

// What a result says aloud: at most two sentences, with no ids, paths or hashes. It keeps its
// parts, so that answers are joined without cutting any up.
class Speech : public Field<std::string, "To be said aloud."> {
 public:
  using Field::Field;

  // `gist` can stand alone, and need not begin with a capital.
  static Speech Of(std::string gist, std::string more = "") {
    Speech speech(Capitalized(gist) + (more.empty() ? "" : " " + more));
    speech.gist_ = std::move(gist);
    speech.more_ = std::move(more);
    return speech;
  }

  static Speech Asking(std::string gist, std::string question) {
    Speech speech = Of(std::move(gist), std::move(question));
    speech.asks = true;
    return speech;
  }

  // Two clauses, as two sentences or, where it follows other words, as one. Only the second has its
  // closing mark.
  static Speech OfClauses(const std::string& first, const std::string& second) {
    Speech speech = Of(first + ".", Capitalized(second));
    speech.brief_ = first + "; " + second;
    return speech;
  }

  // `gist` stands for the whole of `text` beside other answers.
  static Speech Summed(std::string text, std::string gist) {
    Speech speech(std::move(text));
    speech.gist_ = std::move(gist);
    return speech;
  }

  // Its gist, and then the other in one sentence. After nothing, the other whole.
  Speech Then(const Speech& next) const {
    if ((**this).empty()) return next;
    Speech speech =
        Of(is_joined_ ? gist() + " " + more_ : gist(),
           Capitalized(next.brief_.empty()
                           ? (next.asks && !next.more_.empty() ? next.more_ : next.gist())
                           : next.brief_));
    speech.asks = next.asks;
    speech.is_labelled = is_labelled;
    speech.is_joined_ = true;
    return speech;
  }

  const std::string& gist() const { return gist_.empty() ? **this : gist_; }
  const std::string& more() const { return more_; }

  // With `lead` before its gist: "If it were 7:50, ".
  Speech After(const std::string& lead) const {
    Speech speech = Of(lead + gist(), more_);
    speech.asks = asks;
    if (!brief_.empty()) speech.brief_ = lead + brief_;
    return speech;
  }

  bool asks = false;         // it ends in a question
  bool is_labelled = false;  // it already says that it is of something simulated

 private:
  std::string gist_;
  std::string more_;
  std::string brief_;
  bool is_joined_ = false;
};

// A result's flag that the household is simulated. It is set with the label of its speech.
struct SimulatedFlag : Field<bool, "True in the demo household, where nothing is real."> {
  using Field::Field;
};

}  // namespace kept::mcp
