#include "language/reader/task_match.h"

#include "language/names.h"

namespace kept::language {
namespace {

constexpr float kNoun = 1;
constexpr float kVerb = 0.6F;
constexpr float kUnsaidCost = 0.25F;
constexpr float kOwnerBonus = 0.5F;
constexpr float kSpeakerBonus = 0.2F;
constexpr float kSameWordBonus = 0.2F;
constexpr float kClearLead = 0.12F;

Texts ConceptsOf(const std::string& label) {
  Texts concepts;
  for (const std::string& word : WordsOf(label)) {
    if (word.size() > 1 && TheLexicon().ClassOf(word) != "@small")
      AddOnce(concepts, {TheLexicon().ConceptOf(word)});
  }
  return concepts;
}

float WeightOf(const std::string& concept_name) {
  if (IsOneOf(concept_name,
              "get|put|do|have|go|take|out|on|up|off|in|to|of|time|awai|readi|quick|let"))
    return 0.15F;
  const bool is_verb =
      IsOneOf(concept_name,
              "make|pack|brush|empty|fill|feed|walk|practice|tidi|clean|check|load|school|morn");
  return is_verb ? kVerb : kNoun;
}

// What people say of a task that the routine calls by another word.
bool AreNear(const std::string& said, const std::string& written) {
  constexpr auto kNear = Names("shower|wash|bath", "meds|inhaler|vitamin", "story|read",
                               "shoes|coat", "feed|breakfast", "dress|pyjamas");
  return std::ranges::any_of(kNear, [&](std::string_view group) {
    return IsOneOf(said, group) && IsOneOf(written, group);
  });
}

struct Scored {
  TaskMatch match;
  float score = 0;
  std::set<int> nouns;  // the tokens that are its alone
};

class TaskFinder {
 public:
  TaskFinder(const Clause& clause, const Texts& people) : clause_(clause), people_(people) {
    for (const Token& token : clause.tokens()) {
      const bool is_a_word =
          !token.IsMark() && token.refers == Refers::kNobody && !token.is_ruled_out;
      said_.push_back(is_a_word ? TheLexicon().ConceptOf(token.word) : "");
    }
    for (const Someone& someone : clause.setting.people) {
      for (const std::string& word : WordsOf(someone.names.front()))
        AddOnce(names_, {Stem(word), Stem(word + "s")});
    }
    // "Breakfast is ready" is of making it.
    if (const int at = clause.Find("ready|table|served"); at >= 0 && clause.Parties().empty())
      said_[at] = "make";
  }

  std::vector<Scored> In(const Routine& routine) const {
    std::vector<Scored> all;
    for (const Task& task : routine.tasks) {
      const auto is_seen = [&](const Scored& one) { return one.match.label == task.label; };
      if (std::ranges::any_of(all, is_seen)) continue;
      all.push_back(Score({&routine, task.label}));
    }
    std::erase_if(all, [](const Scored& one) { return one.nouns.empty() || one.score < 0.2F; });
    std::ranges::stable_sort(all, std::greater(), &Scored::score);
    std::vector<Scored> chosen;
    for (Scored& next : all) {
      const auto shares = std::ranges::find_if(chosen, [&](const Scored& one) {
        return std::ranges::includes(one.nouns, next.nouns) ||
               (next.score < kNoun && std::ranges::includes(next.nouns, one.nouns));
      });
      if (shares == chosen.end()) {
        if (chosen.empty() || IsNamedApart(next, chosen)) chosen.push_back(std::move(next));
      } else if (shares->score - next.score < kClearLead) {
        if (HasOwnVerb(next, *shares)) {
          chosen.push_back(std::move(next));
        } else {
          shares->match.rivals.push_back(next.match.label);
        }
      }
    }
    return chosen;
  }

 private:
  // "Fed and walked the dog".
  bool HasOwnVerb(const Scored& one, const Scored& other) const {
    const Texts others = ConceptsOf(other.match.label);
    return std::ranges::any_of(ConceptsOf(one.match.label), [&](const std::string& word) {
      return WeightOf(word) == kVerb && Contains(said_, word) && !Contains(others, word);
    });
  }

  // By a word of its own, and not only by a verb that another has used.
  bool IsNamedApart(const Scored& one, const std::vector<Scored>& chosen) const {
    return std::ranges::any_of(one.nouns, [&](int at) {
      const bool is_used = std::ranges::any_of(chosen, [&](const Scored& other) {
        return other.nouns.contains(at) || Contains(ConceptsOf(other.match.label), said_[at]);
      });
      const bool is_plain = WeightOf(said_[at]) == kNoun && one.score >= kVerb;
      return !is_used && !IsOneOf(clause_[at], "bathroom") &&
             (is_plain || clause_.Follows(at, "and"));
    });
  }

  int PlaceOf(const std::string& word) const {
    const auto found = std::ranges::find(said_, word);
    return found == said_.end() ? -1 : static_cast<int>(found - said_.begin());
  }

  std::set<int> PlacesOf(const std::string& word) const {
    std::set<int> places;
    for (int at = 0; at < clause_.size(); ++at) {
      if (said_[at] == word) places.insert(at);
    }
    return places;
  }

