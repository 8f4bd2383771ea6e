"""A verified run of a back end: objectives, starts, pieces, checkpoints and symmetry."""
