"""Words: messages, the catalogues that put them in a language, and users' text made safe."""
