kept_layer(voice USES kept_conversation)
