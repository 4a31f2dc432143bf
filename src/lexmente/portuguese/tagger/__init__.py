"""The tagger: a small convolutional network over word features."""
