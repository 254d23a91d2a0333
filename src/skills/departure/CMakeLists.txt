kept_layer(departure USES kept_week kept_tools)

# The priced bound's tables are filled twice as fast when their loops are vectorised.
set_source_files_properties(engine/solver/priced_bound.cpp PROPERTIES COMPILE_OPTIONS -O3)
