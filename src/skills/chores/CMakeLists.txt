kept_layer(chores USES kept_connectors kept_tools)
