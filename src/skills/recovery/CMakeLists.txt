kept_layer(recovery USES kept_agenda kept_tools)
