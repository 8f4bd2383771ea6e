% MiniZinc looks for this file in every solver library. Unriddle takes all the builtins as they are.
