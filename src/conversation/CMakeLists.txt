kept_layer(conversation USES kept_tools)
