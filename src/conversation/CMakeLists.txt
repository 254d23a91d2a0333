kept_layer(conversation USES kept_trained kept_today)
