kept_layer(chores USES kept_tools)
