"""The dependency parser, which reads on from where the tagger's network stops."""
