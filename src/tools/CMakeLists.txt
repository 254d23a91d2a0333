kept_layer(tools USES kept_mcp kept_notify kept_reader)
