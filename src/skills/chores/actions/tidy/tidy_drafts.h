#pragma once

// A tidy-up, the finish of one and the undo of one are all a list of moves: the draft's entries.
// A list of many thousands would hold the preview up, so that draft has none until it is run.

#include "chores/actions/tidy/mover.h"
#include "core/binding.h"

namespace kept::chores {

struct EarlierMoves {
  Manifest moves;
  bool are_reversed = false;
};
BOOST_DESCRIBE_STRUCT(EarlierMoves, (), (moves, are_reversed))

struct TidyTerms {
  std::string root;
  std::string name;
  TidyBy by = TidyBy::kKind;
  bool is_follow_up = false;
  // The first tidy-up's, so that undoing its finish puts back the whole of it.
  Manifest whole_plan;
  std::vector<std::string> new_folders;
  std::optional<EarlierMoves> to_list;  // of a sequel that has no list yet
};
BOOST_DESCRIBE_STRUCT(TidyTerms, (),
                      (root, name, by, is_follow_up, whole_plan, new_folders, to_list))

Draft DraftTidy(const Workshop& shop, const StepRequest& request);
// Of those moves that can still safely be made.
Draft DraftSequel(const Workshop& shop, const std::string& household, const Draft& earlier,
                  const std::string& kind, const EarlierMoves& wanted);
Draft ListedInFull(const Workshop& shop, const std::string& household, const Draft& draft);

std::string RevisionOfTidy(const Workshop& shop, const std::string& household, const Draft& draft);
std::vector<Move> MovesIn(const Workshop& shop, const std::string& household,
                          const Manifest& manifest);

}  // namespace kept::chores
