"""`Recommender`: what people's ratings say, the clues drawn from that, and the ranker's lessons."""
