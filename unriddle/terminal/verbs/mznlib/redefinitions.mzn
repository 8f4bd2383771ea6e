% Unriddle takes the builtins as they are, but has no set variables: these become Booleans.
include "nosets.mzn";
