#include "week/engine/cover.h"

#include <algorithm>
#include <map>

namespace kept::week {
namespace {

// A no does not rule someone out of a run that has since moved further than this.
constexpr int kAnotherOccasion = 120;

class Replay {
 public:
  explicit Replay(std::span<const CoverFact> facts) {
    for (const CoverFact& fact : facts) {
      if (fact.what == Happened::kNotSent) unsent_.push_back(fact.action_id);
    }
    for (const CoverFact& fact : facts) {
      cover_.run = fact.run;
      is_return_ = false;
      Apply(fact);
      if (std::string on = WhoIsOn(); on != cover_.on)
        cover_.change = {fact.number, fact.what, std::exchange(cover_.on, std::move(on)),
                         is_return_};
    }
  }

  Cover Take() {
    std::erase_if(cover_.refused, [this](const std::string& person) {
      const std::optional<Terms>& terms = refused_terms_[person];
      return terms && cover_.terms && std::abs(terms->due - cover_.terms->due) > kAnotherOccasion;
    });
    return std::move(cover_);
  }

 private:
  Ask* Current(std::string_view person) { return const_cast<Ask*>(cover_.Current(person)); }
  Ask* Find(std::string_view action_id) { return const_cast<Ask*>(cover_.Find(action_id)); }

  void Apply(const CoverFact& fact) {
    Ask* ask = Find(fact.action_id);
    switch (fact.what) {
      case Happened::kAsked:
      case Happened::kAssigned:
        return Put(fact);
      case Happened::kYes:
      case Happened::kNo:
      case Happened::kUnclear:
        return Hear(fact, ask);
      case Happened::kStoodDown:
        if (Ask* current = Current(fact.person);
            current != nullptr && !Contains(unsent_, fact.action_id))
          current->stood_down = true;
        return;
      case Happened::kDeaf:
      case Happened::kHearing:
        if (ask != nullptr) ask->deaf = fact.what == Happened::kDeaf ? fact.number : 0;
        return;
      case Happened::kMoved:
        cover_.terms = fact.terms;
        cover_.moved = fact.number;
        return;
      case Happened::kCollected:
        cover_.collected_by = fact.person;
        cover_.collected_in = {fact.asking.value_or(Asking{}).plan_id, fact.action_id};
        return;
      case Happened::kFollowedUp:
        return cover_.followed_up.push_back(*fact.key);
      case Happened::kNotSent:
        return;
    }
  }

  void Put(const CoverFact& fact) {
    Ask ask{fact.asking.value_or(Asking{}),
            fact.person,
            fact.action_id,
            fact.terms.value(),
            fact.at,
            fact.what == Happened::kAssigned,
            *fact.despite,
            !Contains(unsent_, fact.action_id)};
    if (cover_.terms != fact.terms && !cover_.asks.empty()) cover_.moved = fact.number;
    cover_.terms = fact.terms;
    for (Ask& earlier : cover_.asks) {
      if (earlier.person == fact.person && (ask.was_sent || !earlier.was_sent))
        earlier.is_current = false;
      earlier.stood_down |= ask.is_assignment && earlier.is_assignment;
    }
    if (ask.was_sent) std::erase(cover_.refused, fact.person);
    if (ask.is_assignment)
      std::tie(ask.answer, ask.answered, ask.is_second_hand) =
          std::tuple(Word::kYes, fact.number, *fact.is_second_hand);
    cover_.asks.push_back(std::move(ask));
  }

  // A no counts whatever it answers. A yes counts only for the time and place that were put.
  void Hear(const CoverFact& fact, Ask* asked) {
    if (asked != nullptr) asked->answer_ids.push_back(*fact.key);
    Ask* current = Current(fact.person);
    if (fact.what == Happened::kNo && !Contains(cover_.refused, fact.person))
      cover_.refused.push_back(fact.person);
    if (fact.what == Happened::kNo)
      refused_terms_[fact.person] = fact.terms ? fact.terms : cover_.terms;
    if (asked != nullptr && asked != current) Note(fact, *asked);
    if (current == nullptr ||
        (fact.what != Happened::kNo && (asked == nullptr || asked->terms != current->terms)))
      return;
    if (fact.what == Happened::kYes) {
      std::erase(cover_.refused, fact.person);
      // Their word is later than Kept's, and nobody else has it.
      is_return_ = current->stood_down && cover_.on.empty() && current->terms == cover_.terms;
      current->stood_down &= !is_return_;
      for (Ask* earlier = cover_.asks.data();
           earlier != current && !current->stood_down && current->terms == cover_.terms; ++earlier)
        earlier->stood_down |= earlier->is_assignment;
    }
    Note(fact, *current);
  }

  static void Note(const CoverFact& fact, Ask& ask) {
    ask.unclear = fact.what == Happened::kUnclear ? fact.number : 0;
    const Word word = fact.what == Happened::kYes  ? Word::kYes
                      : fact.what == Happened::kNo ? Word::kNo
                                                   : Word::kUnclear;
    ask.unclear_words = word == Word::kUnclear ? fact.words.value_or("") : "";
    if (word == Word::kUnclear && ask.IsAnswered()) return;
    ask.words = fact.words.value_or("");
    if (word != ask.answer) ask.answered = fact.number;
    ask.answer = word;
    ask.heard = *fact.heard;
    ask.is_second_hand = *fact.is_second_hand;
  }

  // An assignment outranks what was asked before it. Otherwise the first yes counts.
  std::string WhoIsOn() const {
    const Ask* best = nullptr;
    const auto rank = [](const Ask& ask) { return std::pair(!ask.is_assignment, ask.answered); };
    for (const Ask& ask : cover_.asks) {
      const bool stands =
          Cover::Expects(ask) && ask.answer == Word::kYes && ask.terms == cover_.terms;
      if (stands && (best == nullptr || rank(ask) < rank(*best))) best = &ask;
    }
    return best == nullptr ? "" : best->person;
  }

  Cover cover_;
  Texts unsent_;
  std::map<std::string, std::optional<Terms>> refused_terms_;
  bool is_return_ = false;
};

}  // namespace

const Ask* Cover::Current(std::string_view person) const {
  const auto found = std::ranges::find_if(
      asks, [&](const Ask& ask) { return ask.person == person && ask.is_current && ask.was_sent; });
  return found == asks.end() ? nullptr : &*found;
}

const Ask* Cover::Find(std::string_view action_id) const {
  const auto found = std::ranges::find(asks, action_id, &Ask::action_id);
  return found == asks.end() ? nullptr : &*found;
}

bool Cover::IsAwaited() const {
  return std::ranges::any_of(asks, [this](const Ask& ask) { return Awaits(ask); });
}

Cover CoverOf(std::span<const CoverFact> facts) { return Replay(facts).Take(); }

Cover CoverOf(std::vector<CoverFact> facts, const std::optional<Terms>& present) {
  Cover cover = CoverOf(facts);
  if (facts.empty() || cover.terms == present) return cover;
  facts.push_back({.run = cover.run,
                   .what = Happened::kMoved,
                   .terms = present,
                   .number = facts.back().number + 1});
  return CoverOf(facts);
}

}  // namespace kept::week
