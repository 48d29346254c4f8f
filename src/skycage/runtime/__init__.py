"""Running work: its deadlines, its pools of workers, and notices when it is slow."""
