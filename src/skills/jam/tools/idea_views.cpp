#include "jam/tools/idea_views.h"

#include <cmath>

#include "jam/names.h"

namespace kept::jam {
namespace {

constexpr double kLeadIn = 2;

GraphNode NodeAt(const Scores& scores, const char* id, const char* label, double at) {
  const std::size_t index =
      std::min<std::size_t>(std::lround(at * kFrameRate), scores.novelty.size() - 1);
  return {id,
          label,
          Rounded(at),
          Rounded(scores.novelty[index]),
          Rounded(scores.repetition[index]),
          Rounded(scores.commitment[index])};
}

Graph GraphOf(const Scores& scores, const Idea& idea) {
  std::vector nodes = {NodeAt(scores, "approach", "Approach", idea.approach),
                       NodeAt(scores, "peak", "Peak", idea.peak),
                       NodeAt(scores, "abandon", "Abandon", idea.abandon)};
  const auto edge = [&](int from, const char* curve, auto value) {
    return GraphEdge{*nodes[from].id, *nodes[from + 1].id,
                     fmt::format("{} goes from {:.2f} to {:.2f}", curve, *(nodes[from].*value),
                                 *(nodes[from + 1].*value))};
  };
  std::vector edges = {edge(0, "Novelty", &GraphNode::novelty),
                       edge(1, "Novelty", &GraphNode::novelty)};
  if (idea.sequel == Sequel::kReturned) {
    nodes.push_back(NodeAt(scores, "safe_loop", "SafeLoop", idea.safe_loop));
    edges.push_back(edge(2, "Repetition", &GraphNode::repetition));
  }
  return {nodes, edges};
}

IdeaView BriefViewOf(const Jam& jam, const Idea& idea) {
  return {IdOf(idea),
          idea.kind,
          Rounded(idea.approach),
          Rounded(idea.peak),
          Rounded(idea.abandon),
          ClipUri(jam, CueOf(jam, idea))};
}

}  // namespace

NearMissView ViewOf(const Jam& jam, const Scores& scores, const Idea& idea) {
  return {BriefViewOf(jam, idea), Rounded(idea.safe_loop), idea.score, GraphOf(scores, idea)};
}

OffersView ViewOf(const Jam& jam, const Scores& scores, const Offers& offers) {
  OffersView view;
  for (const Idea& miss : offers.near_misses())
    view.near_misses->push_back(ViewOf(jam, scores, miss));
  for (const Idea& guess : offers.guesses()) view.guesses->push_back(BriefViewOf(jam, guess));
  return view;
}

Character CharacterOf(const Take* take) {
  Character character;
  if (take != nullptr && take->key) character.key = KeyName(*take->key);
  if (take != nullptr && take->tempo) character.tempo = static_cast<int>(std::lround(*take->tempo));
  return character;
}

TakeView ViewOf(const Span& span, const Take* take) {
  return {CharacterOf(take), IdOf(span), Rounded(span.from), Rounded(span.to)};
}

Cut CueOf(const Jam& jam, const Idea& idea) {
  const double from =
      Rounded(std::max(0.0, idea.approach - (idea.kind < IdeaKind::kLastPlayed ? kLeadIn : 0)));
  // A hair short of the limit, which rounding in an address must not pass.
  return {from, std::min({jam.duration, idea.safe_loop, from + kMaxClipSeconds - 0.01})};
}

std::string ClipUri(const Jam& jam, const Cut& cut) {
  return fmt::format("{}{}/{:.3f}-{:.3f}", kClipUri, jam.id, cut.from, cut.to);
}

double Rounded(double value) { return std::round(value * 100) / 100; }

}  // namespace kept::jam
