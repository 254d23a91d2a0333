kept_layer(departure
  SOURCES
    day_action.cpp departure.cpp departure_store.cpp morning_tools.cpp mornings.cpp
    routine_tools.cpp week_action.cpp
    day/board.cpp day/changes.cpp day/day.cpp day/learning.cpp day/routine.cpp day/templates.cpp
    morning/checker.cpp morning/choices.cpp morning/compile.cpp morning/explain.cpp
    morning/fixes.cpp morning/morning.cpp morning/morning_file.cpp morning/outlook.cpp
    morning/risk.cpp morning/solve.cpp morning/validate.cpp
    solver/bounds.cpp solver/memo.cpp solver/model.cpp solver/oracle.cpp solver/priced_bound.cpp
    solver/search.cpp solver/solver.cpp
  USES kept_tools)

# The priced bound's tables are filled twice as fast when their loops are vectorised.
set_source_files_properties(solver/priced_bound.cpp PROPERTIES COMPILE_OPTIONS -O3)
