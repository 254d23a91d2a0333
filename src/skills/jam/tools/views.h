#pragma once

// What the jam tools and routes show.

#include "jam/seed.h"
#include "jam/selection.h"
#include "jam/studio.h"
#include "jam/wording.h"

namespace kept::jam {

using JamId = Field<std::optional<std::string>, "The active jam by default.", 1, 100>;
using OptionalSeconds = Field<std::optional<double>, "Seconds from the start.", 0, 28'800>;
using NearMissId = Field<std::optional<std::string>, "The selected one by default.", 1, 100>;

enum class Phase { kRecording, kStopped, kExpired };
constexpr auto NamesOf(Phase) { return Names("recording", "stopped", "expired"); }

struct JamView {
  Field<std::string, "For the other jam tools."> jam_id;
  Field<std::string, "What it is called."> name;
  Field<Material, "What it holds."> kind;
  Field<Phase, "An expired one has only its kept moments."> state;
  Field<double, "In seconds, as all times here are."> duration;
  Field<std::string, "When it began."> created_at;
  Field<std::string, "Who began it."> made_by;
  Field<bool, "Synthesised for the demo; nobody played it."> simulated;
  Field<std::optional<std::string>, "What was wrong with the file."> warning;
  Field<std::optional<std::string>, "When the recording is removed."> expires_at;
};
BOOST_DESCRIBE_STRUCT(JamView, (),
                      (jam_id, name, kind, state, duration, created_at, made_by, simulated, warning,
                       expires_at))

JamView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam);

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

struct NearMissView {
  Field<std::string, "For explain, resume and export."> id;
  Field<double, "Where the playing leaves the loop."> approach;
  Field<double, "The heart of the idea."> peak;
  Field<double, "Where it is let go."> abandon;
  Field<double, "Where the loop has taken over again."> safe_loop;
  Field<double, "From 0 to 1."> score;
  Field<std::string, "A resource that holds it as a WAV."> clip;
  Field<Graph, "Approach, Peak, Abandon, SafeLoop."> graph;
};
BOOST_DESCRIBE_STRUCT(NearMissView, (),
                      (id, approach, peak, abandon, safe_loop, score, clip, graph))

NearMissView ViewOf(const Jam& jam, const Scores& scores, const NearMiss& miss);
// The unmarked ones, best first.
std::vector<NearMissView> NearMissesOf(const Jam& jam, const Scores& scores);

// From just before the idea until the loop is back.
Cut CueOf(const Jam& jam, const NearMiss& miss);
inline constexpr std::string_view kClipUri = "kept://clip/";
std::string ClipUri(const Jam& jam, const Cut& cut);

struct MomentView {
  Field<std::string, "Its file's name."> name;
  Field<std::optional<std::string>, "On the computer that runs Kept; for an adult."> path;
  Field<std::string, "For whoever is signed in."> download_url;
  Field<double, "Where it starts in the jam."> from;
  Field<double, "Where it ends."> to;
};
BOOST_DESCRIBE_STRUCT(MomentView, (), (name, path, download_url, from, to))

MomentView ViewOf(const Studio& studio, const Caller& caller, const Jam& jam, const Moment& moment);

struct Summary : JamView {
  Field<std::vector<NearMissView>, "The unmarked ones, best first."> near_misses;
  Field<std::vector<Marker>, "What was kept or exported."> markers;
  Field<std::vector<MomentView>, "The exported files."> moments;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(Summary, (JamView), (near_misses, markers, moments, speech))

// `scores` is null for a jam that is expired, or still being read.
Summary SummaryOf(const Studio& studio, const Caller& caller, const Jam& jam, const Scores* scores);

// The summary, with the curves, levels and notes that a page draws.
Json OverviewOf(Studio& studio, const Caller& caller, const std::string& jam_id);

}  // namespace kept::jam
