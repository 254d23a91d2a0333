kept_layer(mcp USES kept_core)
