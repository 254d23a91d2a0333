kept_layer(recovery USES kept_week kept_tools)
