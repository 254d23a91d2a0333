#pragma once

// How the jam tools and routes show ideas and takes.

#include "jam/seed.h"

namespace kept::jam {

struct GraphNode {
  Field<std::string, "approach, peak, abandon or safe_loop."> id;
  Field<std::string, "For people."> label;
  Field<double, "When."> at;
  Field<double, "From 0 to 1."> novelty;
  Field<double, "From 0 to 1."> repetition;
  Field<double, "From 0 to 1."> commitment;
};
BOOST_DESCRIBE_STRUCT(GraphNode, (), (id, label, at, novelty, repetition, commitment))

struct GraphEdge {
  Field<std::string, "A node."> from;
  Field<std::string, "A node."> to;
  Field<std::string, "What was measured between them."> why;
};
BOOST_DESCRIBE_STRUCT(GraphEdge, (), (from, to, why))

struct Graph {
  Field<std::vector<GraphNode>, "In order."> nodes;
  Field<std::vector<GraphEdge>, "In order."> edges;
};
BOOST_DESCRIBE_STRUCT(Graph, (), (nodes, edges))

struct IdeaView {
  Field<std::string, "For explain, resume, export and search."> id;
  Field<IdeaKind, "Only a near_miss is a finding; last_played and a passage claim nothing."> kind;
  Field<double, "Where it begins."> approach;
  Field<double, "The heart of the idea."> peak;
  Field<double, "Where it is let go."> abandon;
  Field<std::string, "A resource that holds it as a WAV."> clip;
};
BOOST_DESCRIBE_STRUCT(IdeaView, (), (id, kind, approach, peak, abandon, clip))

struct NearMissView : IdeaView {
  Field<double, "Where the loop has taken over again; else where it ends."> safe_loop;
  Field<double, "From 0 to 1."> score;
  Field<Graph, "Approach, Peak, Abandon and, if it returned, SafeLoop."> graph;
};
BOOST_DESCRIBE_STRUCT(NearMissView, (IdeaView), (safe_loop, score, graph))

NearMissView ViewOf(const Jam& jam, const Scores& scores, const Idea& idea);

struct OffersView {
  Field<std::vector<NearMissView>, "The unmarked ones, best first."> near_misses;
  Field<std::vector<IdeaView>, "Less sure ideas, best first, and then the last thing played.">
      guesses;
};
BOOST_DESCRIBE_STRUCT(OffersView, (), (near_misses, guesses))

OffersView ViewOf(const Jam& jam, const Scores& scores, const Offers& offers);

struct Character {
  Field<std::optional<std::string>, "Of its take, if one is clear."> key;
  Field<std::optional<int>, "Of its take, in beats a minute, if it is steady."> tempo;
};
BOOST_DESCRIBE_STRUCT(Character, (), (key, tempo))

Character CharacterOf(const Take* take);

struct TakeView : Character {
  Field<std::string, "For explain, resume, export and search."> id;
  Field<double, "Where it begins."> from;
  Field<double, "Where it ends."> to;
};
BOOST_DESCRIBE_STRUCT(TakeView, (Character), (id, from, to))

TakeView ViewOf(const Span& span, const Take* take);

// From just before an idea until the loop is back, for as long as a clip may be.
Cut CueOf(const Jam& jam, const Idea& idea);
inline constexpr std::string_view kClipUri = "kept://clip/";
std::string ClipUri(const Jam& jam, const Cut& cut);

// To a hundredth.
double Rounded(double value);

}  // namespace kept::jam