  // "The porridge" is "Make porridge" sooner than it is "Breakfast".
  bool HasItsVeryWord(const std::string& label) const {
    return std::ranges::any_of(WordsOf(label), [&](const std::string& word) {
      const std::string meant = TheLexicon().ConceptOf(word);
      return WeightOf(meant) == kNoun && Stem(meant) != Stem(word) &&
             std::ranges::any_of(clause_.tokens(), [&](const Token& token) {
               return Stem(token.word) == Stem(word);
             });
    });
  }

  bool IsAName(const std::string& word) const { return Contains(names_, Stem(word)); }

  int PlaceOfName(const std::string& word) const {
    for (int at = 0; at < clause_.size(); ++at) {
      for (const std::string& id :
           clause_[at].refers == Refers::kNamed ? clause_[at].people : Texts()) {
        for (const std::string& name : WordsOf(clause_.setting.Find(id)->names.front())) {
          if (word == Stem(name) || word == Stem(name + "s")) return at;
        }
      }
    }
    return -1;
  }

  Scored Score(const TaskMatch& match) const {
    Scored scored{match};
    const Texts owners = match.Owners();
    const bool is_theirs = !Common(people_, owners).empty();
    int verb = -1;
    for (const std::string& word : ConceptsOf(match.label)) {
      scored.match.names_someone |= IsAName(word);
      const float weight = IsAName(word) ? 0 : WeightOf(word);
      const int at = PlaceOf(word);
      const auto near = std::ranges::find_if(
          said_, [&](const std::string& said) { return is_theirs && AreNear(said, word); });
      if (at >= 0) {
        scored.score += weight;
        if (weight == kNoun) scored.nouns.merge(PlacesOf(word));
        if (weight == kVerb) verb = at;
      } else if (IsAName(word) && PlaceOfName(word) >= 0) {
        scored.score += kOwnerBonus;
      } else if (near != said_.end() && weight == kNoun) {
        scored.score += kNoun / 4;
        scored.nouns.insert(static_cast<int>(near - said_.begin()));
      } else {
        scored.score -= kUnsaidCost * weight;
      }
    }
    if (!scored.nouns.empty() && HasItsVeryWord(match.label)) scored.score += kSameWordBonus;
    if (scored.nouns.empty() && verb >= 0) scored.nouns = {verb};
    if (scored.nouns.empty() && is_theirs) ScoreByThing(scored);
    if (is_theirs) scored.score += kOwnerBonus;
    if (people_.empty() && Contains(owners, clause_.setting.speaker)) scored.score += kSpeakerBonus;
    scored.match.at = scored.nouns.empty() ? 0 : *scored.nouns.begin();
    return scored;
  }

  // "Alex is done in the bathroom".
  void ScoreByThing(Scored& scored) const {
    for (const Task* task : scored.match.Tasks()) {
      if (task->is_done || Common(task->owners, people_).empty()) continue;
      for (const std::string& thing : task->things) {
        const int at = PlaceOf(TheLexicon().ConceptOf(FoldCase(thing)));
        if (at >= 0 && clause_.Follows(at, "in")) scored = {scored.match, 0, {at}};
      }
    }
  }

  const Clause& clause_;
  const Texts& people_;
  Texts said_;
  Texts names_;
};

bool HasConcept(const std::string& label, std::string_view concepts) {
  return std::ranges::any_of(ConceptsOf(label),
                             [&](const std::string& word) { return IsOneOf(word, concepts); });
}

}  // namespace

std::vector<const Task*> TaskMatch::Tasks() const {
  std::vector<const Task*> tasks;
  for (const Task& task : routine->tasks) {
    if (task.label == label) tasks.push_back(&task);
  }
  return tasks;
}

Texts TaskMatch::Owners() const {
  Texts owners;
  for (const Task* task : Tasks()) AddOnce(owners, task->owners);
  return owners;
}

std::vector<TaskMatch> TakeTasks(Clause& clause, const Texts& people) {
  const TaskFinder finder(clause, people);
  std::vector<Scored> best;
  for (const Routine& routine : clause.setting.routines) {
    std::vector<Scored> found = finder.In(routine);
    if (best.empty() || (!found.empty() && found.front().score > best.front().score + kVerb))
      best = std::move(found);
  }
  std::vector<TaskMatch> matches;
  for (const Scored& one : best) {
    for (const int at : one.nouns) clause.Take(at);
    matches.push_back(one.match);
  }
  std::ranges::sort(matches, {}, &TaskMatch::at);
  return matches;
}

bool IsPersonal(const std::string& label) {
  return HasConcept(label,
                    "dress|teeth|hair|shower|bath|wash|breakfast|pyjamas|shoes|coat|bag|meds|"
                    "inhaler|homework|shav") &&
         !HasConcept(label, "make");
}

bool IsPreparation(const std::string& label) {
  return HasConcept(label,
                    "lunch|bag|pack|bottl|fill|bins|dishes|homework|snack|kit|lai|iron|sign");
}

}  // namespace kept::language
